"""Keep an index of the current format for later releases to open: python tests/corpus/freeze.py

Run it once for each format version. It never replaces an index that is already frozen.
"""

import json
import sys
from pathlib import Path

from multiword import Corpus
from multiword.corpus.building import build_corpus
from multiword.index import manifest
from multiword.languages.tokenizer import Tokenizer
from multiword.reading.document import Document, TaggedWord
from multiword.reading.read import read_sources
from multiword.reading.sources import find_sources
from multiword.runtime.workers import Workers

HERE = Path(__file__).resolve().parent
SAMPLES = [HERE.parents[1] / "samples" / name for name in ("en/cracking.txt", "zh/anodes.txt")]
DICTIONARY = ("负极材料",)
TAGGED = Document(
    "tagged",
    "in situ",
    [TaggedWord(0, 2, "NOUN"), TaggedWord(3, 7, "NOUN")],
    {"year": "1999", "topics": ["soil", "water"]},
    "en",
    "1",
)


def freeze(folder: Path) -> None:
    """Write the index, and beside it as JSON the documents that it must always give back."""
    Corpus.from_files(SAMPLES, dictionary=DICTIONARY).save(folder)
    Corpus(build_corpus([TAGGED], Tokenizer(DICTIONARY), Workers())).save(folder, add=True)
    (folder / ".multiword-lock").unlink(missing_ok=True)
    documents = [*read_sources(find_sources(SAMPLES)), TAGGED]
    documents = [document[:-1] for document in documents]  # an origin is this machine's
    content = json.dumps({"dictionary": DICTIONARY, "documents": documents}, ensure_ascii=False)
    folder.with_suffix(".json").write_text(content + "\n", encoding="utf-8")


if __name__ == "__main__":
    target = HERE / "frozen" / f"version-{manifest.VERSION}"
    if target.exists():
        sys.exit(f"{target} is frozen already.")
    target.parent.mkdir(exist_ok=True)
    freeze(target)

"""An index that any release wrote opens whole, and can be added to."""

import json
import runpy
import shutil
from pathlib import Path

import pytest

import multiword as mw
from multiword.corpus.building import build_corpus
from multiword.languages.tokenizer import Tokenizer
from multiword.reading.document import Document, TaggedWord
from multiword.runtime.workers import Workers

HERE = Path(__file__).parent
FROZEN = [path.stem for path in sorted(HERE.glob("frozen/*.json"))]


@pytest.mark.filterwarnings("ignore:The index is from another version")
@pytest.mark.parametrize("version", ["current", *FROZEN])
def test_it_opens_whole(version, tmp_path):
    folder = tmp_path / version
    if version == "current":
        runpy.run_path(str(HERE / "freeze.py"))["freeze"](folder)
    else:
        shutil.copytree(HERE / "frozen", tmp_path, dirs_exist_ok=True)
    kept = json.loads(folder.with_suffix(".json").read_bytes())
    documents = [
        Document(name, text, words and list(map(TaggedWord._make, words)), *record)
        for name, text, words, *record in kept["documents"]
    ]
    fresh = mw.Corpus(build_corpus(documents, Tokenizer(tuple(kept["dictionary"])), Workers()))
    opened = mw.Corpus.open(folder)
    held = [part.document for shard in opened.sharded.shards for part in shard.open().parts()]
    assert [document[:-1] for document in held] == [document[:-1] for document in documents]
    assert [document.origin.name for document in held] == [one.name for one in held[:2]] + [""]
    assert opened.sharded.tokenizer == fresh.sharded.tokenizer
    assert mw.extract(opened, all=True).table.equals(mw.extract(fresh, all=True).table)
    added = mw.Corpus.from_texts([documents[-1].text, "crude oil"]).save(folder, add=True)
    assert len(added) == len(documents) + 1

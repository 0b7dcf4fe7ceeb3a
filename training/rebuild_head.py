"""Fit the contextual method's head: python training/rebuild_head.py [../shared/data]

It adds to the default ranker's log-odds, so run it after rebuild.py.
"""

import sys
from pathlib import Path

import multiword as mw
from multiword.counting.phrase_lists import searchable
from multiword.extraction.contextual.fitting import fit_head
from multiword.extraction.contextual.head import SHIPPED
from multiword.extraction.head_training import label
from multiword.extraction.settings import Settings

HERE = Path(__file__).resolve().parent
WHOLE_TEXT, PIECES_OF_A_BOOK = 10**6, 40_000


def examples(folder, budget, partial):
    texts = sorted(folder.glob("[0-9]*.txt")) or folder / "docs.jsonl"
    gold = searchable((folder / "gold.txt").read_text(encoding="utf-8").splitlines())
    corpus, settings = mw.Corpus.from_files(texts).sharded, Settings(min_count=1, min_words=1)
    print(f"Reading {folder.name}", flush=True)
    found = label(corpus, gold, None, settings, partial, budget)
    return max(found, key=lambda own: len(own.is_listed))  # in the language that was labelled


def labelled_sets(data):
    books = sorted(data.glob("books/train/*/gold.txt"))
    if not books:
        sys.exit(f"There are no books in {data}. See docs/ranker.md for the training sets.")
    for gold in sorted(HERE.glob("*/gold.txt")):
        yield examples(gold.parent, WHOLE_TEXT, partial=False)
    for gold in books:
        yield examples(gold.parent, PIECES_OF_A_BOOK, partial=True)


if __name__ == "__main__":
    data = Path(sys.argv[1]) if sys.argv[1:] else HERE.parents[1] / "shared" / "data"
    SHIPPED.write_bytes(fit_head(list(labelled_sets(data))).to_json())
    print(f"Wrote {SHIPPED}")

"""Fit the shipped ranker's weights: python training/rebuild.py [../shared/data/train]"""

import sys
from dataclasses import replace
from pathlib import Path

import multiword as mw
from multiword.counting.phrase_lists import searchable
from multiword.extraction.ranker.fitting import fit_model
from multiword.extraction.ranker.stored import SHIPPED, Ranker
from multiword.extraction.settings import Settings
from multiword.extraction.training import label

HERE = Path(__file__).resolve().parent

# The public sets are far larger than ours and each has one subject or one style of labelling,
# so they are weighted down; csl and d2l-zh most, which list only some of their terms.
# Their labels also say little of how common terms are elsewhere.
PUBLIC = {"genia": 0.05, "eduner": 0.1, "csl": 0.01, "d2l-zh": 0.01}


def examples(folder, texts):
    gold = searchable((folder / "gold.txt").read_text(encoding="utf-8").splitlines())
    corpus = mw.Corpus.from_files(texts).sharded
    return label(corpus, gold, None, Settings(min_count=1, min_words=1))


def labelled_sets(public):
    sets = {}
    for gold in sorted(HERE.glob("*/gold.txt")):
        sets[gold.parent.name] = examples(gold.parent, sorted(gold.parent.glob("[0-9]*.txt")))
    for name, weight in PUBLIC.items():
        found = examples(public / name, public / name / "docs.jsonl")
        sets[name] = replace(found, weight=found.weight * weight, complete=False)
    return sets


if __name__ == "__main__":
    public = Path(sys.argv[1]) if sys.argv[1:] else HERE.parents[1] / "shared" / "data" / "train"
    SHIPPED.write_bytes(Ranker(fit_model(list(labelled_sets(public).values()))).to_json())
    print(f"Wrote {SHIPPED}")

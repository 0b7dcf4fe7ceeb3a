"""Fit the weights that pick definitions: python training/definitions.py [BOOKS]

BOOKS is ../shared/data/books/train. Each lists the sentences that introduce its key terms.
"""

import json
import sys
from pathlib import Path

import numpy as np

import multiword as mw
from multiword.arrays import stack
from multiword.concordance.cues import Cue
from multiword.concordance.definitions import WEIGHTS
from multiword.concordance.excerpts import Excerpts
from multiword.concordance.introductions import introductions
from multiword.counting.matching import Matcher
from multiword.counting.phrase_lists import searchable
from multiword.extraction.listing import row_of_each
from multiword.extraction.pipeline import rank_terms
from multiword.extraction.ranker.regression import Design, logistic_regression
from multiword.extraction.settings import Settings
from multiword.languages.tags import Tag

HERE = Path(__file__).resolve().parent
OTHER_TERMS = 0.2
"""The weight of listed terms that are no key terms. Some of those are defined too."""
PENALTY = 3.0
MOST_VALUES = 10  # of a feature that is no tag


def squeezed(sentence):
    return "".join(filter(str.isalnum, sentence))


def examples(book):
    lines = (book / "introductions.jsonl").read_text(encoding="utf-8").splitlines()
    marked = {entry["term"]: entry["sentences"] for entry in map(json.loads, lines)}
    terms, corpus = searchable(list(marked)), mw.Corpus.from_files(book / "docs.jsonl").sharded
    ranking = rank_terms(corpus, Settings(min_words=1, accepted=terms))
    row = row_of_each(ranking.survey, ranking.terms)
    numbers = ranking.survey.totals.table.find(Matcher.of(terms, corpus.tokenizer).given_keys)
    gold = {}
    for term, at in zip(terms, row.take(numbers).tolist(), strict=True):
        gold[at] = " ".join([gold.get(at, ""), *map(squeezed, marked[term])])
    found = introductions(ranking.survey, row)
    for shard, (rows, places, features) in zip(corpus.shards, found, strict=True):
        start = places & 0xFFFFFFFF
        sentences = zip(
            rows.tolist(), Excerpts(shard.open()).sentences(start, start + 1), strict=True
        )
        right = np.array([at in gold and squeezed(text)[:60] in gold[at] for at, text in sentences])
        # A book with many key terms counts for more, but not in proportion.
        weight = np.where(np.isin(rows, list(gold)), 1, OTHER_TERMS) * (600 / len(gold)) ** 0.5
        yield features | {"right": right, "weight": weight}


def fit(features):
    right, weight, cues = (features.pop(name) for name in ("right", "weight", "cues"))
    bases = [np.eye(len(Tag) if "tag" in name else MOST_VALUES) for name in features]
    bases += [np.array([[0.0], [1.0]])] * len(Cue)
    bins = [*features.values(), *((cues & cue.value) > 0 for cue in Cue)]
    ends = np.cumsum([basis.shape[1] for basis in bases])
    design, zeros = Design(bases, [column.astype(np.uint8) for column in bins]), np.zeros(ends[-1])
    penalty = PENALTY * np.eye(len(zeros))
    fitted, _ = logistic_regression(design, np.zeros(len(right)), right, weight, zeros, penalty)
    odds = iter(np.split(fitted.round(3), ends))
    return {
        "version": 1,
        "features": {name: next(odds).tolist() for name in features},
        "cues": {cue.name: next(odds).item() for cue in Cue},
    }


if __name__ == "__main__":
    books = Path(sys.argv[1]) if sys.argv[1:] else HERE.parents[1] / "shared/data/books/train"
    weights = fit(stack(found for book in sorted(books.iterdir()) for found in examples(book)))
    WEIGHTS.write_text(json.dumps(weights).replace("], ", "],\n") + "\n")
    print(f"Wrote {WEIGHTS}")

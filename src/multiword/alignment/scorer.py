"""Choosing among a term's candidate translations: a softmax over them and "none"."""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from multiword.arrays import Array, Columns, run_lengths, run_starts, take_rows

FORMAT, VERSION = "multiword-pairs", 1
SHIPPED = Path(__file__).with_name("scorer.json")
BIAS = "bias"


@dataclass(frozen=True)
class Scorer:
    """For terms of one language."""

    weights: dict[str, float]
    """Of each feature, in a candidate's log-odds against "none"."""

    def probabilities(self, term: Array, features: Columns) -> Array:
        log_odds = np.full(len(term), self.weights[BIAS])
        for name, values in features.items():
            log_odds += self.weights[name] * values
        return shares(np.exp(log_odds.clip(-50, 50)), run_starts(term))


def shares(odds: Array, starts: Array) -> Array:
    """Each run's odds as probabilities, beside odds of 1 for none of them."""
    totals = np.add.reduceat(odds, starts) + 1
    return np.asarray(odds / np.repeat(totals, run_lengths(starts, len(odds))))


def choose(places: Columns, features: Columns, scorer: Scorer) -> Columns:
    """Each term's best candidate, with its `confidence`."""
    term = places["key"]
    probability = scorer.probabilities(term, features)
    best = np.lexsort((-probability, term)).take(run_starts(term))
    return take_rows(places | {"confidence": probability}, best)


@cache
def shipped_scorer(language: str) -> Scorer:
    return Scorer(**json.loads(SHIPPED.read_bytes())[language])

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
    calibration: dict[str, float]
    """Of the best candidate's `log_odds` and a few features, in the log-odds that it is right."""


def weighed(features: Columns, weights: dict[str, float]) -> Array:
    terms = (
        weight * features[name].astype(float) for name, weight in weights.items() if name != BIAS
    )
    return np.asarray(sum(terms, weights[BIAS]))


def shares(odds: Array, starts: Array) -> Array:
    """Each run's odds as probabilities, beside odds of 1 for none of them."""
    totals = np.add.reduceat(odds, starts) + 1
    return np.asarray(odds / np.repeat(totals, run_lengths(starts, len(odds))))


def best_candidates(term: Array, features: Columns, weights: dict[str, float]) -> Columns:
    """The `row` and features of each term's best, and its `log_odds` against all else."""
    starts = run_starts(term)
    probability = shares(np.exp(weighed(features, weights).clip(-50, 50)), starts)
    rows = np.lexsort((-probability, term)).take(starts)
    chance = probability.take(rows).clip(1e-4, 1 - 1e-4)
    return take_rows(features, rows) | {"row": rows, "log_odds": np.log(chance / (1 - chance))}


def choose(places: Columns, features: Columns, scorer: Scorer) -> Columns:
    """Each term's best candidate, with its `confidence`."""
    best = best_candidates(places["key"], features, scorer.weights)
    confidence = 1 / (1 + np.exp(-weighed(best, scorer.calibration)))
    return take_rows(places, best["row"]) | {"confidence": confidence}


@cache
def shipped_scorer(language: str) -> Scorer:
    return Scorer(**json.loads(SHIPPED.read_bytes())[language])

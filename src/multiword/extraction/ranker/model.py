"""Additive logistic models: a curve of log-odds for each feature, and weights for edge words."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from multiword.arrays import Array, Columns, distinct
from multiword.counting.keys import KeyTable
from multiword.extraction.ranker.evidence import KINDS, SIDES, Evidence
from multiword.extraction.ranker.features import BINS, KNOTS, E, Feature
from multiword.languages.lexicon import word_keys

BIAS = "bias"
CURVE = np.array(
    [np.interp(np.arange(BINS), np.linspace(0, BINS - 1, KNOTS), knot) for knot in np.eye(KNOTS)]
).T
"""For each bin, the weight of each knot."""
Words = dict[str, dict[str, float]]
"""By side and then by word: the log-odds that it adds there."""
Effect = tuple[str, str, Array]
"""A part of the model ("term", "key" or "flaws"), a topic, and what it adds for each candidate."""
_CUT_STEPS, _LOWEST_CUT = 1000, 0.05


def basis(size: int) -> Array:
    """From a feature's weights to its log-odds in each bin: classes have a weight each."""
    return CURVE if size == KNOTS else np.eye(BINS, size)


def by_bin(weights: Array) -> Array:
    return np.asarray((basis(len(weights)) * weights).sum(axis=1), np.float32)


@dataclass(frozen=True, eq=False)
class Model:
    """Curves by their features' names. A feature with no weights is not even computed."""

    weights: dict[str, Columns]
    """By kind of candidate: the log-odds that it is a term."""
    words: dict[str, Words]
    """By kind: what its edge words add to those."""
    key: Columns
    """The log-odds that a term is a key term."""
    flaws: Columns
    """The logarithm of the factor by which each flaw lowers the score."""

    @cached_property
    def _tables(self) -> dict[str, Columns]:
        """By part of the model and feature: the effect in each bin, for each kind in turn."""
        term: Columns = {}
        for at, kind in enumerate(KINDS):
            for name, weights in self.weights[kind].items():
                table = term.setdefault(name, np.zeros((len(KINDS), BINS), np.float32))
                table[at] = by_bin(weights)
        shared = {"key": self.key, "flaws": self.flaws}
        return {"term": term} | {
            part: {name: np.tile(by_bin(weights), len(KINDS)) for name, weights in curves.items()}
            for part, curves in shared.items()
        }

    @cached_property
    def _word_tables(self) -> tuple[KeyTable, Array]:
        """The weighted words' keys; their weights by side, kind and key, then a nought."""
        lists = [self.words[kind][side] for side in SIDES for kind in KINDS]
        keys, _, places = distinct(word_keys([word for words in lists for word in words]))
        table = np.zeros((len(lists), len(keys) + 1), np.float32)
        rows = np.repeat(np.arange(len(lists)), [len(words) for words in lists])
        table[rows, places] = [weight for words in lists for weight in words.values()]
        return KeyTable(keys), table.reshape(len(SIDES), len(KINDS), -1)

    def biases(self, evidence: Evidence) -> Iterator[Effect]:
        """The effects that are no feature's: the typical candidate's, and the edge words'."""
        row = evidence.kind * BINS
        yield "term", BIAS, self._tables["term"][BIAS].take(row)
        yield "key", BIAS, self._tables["key"][BIAS].take(row)
        keys, tables = self._word_tables
        place = evidence.places_in(keys)
        for side, table in zip(SIDES, tables, strict=True):
            yield "term", "edge words", table[evidence.kind, place.take(evidence.edge[side])]

    def effects(self, features: Iterable[Feature[E]], seen: E, kind: Array) -> Iterator[Effect]:
        row = kind.astype(np.intp) * BINS
        for feature in features:
            if parts := [part for part, tables in self._tables.items() if feature.name in tables]:
                cell = row + feature.bins(seen)
                for part in parts:
                    yield part, feature.topic, self._tables[part][feature.name].take(cell)


def best_cut(probability: Array) -> float:
    """The threshold with the best expected F1, taking the probabilities at their word."""
    step = (probability * _CUT_STEPS).astype(np.intp)
    listed = np.cumsum(np.bincount(step, minlength=_CUT_STEPS + 1)[::-1])
    right = np.cumsum(np.bincount(step, probability, _CUT_STEPS + 1)[::-1])
    best = 1 - int(np.argmax(right / np.maximum(listed + right[-1], 1e-9))) / _CUT_STEPS
    return max(best, _LOWEST_CUT)  # a text with no likely term gives an empty list

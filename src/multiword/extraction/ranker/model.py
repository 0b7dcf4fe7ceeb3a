"""An additive logistic model: a curve of log-odds for each feature, and weights for edge words."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from multiword.arrays import Array, Columns, distinct
from multiword.counting.keys import KeyTable
from multiword.extraction.ranker.evidence import KINDS, SIDES, Evidence
from multiword.extraction.ranker.features import BINS, FEATURES, KNOTS
from multiword.languages.lexicon import word_keys

BIAS = "bias"
CURVE = np.array(
    [np.interp(np.arange(BINS), np.linspace(0, BINS - 1, KNOTS), knot) for knot in np.eye(KNOTS)]
).T
"""For each bin, the weight of each knot."""
Words = dict[str, dict[str, float]]
"""By side and then by word: the log-odds that it adds there."""
_CUT_STEPS, _LOWEST_CUT = 1000, 0.05


def basis(size: int) -> Array:
    """From a feature's weights to its log-odds in each bin: classes have a weight each."""
    return CURVE if size == KNOTS else np.eye(BINS, size)


@dataclass(frozen=True, eq=False)
class Model:
    """Both fields go by kind of candidate. A feature with no weights is not even computed."""

    weights: dict[str, Columns]
    words: dict[str, Words]

    @cached_property
    def _tables(self) -> dict[str, Array]:
        tables: dict[str, Array] = {}
        for at, kind in enumerate(KINDS):
            for name, weights in self.weights[kind].items():
                table = tables.setdefault(name, np.zeros((len(KINDS), BINS), np.float32))
                table[at] = (basis(len(weights)) * weights).sum(axis=1)
        return tables

    @cached_property
    def _word_tables(self) -> tuple[KeyTable, Array]:
        """The weighted words' keys; their weights by side, kind and key, then a nought."""
        lists = [self.words[kind][side] for side in SIDES for kind in KINDS]
        keys, _, places = distinct(word_keys([word for words in lists for word in words]))
        table = np.zeros((len(lists), len(keys) + 1), np.float32)
        rows = np.repeat(np.arange(len(lists)), [len(words) for words in lists])
        table[rows, places] = [weight for words in lists for weight in words.values()]
        return KeyTable(keys), table.reshape(len(SIDES), len(KINDS), -1)

    def effects(self, evidence: Evidence, by_topic: bool = False) -> Columns:
        """The log-odds that the features add, all under `BIAS` or each under its topic."""
        keys, tables = self._word_tables
        place = keys.find(evidence.shard.word_lemma)
        first = tables[0, evidence.kind, place.take(evidence.edge["first"])]
        last = tables[1, evidence.kind, place.take(evidence.edge["last"])]
        row = evidence.kind * BINS
        bias = self._tables[BIAS].take(row)
        effects = (
            {BIAS: bias, "edge words": first + last} if by_topic else {BIAS: bias + first + last}
        )
        for feature in FEATURES:
            if feature.name in self._tables:
                total = effects.setdefault(feature.topic if by_topic else BIAS, np.zeros_like(bias))
                total += self._tables[feature.name].take(row + feature.bins(evidence))
        return effects


def best_cut(probability: Array) -> float:
    """The threshold with the best expected F1, taking the probabilities at their word."""
    step = (probability * _CUT_STEPS).astype(np.intp)
    listed = np.cumsum(np.bincount(step, minlength=_CUT_STEPS + 1)[::-1])
    right = np.cumsum(np.bincount(step, probability, _CUT_STEPS + 1)[::-1])
    best = 1 - int(np.argmax(right / np.maximum(listed + right[-1], 1e-9))) / _CUT_STEPS
    return max(best, _LOWEST_CUT)  # a text with no likely term gives an empty list

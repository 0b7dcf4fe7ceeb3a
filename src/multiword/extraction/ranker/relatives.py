"""The second pass: what the first made of a candidate's relatives in the same corpus.

A word that ends many likely terms ends others, and a term with a word added is often a term.
"""

from collections.abc import Iterator
from functools import partial

import numpy as np

from multiword.arrays import Array, Columns
from multiword.counting.spans import Totals
from multiword.extraction.ranker.evidence import Evidence
from multiword.extraction.ranker.features import FLAG, Feature, linear, log2
from multiword.languages.tags import FIRST_CONTENT

_OTHER = {"first": "last", "last": "first"}
_UNLIKELY = 0.01
"""Below this, a candidate says nothing of its relatives."""
_BLOCK = 1 << 16
"""Candidates at a time. Fixed, so that sums are taken in the same order whatever the shards."""


def family_of(evidence: Evidence, probability: Array) -> Columns:
    """Each candidate's edge words, and the terms that are left without them, or -1."""
    spans, tag = evidence.spans, evidence.shard.tag
    vouches = (spans.length > 1) & (probability > _UNLIKELY)
    found = {"probability": probability, "vouches": vouches}
    long = np.flatnonzero(vouches & (spans.length > 2))
    start, end = spans.start.take(long), spans.end.take(long)
    # A link goes with the word beside it: "rate of return" without "rate" is "return".
    shorter = {
        "first": (start + 1 + (tag.take(start + 1) < FIRST_CONTENT), end),
        "last": (start, end - 1 - (tag.take(end - 2) < FIRST_CONTENT)),
    }
    for side, (start, end) in shorter.items():
        found[side] = spans.word_numbers.take(evidence.edge[side])
        found[f"without_{side}"] = terms = np.full(len(spans), -1, np.int32)
        terms[long] = np.where(
            end - start > 1, spans.terms_of(start, np.maximum(end, start + 1)), -1
        )
    return found


class Families:
    """Sums over all candidates, from what `family_of` says of each."""

    def __init__(self, found: Columns, totals: Totals) -> None:
        self.found, self.totals = found, totals
        words, terms = len(totals.vocabulary.count), len(totals.count)
        # By side and word: the phrases that have it there, their probabilities, their occurrences.
        self.by_word = {side: np.zeros((3, words), np.float32) for side in _OTHER}
        # By side and term: the share of its occurrences that are in a term one word longer.
        self.held = {side: np.zeros(terms, np.float32) for side in _OTHER}
        for block in self.blocks():
            for side in _OTHER:
                for sums, own in zip(self.by_word[side], block.own, strict=True):
                    np.add.at(sums, block[side], own)
                longer = np.flatnonzero(block[f"without_{side}"] >= 0)
                shorter, count = block[f"without_{side}"].take(longer), block.count.take(longer)
                whole = np.maximum(totals.count.take(shorter), count, dtype=np.float32)
                np.add.at(
                    self.held[side], shorter, block["probability"].take(longer) * count / whole
                )

    def blocks(self) -> Iterator["Relatives"]:
        for first in range(0, len(self.totals.count), _BLOCK):
            yield Relatives(self, slice(first, first + _BLOCK))


class Relatives:
    """Some candidates, as the second pass's features see them."""

    def __init__(self, families: Families, rows: slice | Array) -> None:
        self.families, self.rows = families, rows
        self.count = np.maximum(families.totals.count[rows], 1).astype(np.float32)
        phrases = self["vouches"].astype(np.float32)
        likely = phrases * self["probability"]
        self.own = phrases, likely, likely * self.count
        """What each adds to the sums of its edge words."""

    def __getitem__(self, name: str) -> Array:
        return np.asarray(self.families.found[name][self.rows])

    def _others(self, side: str, there: str, sum_number: int) -> Array:
        """A sum over the other phrases that have the word on this `side` of it `there`."""
        total = self.families.by_word[there][sum_number].take(self[side])
        return np.asarray(np.maximum(total - self.own[sum_number] * (side == there), 0))

    def terms_with_word(self, side: str, there: str) -> Array:
        return 1 + self._others(side, there, 1)

    def mean_with_word(self, side: str, there: str) -> Array:
        return np.asarray((self._others(side, there, 1) + 0.2) / (self._others(side, there, 0) + 1))

    def word_in_terms(self, side: str) -> Array:
        """The share of the word's other occurrences that are on that side of a term."""
        uses = self.families.totals.vocabulary.count.take(self[side]) - self.own[0] * self.count
        return np.asarray((self._others(side, side, 2) + 0.3) / (np.maximum(uses, 0) + 1))

    def without(self, side: str) -> Array:
        shorter = self[f"without_{side}"]
        return np.where(shorter >= 0, self.families.found["probability"].take(shorter), 0)


def _side_features(side: str) -> Iterator[Feature[Relatives]]:
    feature = partial(Feature, topic="related terms")
    for there in _OTHER:
        terms = partial(Relatives.terms_with_word, side=side, there=there)
        mean = partial(Relatives.mean_with_word, side=side, there=there)
        yield feature(f"{side}_word_{there}_in_terms", binning=log2(0, 7), value=terms)
        yield feature(f"{side}_word_{there}_mean", binning=linear(0, 0.7), value=mean)
    share = partial(feature, binning=linear(0, 1))
    yield share(f"{side}_word_in_terms", value=lambda r: r.word_in_terms(side))
    yield share(f"without_{side}_word", value=lambda r: r.without(side))
    yield feature(f"can_lose_{side}_word", binning=FLAG, value=lambda r: r[f"without_{side}"] >= 0)
    yield share(f"with_new_{side}_word", value=lambda r: r.families.held[side][r.rows])


RELATIVES = (*_side_features("first"), *_side_features("last"))

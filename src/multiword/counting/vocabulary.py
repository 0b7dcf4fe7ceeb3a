"""How often each word occurs in the corpus, and in what company."""

from dataclasses import dataclass

import numpy as np

from multiword.arrays import Array, Columns, distinct
from multiword.corpus.shard import Shard
from multiword.counting.keys import KeyTable
from multiword.languages.tags import FIRST_CONTENT, FIRST_NOUN, Shape, Tag

# A neighbour is an edge (a mark or a function word), a sign of a verb, a noun, or something else.
_EDGE, _SIGN, _NOUN, _OTHER = range(4)
_CLASSES = np.where(np.arange(len(Tag)) < FIRST_CONTENT, _EDGE, _OTHER).astype(np.uint8)
_CLASSES[FIRST_NOUN:] = _NOUN
_LEFT, _RIGHT = _CLASSES.copy(), _CLASSES.copy()
_LEFT[[Tag.MODAL, Tag.PRONOUN, Tag.TO, Tag.AUXILIARY, Tag.ADVERB]] = _SIGN
_RIGHT[[Tag.DETERMINER, Tag.PRONOUN, Tag.NUMBER, Tag.TO]] = _SIGN

_left, _right = np.divmod(np.arange(16), 4)
HABITS = {
    "opens": _left == _EDGE,
    "follows_verb_sign": _left == _SIGN,
    "follows_noun": _left == _NOUN,
    "closes": _right == _EDGE,
    "takes_object": _right == _SIGN,
    "precedes_noun": _right == _NOUN,
    "alone": (_left == _EDGE) & (_right == _EDGE),
}
"""Which pairs of neighbours count towards each habit of a word."""


def count_words(shard: Shard, habits: bool) -> Columns:
    """A row for each word of the shard, whatever its case or number, sorted by key."""
    keys, _, lemma = distinct(shard.word_lemma)
    spellings = len(lemma)
    sums = _habits(shard) if habits else {"count": np.bincount(shard.word, minlength=spellings)}
    count = sums["count"]
    opens = np.bincount(shard.word.take(shard.stops[:-1] + 1), minlength=spellings)
    small = (shard.word_shape & Shape.LOWER.value) > 0
    capital = (shard.word_shape & (Shape.TITLE | Shape.UPPER).value) > 0
    totals = sums | {
        "small": count * small,
        "capital": (count - opens) * ((shard.word_shape & Shape.TITLE.value) > 0),
        "opening": np.where(small, -opens, opens * capital),
    }
    rows = {name: np.bincount(lemma, total).astype(np.int32) for name, total in totals.items()}
    return {"key": keys, **rows}


def _habits(shard: Shard) -> Columns:
    """For each spelling: how often it shows each habit, and its count."""
    sides = (_LEFT << 2 | _RIGHT).take(shard.tag)
    cells = shard.word * np.int32(16)
    cells[1:-1] += sides[:-2] & 12 | sides[2:] & 3
    table = np.zeros(16 * len(shard.word_lemma), np.float32)
    np.add.at(table, cells, np.float32(1))
    # Exact, for these are small whole numbers.
    sums = np.array([*HABITS.values(), np.ones(16)], np.float32) @ table.reshape(-1, 16).T
    return dict(zip([*HABITS, "count"], sums, strict=True))


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """The words of a corpus in the order of their keys."""

    table: KeyTable
    count: Array
    common: Array
    """Whether it is written in small letters more often than with a capital in mid-sentence."""
    habits: dict[str, Array]
    """The share of its occurrences that show each of `HABITS`, drawn towards a quarter."""
    sentences_have_capitals: bool
    """Whether more of them open with a capital than with a small letter."""

    @classmethod
    def of(cls, totals: Columns) -> "Vocabulary":
        count = totals["count"]
        shares = {
            name: ((totals[name] + 0.5) / (count + 2)).astype(np.float32)
            for name in HABITS
            if name in totals
        }
        common, capitals = totals["small"] > totals["capital"], totals["opening"].sum() > 0
        return cls(KeyTable(totals["key"]), count, common, shares, bool(capitals))

    def numbers(self, shard: Shard) -> Array:
        """The place here of each of a shard's spellings."""
        return self.table.find(shard.word_lemma).astype(np.int32)

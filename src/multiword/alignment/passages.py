"""Passages that translate each other, cut into sentences and aligned into segments."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from multiword.alignment.segments import Runs, Segments
from multiword.alignment.sentences import Side, align_sentences
from multiword.alignment.similarity import Similarity
from multiword.alignment.units import Units
from multiword.arrays import Array, changes, ranges
from multiword.languages.tags import FIRST_WORD, Tag
from multiword.runtime.workers import Workers

LONGEST_SENTENCE = 250
"""Units. Aligning words takes time as the cube of a segment's length, so a longer one is cut."""
_PIECE = 40
_TASK_UNITS = 1 << 16
CHARACTER = 0.62
"""A Chinese character's length, in English words."""


class Passage(NamedTuple):
    """Documents and their translations. If both are the same, the languages alternate in them."""

    en: Sequence[int]
    zh: Sequence[int]


class Sentences(NamedTuple):
    """Those of one side of some passages."""

    runs: Runs
    passage: Array
    han: Array
    """How many Chinese characters each has."""
    follows: Array
    """Whether it comes straight after the one before it, in the same document."""

    @property
    def lengths(self) -> Array:
        return np.asarray(self.runs.sizes - (1 - CHARACTER) * self.han, np.float32)

    def take(self, rows: Array | slice) -> "Sentences":
        return Sentences(self.runs.take(rows), *(column[rows] for column in self[1:]))


class Aligned(NamedTuple):
    """Columns with a row for each segment."""

    segments: Segments
    passage: Array
    score: Array
    """The log of how much likelier its words are as a translation than as strangers."""
    sentences: Array
    """[side, segment]: how many it has."""
    lengths: Array

    def take(self, rows: Array) -> "Aligned":
        return Aligned(self.segments.take(rows), *(column[..., rows] for column in self[1:]))


def split_sentences(passages: Sequence[Passage], units: Units) -> list[Sentences]:
    """Each side's sentences, of the passages that have some on both."""
    runs = _all_sentences(units)
    han, document = runs.total(units["han"]), units.documents(runs.start)
    firsts = np.searchsorted(document, np.arange(len(units.document_starts)))
    alternating = np.array([passage.en == passage.zh for passage in passages], bool)
    sides = []
    for side in range(2):
        numbers = np.array([number for passage in passages for number in passage[side]], np.int64)
        passage = np.repeat(np.arange(len(passages)), [len(one[side]) for one in passages])
        low, high = firsts.take(numbers), firsts.take(numbers + 1)
        rows, passage = ranges(low, high), np.repeat(passage, high - low)
        # An English sentence may quote a Chinese word.
        chinese = 4 * han.take(rows) > runs.sizes.take(rows)
        kept = ~alternating.take(passage) | (chinese == side)
        rows, passage = rows[kept], passage[kept]
        follows = ~changes(rows - np.arange(len(rows))) & ~changes(document.take(rows))
        sides.append(Sentences(runs.take(rows), passage, han.take(rows), follows))
    en, zh = sides
    return [en.take(np.isin(en.passage, zh.passage)), zh.take(np.isin(zh.passage, en.passage))]


def _all_sentences(units: Units) -> Runs:
    """Each with the mark or line end that closes it. A tab may part it from its translation."""
    stops = np.flatnonzero((units["tag"] == Tag.STOP) | (units["stem"] == units.stems_of(["\t"])))
    runs = Runs(stops[:-1] + 1, stops[1:] + 1)
    runs = runs.take(runs.total(units["tag"] >= FIRST_WORD) > 0)
    pieces = np.where(runs.sizes > LONGEST_SENTENCE, runs.sizes // _PIECE, 1)
    number = ranges(np.zeros_like(pieces), pieces)
    start, size, pieces = (np.repeat(column, pieces) for column in (runs.start, runs.sizes, pieces))
    starts, ends = (start + size * at // pieces for at in (number, number + 1))
    return Runs(*(_word_start(at, units) for at in (starts, ends)))


def _word_start(at: Array, units: Units) -> Array:
    while not (opens := units["opens"].take(at, mode="clip")).all():
        at = at - ~opens
    return at


def align_passages(
    sides: Sequence[Sentences], similarity: Similarity, units: Units, workers: Workers
) -> Aligned:
    en, zh = sides
    cuts = [0, *np.unique([en.passage[first] for first, _ in en.runs.chunks(_TASK_UNITS)])[1:]]
    bounds = [np.append(np.searchsorted(s.passage, cuts), len(s.passage)) for s in (en, zh)]
    tasks = [
        (en.take(slice(*bounds[0][at : at + 2])), zh.take(slice(*bounds[1][at : at + 2])))
        for at in range(len(cuts))
    ]
    found = list(workers.map("Aligning sentences", _align, tasks, similarity, units))
    segments, *columns = zip(*found, strict=True)
    return Aligned(Segments.joined(segments), *(np.concatenate(c, axis=-1) for c in columns))


def _align(task: tuple[Sentences, Sentences], similarity: Similarity, units: Units) -> Aligned:
    en, zh = (Side(s.runs.bags(units), s.lengths, s.passage, s.follows) for s in task)
    first, end, score = align_sentences(en, zh, similarity)
    runs, lengths = [], []
    for own, low, high in zip(task, first, end, strict=True):
        runs.append(Runs(own.runs.start.take(low), own.runs.end.take(high - 1)))
        sums = np.append(0, np.cumsum(own.lengths, dtype=np.float64))
        lengths.append(sums.take(high) - sums.take(low))
    passage, score = en.passage.take(first[0]), score - similarity.of_lengths(*lengths)
    return Aligned(Segments(*runs), passage, score, end - first, np.array(lengths))

"""Stretches of text that translate each other."""

from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from multiword.alignment.units import Units
from multiword.arrays import Array, ranges, run_starts

LANGUAGES = ("en", "zh")
"""The order of the two sides, wherever there is one thing for each."""


class Runs(NamedTuple):
    """Runs of units `start:end`."""

    start: Array
    end: Array

    @property
    def sizes(self) -> Array:
        return np.asarray(self.end - self.start)

    def take(self, rows: Array | slice) -> "Runs":
        return Runs(self.start[rows], self.end[rows])

    def chunks(self, units: int) -> list[tuple[int, int]]:
        """The first and the after-last of successive runs that hold about that many units."""
        starts = run_starts(np.cumsum(self.sizes) // units).tolist()
        return list(pairwise([*starts, len(self.start)]))

    def total(self, values: Array) -> Array:
        """The sum over each run of a flag for each unit."""
        sums = np.zeros(len(values) + 1, np.int32)
        np.cumsum(values, out=sums[1:])
        return np.asarray(sums.take(self.end) - sums.take(self.start))

    def bags(self, units: Units) -> csr_array:
        """How often each run holds each stem."""
        stems = units["stem"].take(ranges(self.start, self.end))
        entries = np.ones(len(stems), np.float32), stems, np.append(0, np.cumsum(self.sizes))
        bags = csr_array(entries, (len(self.start), len(units.keys)))
        bags.sum_duplicates()
        return bags


class Segments(NamedTuple):
    """Each English run with its Chinese translation."""

    en: Runs
    zh: Runs

    @property
    def number(self) -> int:
        return len(self.en.start)

    def take(self, rows: Array | slice) -> "Segments":
        return Segments(self.en.take(rows), self.zh.take(rows))

    @classmethod
    def joined(cls, several: Iterable["Segments"]) -> "Segments":
        bounds = np.concatenate([np.zeros((2, 2, 0), np.int64), *map(np.array, several)], axis=2)
        return cls(Runs(*bounds[0]), Runs(*bounds[1]))

"""Finding terms in the segments of one side."""

from typing import NamedTuple

import numpy as np

from multiword.alignment.segments import Runs
from multiword.alignment.units import ShardUnits, Units
from multiword.arrays import Array, ranges, run_lengths, run_starts, scramble
from multiword.corpus.stored import ShardedCorpus, StoredShard
from multiword.counting.matching import Matcher
from multiword.languages.tags import Tag


class Occurrences(NamedTuple):
    """Runs of units `start:end`, by term."""

    term: Array
    segment: Array
    start: Array
    end: Array
    rank: Array
    """Its place in an order of its term's occurrences whose beginning is a good sample."""

    def take(self, rows: Array) -> "Occurrences":
        return Occurrences(*(column[rows] for column in self))


def find_terms(corpus: ShardedCorpus, units: Units, matcher: Matcher) -> Array:
    """The term, first unit and end of every occurrence, in the order of the text."""
    items = list(zip(corpus.shards, units.shard_starts.tolist(), strict=False))
    return np.hstack(list(corpus.workers.map("Finding terms", _find, items, matcher)))


def _find(item: tuple[StoredShard, int], matcher: Matcher) -> Array:
    shard = item[0].open()
    term, start, end = matcher.find(shard)
    places = ShardUnits(shard).of_token + item[1]
    return np.stack([term, places.take(start), places.take(end)])[:, np.lexsort((term, start))]


def within(found: Array, runs: Runs, units: Units) -> Occurrences:
    """Those of the occurrences that lie in one side of the segments."""
    low, high = np.searchsorted(found[1], runs.start), np.searchsorted(found[1], runs.end)
    segment = np.repeat(np.arange(len(low)), high - low)
    term, start, end = found[:, ranges(low, high)]
    # A term that is part of a longer noun phrase is less often translated on its own.
    nested = np.maximum(units["tag"].take(start - 1), units["tag"].take(end)) >= Tag.ADJECTIVE
    chance = scramble(start) / 2.0**64 + 0.5 * nested
    order = np.lexsort((chance, term))
    order = order[(end <= runs.end.take(segment)).take(order)]
    firsts = run_starts(term.take(order))
    rank = np.arange(len(order)) - np.repeat(firsts, run_lengths(firsts, len(order)))
    return Occurrences(term[order], segment[order], start[order], end[order], rank)

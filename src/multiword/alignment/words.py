"""Learning which words translate which, from segments alone.

The two directions share one lexicon, and a link counts as far as both believe in it (Liang, Taskar
and Klein, 2006). It is learnt twice: between whole words, and between English stems and Chinese
characters, which rare words share with common ones.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from multiword.alignment.hmm import jump_weights, posteriors
from multiword.alignment.lexicon import Lexicon, everyday_links, same_words
from multiword.alignment.segments import Runs, Segments
from multiword.alignment.units import Units
from multiword.arrays import Array, ranges, run_starts, stable_sort
from multiword.runtime.workers import Workers

LEVELS = ("word", "stem")
_BATCH_CELLS, _BATCH_SEGMENTS = 1 << 19, 512
"""Fixed, so that sums are taken in the same order whatever the threads and the memory."""
_FIRST_SEGMENTS = 10_000
_UNMERGED = 1 << 21
_UNLINKED = 0.1
"""The weight of a word's having no link, beside an affinity of 1 for a chance pair."""
_STAY = {"word": 0.12, "stem": 0.35}
"""The chance that a word, or a character, comes from the same word as the one before it."""
_WEAKEST_LINK = 0.03


class Padded(NamedTuple):
    """One side of a batch."""

    words: Array
    """By position and segment; -1 past a segment's end."""
    position: Array
    """Of each unit's word, by segment and unit."""

    @classmethod
    def of(cls, runs: Runs, units: Units, level: str) -> "Padded":
        offsets = np.arange(runs.sizes.max())
        at, inside = runs.start[:, None] + offsets, offsets < runs.sizes[:, None]
        opens = inside & units["opens"].take(at, mode="clip") if level == "word" else inside
        position = np.cumsum(opens, axis=1) - 1
        words = np.full((position.max() + 1, len(at)), -1, np.int32)
        words[position[opens], np.nonzero(opens)[0]] = units[level].take(at[opens])
        return cls(words, position)


def batches(segments: Segments) -> list[Array]:
    """The segments' numbers, in groups of like lengths so that little is padding."""
    en, zh = segments.en.sizes, segments.zh.sizes
    band = (np.log(en + 4) * 5).astype(np.int64)
    order = np.lexsort((np.where(band % 2, -zh, zh), band))
    groups = []
    while len(order):
        some = order[:_BATCH_SEGMENTS]
        cells = np.maximum.accumulate(en[some]) * np.maximum.accumulate(zh[some])
        size = max(int((cells * np.arange(1, len(some) + 1) <= _BATCH_CELLS).sum()), 1)
        groups.append(order[:size])
        order = order[size:]
    return groups


def link(en: Array, zh: Array, lexicon: Lexicon, level: str) -> tuple[Array, Array]:
    """The chance that each English word comes from each Chinese one, and the reverse.

    Both are indexed [English, Chinese, segment].
    """
    affinity = lexicon.affinities(en, zh)
    en_alone, zh_alone = (np.where(side < 0, 1, _UNLINKED).astype(np.float32) for side in (en, zh))
    forth = posteriors(affinity, en_alone, jump_weights(len(zh), _STAY["word"]))
    back = posteriors(affinity.swapaxes(0, 1), zh_alone, jump_weights(len(en), _STAY[level]))
    return forth, back.swapaxes(0, 1)


def learn_lexicon(segments: Segments, units: Units, level: str, workers: Workers) -> Lexicon:
    links, counts = learn_links(segments, units, level, workers, rounds=2)
    return Lexicon.of(links + _known_links(units, level, counts), counts)


def learn_links(
    segments: Segments, units: Units, level: str, workers: Workers, rounds: int
) -> tuple[csr_array, list[Array]]:
    """How often each pair is linked, by expectation-maximisation, and each side's word counts."""
    groups = [segments.take(rows) for rows in batches(segments)]
    counts = [count_words(runs, units, level) for runs in segments]
    known, links = _known_links(units, level, counts), _first_guess(segments, units, level, counts)
    for _ in range(rounds):
        shared = units, Lexicon.of(known + links, counts), level
        links = _add_up(
            workers.map("Aligning words", _count_links, groups, *shared), links.shape[0]
        )
    return links, counts


def count_words(runs: Runs, units: Units, level: str) -> Array:
    count = np.zeros(len(units.keys))
    for first in range(0, len(runs.start), _FIRST_SEGMENTS):
        _, words = _words_in(runs.take(slice(first, first + _FIRST_SEGMENTS)), units, level)
        count += np.bincount(words, minlength=len(count))
    return count


def _known_links(units: Units, level: str, counts: Sequence[Array]) -> csr_array:
    return same_words(counts) + everyday_links(units) if level == "stem" else same_words(counts)


def _words_in(runs: Runs, units: Units, level: str) -> tuple[Array, Array]:
    """Each word's run, and its number."""
    at, run = ranges(*runs), np.repeat(np.arange(len(runs.start)), runs.sizes)
    kept = units["opens"].take(at) if level == "word" else slice(None)
    return run[kept], units[level].take(at[kept])


def _first_guess(
    segments: Segments, units: Units, level: str, counts: Sequence[Array]
) -> csr_array:
    """Links in proportion to the square of Dice's coefficient, in a sample of the segments."""
    sample = segments.take(slice(None, None, segments.number // _FIRST_SEGMENTS + 1))
    held = []
    for runs in sample:
        places = _words_in(runs, units, level)
        shape = sample.number, len(units.keys)
        held.append(csr_array((np.ones(len(places[0]), bool), places), shape).astype(np.float32))
    together = (held[0].T.tocsr() @ held[1]).tocoo()
    en, zh = together.coords
    dice = 2 * together.data / (held[0].sum(axis=0).take(en) + held[1].sum(axis=0).take(zh))
    kept = (together.data > 1) & (dice > 0.03)
    en, zh = en[kept], zh[kept]
    sure = dice[kept] ** 2 * (1 - 1 / together.data[kept])
    return csr_array((sure * np.sqrt(counts[0][en] * counts[1][zh]), (en, zh)), together.shape)


def _count_links(
    segments: Segments, units: Units, lexicon: Lexicon, level: str
) -> tuple[Array, Array]:
    en, zh = (Padded.of(runs, units, level).words for runs in segments)
    both, reverse = link(en, zh, lexicon, level)
    both *= reverse
    cells = np.flatnonzero(both > _WEAKEST_LINK**2)
    row, rest = np.divmod(cells, zh.size)
    pairs = en[row, rest % zh.shape[1]].astype(np.int64) * len(units.keys) + zh.take(rest)
    return _merged([(pairs, np.sqrt(both.take(cells)))])


def _merged(found: list[tuple[Array, Array]]) -> tuple[Array, Array]:
    pairs, order = stable_sort(np.concatenate([pairs for pairs, _ in found]))
    starts = run_starts(pairs)
    weights = np.concatenate([weights for _, weights in found]).take(order)
    return pairs.take(starts), np.add.reduceat(weights, starts)


def _add_up(found: Iterator[tuple[Array, Array]], size: int) -> csr_array:
    waiting: list[tuple[Array, Array]] = []
    for one in found:
        waiting.append(one)
        if sum(len(pairs) for pairs, _ in waiting[1:]) > max(_UNMERGED, len(waiting[0][0])):
            waiting = [_merged(waiting)]
    pairs, weights = _merged(waiting)
    starts = np.searchsorted(pairs, np.arange(size + 1) * size)
    return csr_array((weights, pairs % size, starts), (size, size))

"""Aligning the sentences of passages that translate each other, by dynamic programming.

A bead is a few English sentences with a few Chinese ones. The best chain of beads is found, and a
sentence that fits none is left out at no cost. Only a band around a rough alignment is searched,
and that comes from aligning blocks of sentences in the same way, so time grows as the text does.
"""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from multiword.alignment.similarity import BEADS, LONGEST_BEAD, Similarity, Stretch
from multiword.arrays import Array, changes

_BAND, _ROWS, _BLOCK = 40, 96, 8
"""Sentences: on each side of the rough alignment; scored at once; and in a block."""
_MOVES = np.array([*BEADS, (1, 0), (0, 1)])
_SKIP_ENGLISH, _SKIP_CHINESE = len(BEADS), len(BEADS) + 1
_PER_SENTENCE = 1.0
"""What a bead gains for each sentence that it spares being left out."""
_PRIOR = np.array([odds + _PER_SENTENCE * sum(bead) for bead, odds in BEADS.items()], np.float32)


class Side(NamedTuple):
    """The sentences of one language."""

    bags: csr_array
    lengths: Array
    passage: Array
    """Ascending. Both sides have the same passages."""
    follows: Array
    """Whether it may share a bead with the one before it."""

    def stretch(self, start: int, end: int) -> Stretch:
        return Stretch(self.bags[start:end], self.lengths[start:end])

    def room(self) -> Array:
        """The most sentences that a bead may have if it ends with each."""
        at = np.arange(len(self.passage))
        return np.asarray(at + 1 - np.maximum.accumulate(np.where(self.follows, 0, at)))

    def blocks(self) -> tuple["Side", Array]:
        """Blocks of sentences, and where each begins."""
        at = np.arange(len(self.passage))
        starts = np.flatnonzero((at - np.searchsorted(self.passage, self.passage)) % _BLOCK == 0)
        members = csr_array((np.ones(len(at), np.float32), at, np.append(starts, len(at))))
        passage = self.passage.take(starts)
        return Side(members @ self.bags, members @ self.lengths, passage, ~changes(passage)), starts


class Beads(NamedTuple):
    first: Array
    """[side, bead]: its first sentence."""
    end: Array
    score: Array
    """Less what its shape adds."""


def align_sentences(en: Side, zh: Side, similarity: Similarity, rough: bool = False) -> Beads:
    guide = _guide(en, zh, similarity)
    rooms = en.room(), zh.room()
    searched = []
    # best[i, j] is for the first i English and j Chinese sentences; a few rows are carried on.
    carried, carried_low = np.zeros((LONGEST_BEAD, 1)), 0
    for top in range(0, len(en.passage), _ROWS):
        bottom = min(top + _ROWS, len(en.passage))
        low = max(int(guide[top]) - _BAND, np.searchsorted(zh.passage, en.passage[top]))
        high = np.searchsorted(zh.passage, en.passage[bottom - 1], "right")
        high = min(int(guide[bottom]) + _BAND, high)
        gains = _gains(en, zh, rooms, slice(top, bottom), slice(low, high), similarity, rough)
        columns = np.arange(low - LONGEST_BEAD, high + 1) - carried_low
        before = np.where(columns < 0, -np.inf, carried.take(columns, axis=1, mode="clip"))
        best, moves = _search(gains, before)
        searched.append((top, low, moves, best[LONGEST_BEAD:, LONGEST_BEAD:]))
        carried, carried_low = best[-LONGEST_BEAD:, LONGEST_BEAD:], low
    return _trace(searched, len(en.passage), len(zh.passage))


def _guide(en: Side, zh: Side, similarity: Similarity) -> Array:
    """For each English sentence, and the end, about where its translation begins."""
    points = [np.append(np.flatnonzero(changes(s.passage)), len(s.passage)) for s in (en, zh)]
    if np.diff(points[1]).max(initial=0) > _BAND:
        (en_blocks, en_starts), (zh_blocks, zh_starts) = en.blocks(), zh.blocks()
        first = align_sentences(en_blocks, zh_blocks, similarity, rough=True).first
        more = en_starts.take(first[0]), zh_starts.take(first[1])
        points = [np.sort(np.concatenate(both)) for both in zip(points, more, strict=True)]
    return np.asarray(np.interp(np.arange(len(en.passage) + 1), points[0], points[1]))


def _gains(
    en: Side,
    zh: Side,
    rooms: tuple[Array, Array],
    rows: slice,
    columns: slice,
    similarity: Similarity,
    rough: bool,
) -> Array:
    """[row, bead, column]: the score of each bead that ends with those two sentences."""
    top, left = (max(part.start - LONGEST_BEAD + 1, 0) for part in (rows, columns))
    stretches = en.stretch(top, rows.stop), zh.stretch(left, columns.stop)
    # Blocks are cut at different places on the two sides, so their lengths say nothing.
    gains = similarity.words(*stretches)
    if not rough:
        gains += similarity.lengths(*stretches) + _PRIOR[:, None, None]
    gains = gains[:, rows.start - top :, columns.start - left :]
    allowed = (en.passage[rows, None] == zh.passage[columns]) & (
        (rooms[0][rows, None] >= _MOVES[: len(BEADS), 0, None, None])
        & (rooms[1][columns] >= _MOVES[: len(BEADS), 1, None, None])
    )
    return np.where(allowed, gains, -np.inf).swapaxes(0, 1)


def _search(gains: Array, before: Array) -> tuple[Array, Array]:
    """The best score at each place, after the rows `before`, and the move that leads to it."""
    rows, _, columns = gains.shape
    best = np.full((LONGEST_BEAD + rows, before.shape[1]), -np.inf)
    best[:LONGEST_BEAD] = before
    totals = np.zeros((rows, _SKIP_CHINESE, columns + 1))
    totals[:, :_SKIP_ENGLISH, 0], totals[:, :_SKIP_ENGLISH, 1:] = -np.inf, gains
    back = LONGEST_BEAD - _MOVES[:_SKIP_CHINESE]
    sources = (back[:, 0] * best.shape[1] + back[:, 1])[:, None] + np.arange(columns + 1)
    for row, total in enumerate(totals):
        total += best[row:].take(sources)
        np.maximum.accumulate(total.max(axis=0), out=best[LONGEST_BEAD + row, LONGEST_BEAD:])
    skipped = totals.max(axis=1) < best[LONGEST_BEAD:, LONGEST_BEAD:]
    return best, np.where(skipped, _SKIP_CHINESE, totals.argmax(axis=1)).astype(np.uint8)


def _trace(searched: list[tuple[int, int, Array, Array]], i: int, j: int) -> Beads:
    """Follow the moves back from the end."""
    steps, beads = _MOVES.tolist(), []
    for top, low, moves, best in reversed(searched):
        j = min(j, low + moves.shape[1] - 1)
        while i > top:
            move = moves.item(i - top - 1, j - low)
            down, across = steps[move]
            if move < _SKIP_ENGLISH:
                beads.append((i - down, j - across, i, j, best.item(i - top - 1, j - low), move))
            i, j = i - down, j - across
    found = np.array(beads[::-1]).reshape(-1, 6).T
    numbers = found.astype(np.int64)
    return Beads(numbers[:2], numbers[2:4], np.diff(found[4], prepend=0) - _PRIOR.take(numbers[5]))

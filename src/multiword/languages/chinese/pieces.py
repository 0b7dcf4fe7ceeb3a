"""Cutting each distinct piece of Chinese text once, however often it occurs.

The segmenter is sure to cut between two characters that no word of its dictionary could hold
together. The pieces between such places are short, and few of them are new.
"""

from collections.abc import Callable
from threading import Lock

import numpy as np

from multiword.arrays import Array, ranges
from multiword.languages.characters import encode, excerpts, fold
from multiword.languages.chinese.links import linked
from multiword.languages.spellings import Memo, spellings_of, vocabulary_of

_BLOCK = 1 << 15
"""Characters that fit the processor's cache."""
_CAPACITY = 1 << 21


class Pieces:
    """Does what `cut` does, which takes pieces that each end in a NUL, to a whole text."""

    def __init__(self, links: Array, cut: Callable[[Array], tuple[Array, Array]]) -> None:
        self._links, self._cut, self._lock = links, cut, Lock()
        self._forget()

    def _forget(self) -> None:
        # A cut is its offset in its piece, times 256, plus its gap. The memo holds where a
        # piece's cuts begin, times 2**32, plus how many it has.
        self._memo, self._cuts = Memo(), np.empty(0, np.int64)

    def cut(self, codes: Array, han: Array) -> tuple[Array, Array]:
        joined = self._joined(codes, han)
        edges = np.flatnonzero(joined[:-1] != joined[1:])
        start, end = edges[::2].copy(), edges[1::2] + 1
        spellings, first, piece = vocabulary_of(spellings_of(codes, start, end))

        def learn(new: Array) -> Array:
            return self._learn(fold(encode(excerpts(codes, start[first[new]], end[first[new]]))))

        with self._lock:
            if len(self._memo) + len(self._cuts) > _CAPACITY:
                self._forget()
            found, cuts = self._memo.look_up(spellings, learn), self._cuts
        row, number = np.divmod(found, 1 << 32)
        split = np.flatnonzero((number > 0).take(piece))
        row, number = row.take(piece.take(split)), number.take(piece.take(split))
        cuts = cuts.take(ranges(row, row + number))
        places = np.repeat(start.take(split), number) + (cuts >> 8)
        begins, gaps = han & ~joined[:-1], np.zeros(len(codes), np.uint8)
        begins[places], gaps[places] = True, cuts.astype(np.uint8)
        return begins, gaps

    def _joined(self, codes: Array, han: Array) -> Array:
        """Whether each character, and the text's end, may be in one word with the one before."""
        joined = np.zeros(len(codes) + 1, bool)
        for at in range(0, len(codes), _BLOCK):
            if han[block := slice(at, at + _BLOCK + 2)].any():
                joined[1:-1][at : at + _BLOCK + 1] |= linked(fold(codes[block]), self._links)
        joined[1:-1] &= han[:-1] & han[1:]
        return joined

    def _learn(self, pieces: Array) -> Array:
        (begins, gaps), inked = self._cut(pieces), pieces > 0
        places = np.flatnonzero(begins[1:] & inked[1:] & inked[:-1]) + 1
        firsts = np.append(0, np.flatnonzero(~inked) + 1)
        rows = np.searchsorted(places, firsts) + len(self._cuts)
        offsets = places - np.repeat(firsts[:-1], np.diff(rows))
        self._cuts = np.append(self._cuts, offsets << 8 | gaps.take(places))
        return np.asarray(rows[:-1] << 32 | np.diff(rows))

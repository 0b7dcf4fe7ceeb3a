"""Runs of tokens as text on one line: terms, example sentences and context."""

import numpy as np

from multiword.arrays import Array, distinct, union
from multiword.corpus.shard import Shard
from multiword.counting.sentences import LONGEST
from multiword.languages.characters import Kind, decode, is_one_of, kinds_of
from multiword.languages.markup import OPENERS, find_markup
from multiword.languages.showing import shown_codes, without_ligatures
from multiword.languages.tags import Gap

_CONTEXT = 40
"""Tokens kept on each side of a term in a very long sentence."""
_CLOSING = "”’」』》)）]】\"'"


class Excerpts:
    """A shard's text with wrapped lines joined and each stretch of blanks made one space."""

    def __init__(self, shard: Shard, runs: tuple[Array, Array] | None = None) -> None:
        """Given the starts and ends of `runs` of tokens, it prepares only their sentences."""
        self._shard, text = shard, shard.text
        low, high = _around(shard, *runs) if runs else (np.array([0]), np.array([len(text)]))
        self._low, self._high, self._shift = low, high, np.cumsum(high - low) - high
        pieces = [text[i:j] for i, j in zip(low.tolist(), high.tolist(), strict=True)]
        codes = shown_codes("".join(pieces))
        at = np.flatnonzero(is_one_of(codes, OPENERS))
        at -= self._shift.take(np.searchsorted(low + self._shift, at, "right") - 1)
        if markup := [(start, ord(meant or " ")) for start, _, meant in find_markup(text, at)]:
            self._put(codes, *np.array(markup).T)
        # ASCII, and the characters from the kana to the Yi syllables, hold no other blanks.
        rare = np.flatnonzero((codes > 0x7F) & ((codes <= 0x3000) | (codes > 0xA000)))
        codes[rare[kinds_of(codes.take(rare)) <= Kind.NEWLINE]] = ord(" ")
        np.maximum(codes, ord(" "), out=codes)
        # What is to go becomes a NUL, which leaves the offsets as they are.
        self._put(codes, shard.dropped, np.zeros_like(shard.dropped))
        spaces = codes == ord(" ")
        codes[1:][spaces[1:] & spaces[:-1]] = 0
        self._codes, self._text = codes, decode(codes)

    def _places(self, offsets: Array) -> Array:
        """Where some offsets of the shard's text are in the pieces that were kept."""
        piece = self._low.searchsorted(offsets, "right") - 1
        return np.asarray(offsets + self._shift.take(piece))

    def _put(self, codes: Array, offsets: Array, values: Array) -> None:
        kept = self._low.searchsorted(offsets, "right") > self._high.searchsorted(offsets, "right")
        codes[self._places(offsets[kept])] = values[kept]

    def runs(self, start: Array, end: Array) -> list[str]:
        """The text of each run of tokens `start:end`, which must not be empty."""
        first, text = self._shard.start.take(start), self._text
        low = self._places(first)
        high = low + (self._shard.end.take(end - 1) - first)
        return without_ligatures(
            [text[i:j].replace("\0", "") for i, j in zip(low.tolist(), high.tolist(), strict=True)]
        )

    def sentences(self, start: Array, end: Array) -> list[str]:
        """The sentence around each run, cut short with "…" where it is very long."""
        stops = self._shard.stops
        following = stops.searchsorted(start, "right")
        first, last = (self._after(stops.take(following + at)) for at in (-1, 0))
        first, long = np.minimum(first, start), last - first > LONGEST
        low = np.where(long, np.maximum(first, start - _CONTEXT), first)
        high = np.where(long, np.minimum(last, end + _CONTEXT), last)
        _, each, inverse = distinct(low << 32 | high)
        texts = list(map(str.strip, self.runs(low[each], high[each])))
        for at in np.flatnonzero(long[each]).tolist():
            row = each[at]
            texts[at] = "…" * int(low[row] > first[row]) + texts[at]
            texts[at] += "…" * int(high[row] < last[row])
        return list(map(texts.__getitem__, inverse.tolist()))

    def _after(self, stops: Array) -> Array:
        """Where the next sentence begins: past a quotation mark or bracket that closes this one."""
        shard, after = self._shard, np.minimum(stops + 1, len(self._shard.word) - 1)
        closes = is_one_of(self._codes.take(self._places(shard.start.take(after))), _CLOSING)
        closes &= (shard.gap.take(after) == Gap.NONE.value) & (
            shard.word.take(stops) != shard.word[0]
        )
        return np.asarray(stops + 1 + closes)


def _around(shard: Shard, start: Array, end: Array) -> tuple[Array, Array]:
    """The stretches of text that hold the sentences of some runs, and a token on either side."""
    before, after = shard.stops_around(start, end)
    return union(shard.start.take(before), shard.end.take(after + 1, mode="clip"))

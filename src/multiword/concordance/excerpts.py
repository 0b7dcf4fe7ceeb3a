"""Runs of tokens as text on one line: terms, example sentences and context."""

import numpy as np
import polars as pl

from multiword.arrays import Array, distinct
from multiword.corpus.shard import Shard
from multiword.languages.characters import Kind, decode, encode, kinds_of

_CONTEXT = 30
"""Tokens kept on each side of a term in a long sentence."""


class Excerpts:
    """A shard's text with wrapped lines joined and each stretch of blanks made one space."""

    def __init__(self, shard: Shard) -> None:
        self._shard = shard
        codes = encode(shard.text).copy()
        # ASCII, and the characters from the kana to the Yi syllables, hold no other blanks.
        rare = np.flatnonzero((codes > 0x7F) & ((codes <= 0x3000) | (codes > 0xA000)))
        codes[rare[kinds_of(codes.take(rare)) <= Kind.NEWLINE]] = ord(" ")
        np.maximum(codes, ord(" "), out=codes)
        # What is to go becomes a NUL, which leaves the offsets as they are.
        codes[shard.dropped] = 0
        spaces = codes == ord(" ")
        codes[1:][spaces[1:] & spaces[:-1]] = 0
        self._text = decode(codes)

    def runs(self, start: Array, end: Array) -> list[str]:
        """The text of each run of tokens `start:end`, which must not be empty."""
        low, high = self._shard.start.take(start).tolist(), self._shard.end.take(end - 1).tolist()
        text = self._text
        return [text[i:j].replace("\0", "") for i, j in zip(low, high, strict=True)]

    def sentences(self, start: Array, end: Array) -> pl.Series:
        """The sentence around each run, cut short with "…" where it is very long."""
        shard = self._shard
        sentence = shard.sentence.take(start)
        first, last = shard.stops.take(sentence) + 1, shard.stops.take(sentence + 1) + 1
        long = last - first > 2 * _CONTEXT + 10
        low = np.where(long, np.maximum(first, start - _CONTEXT), first)
        high = np.where(long, np.minimum(last, end + _CONTEXT), last)
        _, each, inverse = distinct(low << 32 | high)
        texts = pl.Series(self.runs(low[each], high[each]), dtype=pl.String).str.strip_chars()
        cuts = pl.Series(["", "…"])
        before, after = (
            cuts.gather(cut[each].astype(np.uint32)) for cut in (low > first, high < last)
        )
        return (before + texts + after if long.any() else texts).gather(inverse)

"""Runs of tokens as text on one line: terms, example sentences and context."""

import numpy as np
import polars as pl

from multiword.arrays import Array, distinct
from multiword.corpus.shard import Shard
from multiword.counting.sentences import LONGEST
from multiword.languages.characters import Kind, decode, is_one_of, kinds_of
from multiword.languages.showing import shown_codes, without_ligatures
from multiword.languages.tags import Gap

_CONTEXT = 40
"""Tokens kept on each side of a term in a very long sentence."""
_CLOSING = "”’」』》)）]】\"'"


class Excerpts:
    """A shard's text with wrapped lines joined and each stretch of blanks made one space."""

    def __init__(self, shard: Shard) -> None:
        self._shard = shard
        codes = shown_codes(shard.text)
        # ASCII, and the characters from the kana to the Yi syllables, hold no other blanks.
        rare = np.flatnonzero((codes > 0x7F) & ((codes <= 0x3000) | (codes > 0xA000)))
        codes[rare[kinds_of(codes.take(rare)) <= Kind.NEWLINE]] = ord(" ")
        np.maximum(codes, ord(" "), out=codes)
        # What is to go becomes a NUL, which leaves the offsets as they are.
        codes[shard.dropped] = 0
        spaces = codes == ord(" ")
        codes[1:][spaces[1:] & spaces[:-1]] = 0
        self._codes, self._text = codes, decode(codes)

    def runs(self, start: Array, end: Array) -> list[str]:
        """The text of each run of tokens `start:end`, which must not be empty."""
        low, high = self._shard.start.take(start).tolist(), self._shard.end.take(end - 1).tolist()
        text = self._text
        return without_ligatures(
            [text[i:j].replace("\0", "") for i, j in zip(low, high, strict=True)]
        )

    def sentences(self, start: Array, end: Array) -> pl.Series:
        """The sentence around each run, cut short with "…" where it is very long."""
        shard = self._shard
        sentence = shard.sentence.take(start)
        first, last = (self._after(shard.stops.take(sentence + at)) for at in (0, 1))
        first, long = np.minimum(first, start), last - first > LONGEST
        low = np.where(long, np.maximum(first, start - _CONTEXT), first)
        high = np.where(long, np.minimum(last, end + _CONTEXT), last)
        _, each, inverse = distinct(low << 32 | high)
        texts = pl.Series(self.runs(low[each], high[each]), dtype=pl.String).str.strip_chars()
        cuts = pl.Series(["", "…"])
        before, after = (
            cuts.gather(cut[each].astype(np.uint32)) for cut in (low > first, high < last)
        )
        return (before + texts + after if long.any() else texts).gather(inverse)

    def _after(self, stops: Array) -> Array:
        """Where the next sentence begins: past a quotation mark or bracket that closes this one."""
        shard, after = self._shard, np.minimum(stops + 1, len(self._shard.word) - 1)
        closes = is_one_of(self._codes.take(shard.start.take(after)), _CLOSING)
        closes &= (shard.gap.take(after) == Gap.NONE.value) & (
            shard.word.take(stops) != shard.word[0]
        )
        return np.asarray(stops + 1 + closes)

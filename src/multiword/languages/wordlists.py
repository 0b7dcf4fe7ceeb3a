"""Other projects' word lists: wordfreq's frequencies and Brill's lexicon."""

from bisect import bisect_left
from collections.abc import Iterable
from functools import cache
from typing import Generic, TypeVar

import numpy as np
from xxhash import xxh3_64_intdigest

from multiword.arrays import Array
from multiword.built import built_bytes, read_built
from multiword.languages.strings import objects

V = TypeVar("V")
RAREST = 2.0
"""The Zipf frequency (log10 of uses per billion words) below which a word counts as unlisted."""
_LINE = (1 << 10) - 1
"""The bits of an entry that number its line. The others are its word's hash."""


class WordList(Generic[V]):
    """A value for each of many words. It opens at once, where a `dict` would take 20 to 50 ms.

    Each line of NAME.txt lists the words that have one value, and NAME.bin is their `entries`.
    """

    def __init__(self, name: str, values: list[V], missing: V) -> None:
        self._name, self._values = name, objects([*values, missing])
        stored = np.frombuffer(built_bytes(f"{name}.bin"), "<u8")
        self._entries = stored.astype(np.uint64, copy=False)
        self._numbers = self._entries.data

    def __getitem__(self, word: str) -> V:
        code = xxh3_64_intdigest(word.encode()) & ~_LINE
        line = self._numbers[bisect_left(self._numbers, code)] - code
        return self._values[line if line < _LINE else -1]  # type: ignore[no-any-return]

    def of(self, words: Iterable[str]) -> Array:
        """The same for each of many words."""
        codes = _hashes(words)
        order, lines = codes.argsort(), np.empty_like(codes)  # a search in order suits the cache
        lines[order] = self._entries.take(self._entries.searchsorted(codes.take(order)))
        lines -= codes
        return self._values.take(np.minimum(lines, _LINE).view(np.int64), mode="clip")

    def words(self) -> list[str]:
        return read_built(f"{self._name}.txt").split()


def _hashes(words: Iterable[str]) -> Array:
    return np.fromiter(map(xxh3_64_intdigest, map(str.encode, words)), np.uint64) & ~np.uint64(
        _LINE
    )


def entries(lines: list[list[str]]) -> bytes:
    """In order, and closed by the greatest number so that every search ends on one."""
    listed = [_hashes(words) + np.uint64(line) for line, words in enumerate(lines)]
    return np.sort(np.concatenate([*listed, [~np.uint64(0)]])).astype("<u8").tobytes()


@cache
def zipf_frequencies(language: str) -> WordList[float]:
    """Zipf frequencies of lower-case English ("en") or Simplified Chinese ("zh") words, or 0."""
    # Each line's words are a hundredth of a Zipf unit rarer than those of the line before.
    return WordList(f"frequencies-{language}", [9 - line / 100 for line in range(_LINE)], 0.0)


@cache
def brill_lexicon() -> WordList[str]:
    """The usual Penn tag of each English word in small letters, or ""."""
    return WordList("lexicon", read_built("lexicon-tags.txt").split(), "")

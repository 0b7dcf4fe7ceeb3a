"""A phrase's identity, which all its variants share.

The key is a 64-bit fingerprint of the phrase's words in lower case, half width and Simplified
characters, with the last word and any word before "of" in the singular. Hyphens, spaces and the
joints between Chinese words leave no trace in it, so "file system" is "filesystem". A key needs no
shared vocabulary, so shards are counted apart and a term list is found in new text by the code
that counted it.
"""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from multiword.arrays import Array, rows_with
from multiword.corpus.shard import Shard
from multiword.languages.tags import Gap, Tag

_MIXER = 0xBF58476D1CE4E5B9
"""Keys that differ in their first character lie close together, until multiplied by this."""
_FEWEST_SLOTS = 1 << 14
_BLOCK = 1 << 17
"""Tokens whose keys stay in the processor's cache from one length to the next."""


class Phrases:
    """The runs of tokens in a shard, and their keys."""

    def __init__(self, shard: Shard, tokens: Array | slice = slice(None)) -> None:
        """With `tokens`, only those are read, as if they stood together."""
        self._shard, self._word = shard, shard.word[tokens]
        self.free = np.append(shard.gap[tokens] != Gap.HYPHEN.value, True)
        """Whether a phrase may begin at each token, or end just before it."""

    def _links(self, block: slice) -> tuple[Array, Array, Array]:
        """Each token's key as a phrase's last word and as an earlier one, and its power."""
        shard, word = self._shard, self._word[block].astype(np.intp)
        last, inner, power = (
            column.take(word) for column in (shard.word_lemma, shard.word_exact, shard.word_power)
        )
        before_of = rows_with(word, shard.word_tag == Tag.OF.value) - 1
        inner[before_of] = last[before_of]
        power[before_of] = shard.columns["word_lemma_power"].take(word[before_of])
        return last, inner, power

    @cached_property
    def _whole(self) -> tuple[Array, Array, Array]:
        return self._links(slice(None))

    @property
    def last(self) -> Array:
        return self._whole[0]

    @property
    def inner(self) -> Array:
        return self._whole[1]

    @staticmethod
    def word_keys(shard: Shard) -> Array:
        """The key of each spelling, as a phrase of one word."""
        return shard.word_lemma

    def keys_by_length(
        self, longest: int, block: slice = slice(None)
    ) -> Iterator[tuple[int, Array]]:
        """For each length, the key of the run of that many tokens that starts at each token.

        Each length's keys overwrite the last's. Runs do not leave the `block`.
        """
        last, inner, power = self._links(block)
        yield 1, last
        keys = last.copy()
        for length in range(2, min(longest, len(last)) + 1):
            keys = keys[1:]  # each run is a word and then a run of the last length
            keys *= power[: len(keys)]
            keys += inner[: len(keys)]
            yield length, keys

    def keys_by_block(self, longest: int) -> Iterator[tuple[int, int, Array]]:
        """The same for one block of tokens after another, each time with its first token."""
        for first in range(0, max(len(self._word), 1), _BLOCK):
            for length, keys in self.keys_by_length(
                longest, slice(first, first + _BLOCK + longest)
            ):
                yield first, length, keys[:_BLOCK]

    def keys(self, start: Array, end: Array) -> Array:
        """The key of each run `start:end`."""
        last, inner, power = self._whole
        keys = last.take(end - 1)
        rows = np.flatnonzero(end - start > 1)
        at = end.take(rows) - 2
        while len(rows):
            keys[rows] = inner.take(at) + power.take(at) * keys.take(rows)
            going = np.flatnonzero(at > start.take(rows))
            rows, at = rows[going], at[going] - 1
        return keys


class KeyTable:
    """Distinct keys in ascending order; a key's place is its term's number."""

    def __init__(self, keys: Array) -> None:
        self.keys = keys
        bits = min(max(len(keys).bit_length() + 1, 12), 26)
        self._shift = np.uint64(64 - bits)
        # A key's top bits pick a slot, in which its last sixteen are set as flags.
        self._seen = np.zeros(1 << bits, np.uint16)
        np.bitwise_or.at(self._seen, *self._flags(keys))

    def __len__(self) -> int:
        return len(self.keys)

    def _flags(self, keys: Array) -> tuple[Array, Array]:
        mixed = keys * np.uint64(_MIXER)
        flags = mixed.astype(np.uint16)
        mixed >>= self._shift
        return mixed.view(np.int64), flags

    def might_hold(self, keys: Array) -> Array:
        """False for most keys that are absent, at the price of one look-up each."""
        slots, flags = self._flags(keys)
        return np.asarray(self._seen.take(slots, mode="wrap") & flags == flags)

    def find(self, keys: Array) -> Array:
        """Each key's number, or -1."""
        return self._find(keys, 0)

    def _find(self, keys: Array, level: int) -> Array:
        if level == len(self._levels):
            return np.full(len(keys), -1)
        numbers = self._levels[level]
        found = numbers.take(_slots(keys, level, len(numbers))).astype(np.intp)
        others = np.flatnonzero((self.keys.take(found) != keys) & (found >= 0))
        if len(others):
            found[others] = self._find(keys.take(others), level + 1)
        return found

    @cached_property
    def _levels(self) -> list[Array]:
        """Hash tables of the keys' numbers. Each holds those whose slot in the last was taken."""
        levels: list[Array] = []
        waiting = np.arange(len(self.keys), dtype=np.int32)
        while len(waiting):
            numbers = np.full(max(1 << len(waiting).bit_length(), _FEWEST_SLOTS), -1, np.int32)
            slots = _slots(self.keys.take(waiting), len(levels), len(numbers))
            numbers[slots] = waiting
            waiting = waiting.compress(numbers.take(slots) != waiting)
            levels.append(numbers)
        return levels


def _slots(keys: Array, level: int, size: int) -> Array:
    """A slot for each key in a table whose size is a power of two; another at each level."""
    mixed = keys * np.uint64(pow(_MIXER, level + 1, 1 << 64))
    mixed >>= np.uint64(65 - size.bit_length())
    return mixed.view(np.int64)

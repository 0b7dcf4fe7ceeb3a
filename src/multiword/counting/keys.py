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

from multiword.arrays import BASE, Array, run_lengths, run_starts
from multiword.corpus.shard import Shard
from multiword.languages.tags import Gap, Tag

_LARGE_TABLE = 1 << 19


class Phrases:
    """The runs of tokens in a shard, and their keys."""

    def __init__(self, shard: Shard, tokens: Array | slice = slice(None)) -> None:
        """With `tokens`, only those are read, as if they stood together."""
        word = shard.word[tokens].astype(np.intp)
        self.power = shard.word_power.take(word)
        self.last = shard.word_lemma.take(word)
        self.inner = shard.word_exact.take(word)
        before_of = np.flatnonzero((shard.word_tag == Tag.OF.value).take(word)) - 1
        self.inner[before_of] = self.last[before_of]
        self.power[before_of] = shard.columns["word_lemma_power"].take(word[before_of])
        self.free = np.append(shard.gap[tokens] != Gap.HYPHEN.value, True)
        """Whether a phrase may begin at each token, or end just before it."""

    @staticmethod
    def word_keys(shard: Shard) -> Array:
        """The key of each spelling, as a phrase of one word."""
        return shard.word_lemma

    def keys_by_length(self, longest: int) -> Iterator[tuple[int, Array]]:
        """For each length, the key of the run of that many tokens that starts at each token.

        Each length's keys overwrite the last's.
        """
        yield 1, self.last
        keys = self.last.copy()
        for length in range(2, min(longest, len(self.last)) + 1):
            keys = keys[1:]  # each run is a word and then a run of the last length
            keys *= self.power[: len(keys)]
            keys += self.inner[: len(keys)]
            yield length, keys

    def keys(self, start: Array, end: Array) -> Array:
        """The key of each run `start:end`."""
        keys = self.last.take(end - 1)
        rows = np.flatnonzero(end - start > 1)
        at = end.take(rows) - 2
        while len(rows):
            keys[rows] = self.inner.take(at) + self.power.take(at) * keys.take(rows)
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
        mixed = keys * np.uint64(BASE)  # or the keys of single characters would share one slot
        flags = mixed.astype(np.uint16)
        mixed >>= self._shift
        return mixed.view(np.int64), flags

    def might_hold(self, keys: Array) -> Array:
        """False for most keys that are absent, at the price of one look-up each."""
        slots, flags = self._flags(keys)
        return np.asarray(self._seen.take(slots, mode="wrap") & flags == flags)

    def find(self, keys: Array) -> Array:
        """Each key's number, or -1. Much the fastest for keys in ascending order."""
        if not len(self.keys):
            return np.full(len(keys), -1)
        starts = run_starts(keys)
        distinct = keys.take(starts)
        places = self._places(distinct)
        places[self.keys.take(places, mode="clip") != distinct] = -1
        return np.repeat(places, run_lengths(starts, len(keys)))

    def _places(self, keys: Array) -> Array:
        """Where each key is or would be. Bisecting a large table waits on memory at each step."""
        if len(self.keys) < _LARGE_TABLE:
            return np.searchsorted(self.keys, keys)
        shift, firsts = self._buckets
        places: Array = firsts.take((keys >> shift).view(np.int64)).astype(np.intp)
        for _ in range(3):  # fingerprints are spread evenly, about one to a bucket
            places += self.keys.take(places, mode="clip") < keys
        behind = np.flatnonzero(self.keys.take(places, mode="clip") < keys)
        places[behind] = np.searchsorted(self.keys, keys.take(behind))
        return places

    @cached_property
    def _buckets(self) -> tuple[np.uint64, Array]:
        """For each value of a key's top bits: the first key that has it, or a greater one."""
        bits = len(self.keys).bit_length()
        shift = np.uint64(64 - bits)
        lowest = np.arange(1 << bits, dtype=np.uint64)
        lowest <<= shift
        return shift, np.searchsorted(self.keys, lowest).astype(np.uint32)

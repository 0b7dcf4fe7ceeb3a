"""A phrase's identity, which all its variants share.

The key is a 64-bit fingerprint of the phrase's words in lower case, half width and Simplified
characters, with the last word and any word before "of" in the singular. Hyphens, spaces and the
joints between Chinese words leave no trace in it. A key needs no shared vocabulary, so shards
are counted apart and a term list is found in new text by the code that counted it.
"""

from collections.abc import Iterator

import numpy as np

from multiword.arrays import Array
from multiword.corpus.shard import Shard
from multiword.languages.tags import Gap, Tag


class Phrases:
    """The runs of tokens in a shard, and their keys."""

    def __init__(self, shard: Shard) -> None:
        word = shard.word.astype(np.intp)
        self.power = shard.word_power.take(word)
        self.last = shard.word_lemma.take(word)
        self.inner = shard.word_exact.take(word)
        before_of = np.flatnonzero((shard.word_tag == Tag.OF.value).take(word)) - 1
        self.inner[before_of] = self.last[before_of]
        self.free = np.append(shard.gap != Gap.HYPHEN.value, True)
        """Whether a phrase may begin at each token, or end just before it."""

    def keys_by_length(self, longest: int) -> Iterator[tuple[int, Array]]:
        """For each length, the key of the run of that many tokens that starts at each token."""
        yield 1, self.last
        prefix = self.inner
        for length in range(2, min(longest, len(self.last)) + 1):
            shifted = prefix[:-1] * self.power[length - 1 :]
            yield length, shifted + self.last[length - 1 :]
            shifted += self.inner[length - 1 :]
            prefix = shifted

    def keys(self, start: Array, end: Array) -> Array:
        """The key of each run `start:end`."""
        keys, scale = self.last.take(end - 1), self.power.take(end - 1)
        rows = np.flatnonzero(end - start > 1)
        at, scale = end.take(rows) - 2, scale.take(rows)
        while len(rows):
            keys[rows] += self.inner.take(at) * scale
            going = np.flatnonzero(at > start.take(rows))
            rows, at, scale = rows[going], at[going] - 1, (scale * self.power.take(at))[going]
        return keys


class KeyTable:
    """Distinct keys in ascending order; a key's place is its term's number."""

    def __init__(self, keys: Array) -> None:
        self.keys = keys
        bits = min(max(len(keys).bit_length() + 3, 12), 27)
        self._shift = np.uint64(64 - bits)
        self._seen = np.zeros(1 << bits, bool)
        self._seen[self._slots(keys)] = True

    def __len__(self) -> int:
        return len(self.keys)

    def _slots(self, keys: Array) -> Array:
        slots: Array = (keys >> self._shift).view(np.int64)
        return slots

    def might_hold(self, keys: Array) -> Array:
        """False for most keys that are absent, at the price of one look-up each."""
        return self._seen.take(self._slots(keys))

    def find(self, keys: Array) -> Array:
        """Each key's number, or -1. Much the fastest for keys in ascending order."""
        if not len(self.keys):
            return np.full(len(keys), -1)
        places = np.searchsorted(self.keys, keys)
        return np.where(self.keys.take(places, mode="clip") == keys, places, -1)

"""Telling which of many short stretches of a text are spelt alike."""

from collections.abc import Callable

import numpy as np

from multiword.arrays import Array, distinct, fingerprints

_BLOCK = 1 << 14


def spellings_of(codes: Array, start: Array, end: Array) -> Array:
    """The fingerprint of each successive stretch, in blocks that fit the processor's cache."""
    prints = np.empty(len(start), np.uint64)
    for at in range(0, len(start), _BLOCK):
        s, e = start[at : at + _BLOCK], end[at : at + _BLOCK]
        prints[at : at + _BLOCK] = fingerprints(codes[s[0] : e[-1]], s - s[0], e - s[0])
    return prints


def vocabulary_of(prints: Array) -> tuple[Array, Array, Array]:
    """The sorted distinct fingerprints, a row of each, and each row's index among them.

    Most rows find one like them in a hash table, so that only the others have to be sorted.
    """
    if not len(prints):
        return distinct(prints)
    bits = (len(prints) // 8 + 1).bit_length()
    slot = (prints >> np.uint64(64 - bits)).view(np.int64)
    holder: Array = np.full(1 << bits, -1, np.int32)
    holder[slot] = np.arange(len(prints), dtype=np.int32)
    used = np.flatnonzero(holder >= 0)
    clashes = np.flatnonzero(prints.take(holder).take(slot) != prints)
    chosen: Array = np.append(holder.take(used), clashes)
    spellings, first, numbers = distinct(prints.take(chosen))
    holder[used] = numbers[: len(used)]
    number = holder.take(slot)
    number[clashes] = numbers[len(used) :]
    return spellings, chosen.take(first), number


class Memo:
    """A number for each spelling seen. Its user locks it, and drops it when it is too large."""

    def __init__(self) -> None:
        # Sorted, with the greatest fingerprint last so that every search ends on an entry.
        self._known = np.array([2**64 - 1], np.uint64), np.zeros(1, np.int64)

    def __len__(self) -> int:
        return len(self._known[0])

    def look_up(self, spellings: Array, learn: Callable[[Array], Array]) -> Array:
        """The numbers of ascending fingerprints. `learn(rows)` gives those of the new ones."""
        known, numbers = self._known
        places = np.searchsorted(known, spellings)
        found = numbers.take(places)
        if len(new := np.flatnonzero(known.take(places) != spellings)):
            found[new], places = learn(new), places[new]
            self._known = (
                np.insert(known, places, spellings[new]),
                np.insert(numbers, places, found[new]),
            )
        return found

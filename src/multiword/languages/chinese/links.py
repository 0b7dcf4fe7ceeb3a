"""Where a word of the dictionary might hold two neighbouring characters together."""

from collections.abc import Iterable

import numpy as np

from multiword.arrays import Array

_BITS = 25
_MIXER = np.uint32(0x9E3779B1)


def _slots(codes: Array) -> tuple[Array, Array]:
    """A place in the table for each two, and each three, successive characters."""
    two = (codes[:-1] * _MIXER + codes[1:]) * _MIXER
    three = (two[:-1] + codes[2:]) * _MIXER
    return two >> (32 - _BITS), three >> (32 - _BITS)


def table_of(words: Iterable[str]) -> Array:
    """Bits for the words of two characters, and for any three in a row of the longer ones.

    Other characters may share a bit with them, which only leaves a piece longer.
    """
    codes = np.frombuffer("\0".join(["", *words, ""]).encode("utf-32-le"), np.uint32)
    (two, three), inked = _slots(codes), codes > 0
    table = np.zeros(1 << _BITS, bool)
    table[two[1:-1][~inked[:-3] & inked[1:-2] & inked[2:-1] & ~inked[3:]]] = True
    table[three[inked[:-2] & inked[1:-1] & inked[2:]]] = True
    return np.packbits(table, bitorder="little")


def linked(codes: Array, table: Array) -> Array:
    """For each character but the last, whether it may be in one word with the next."""
    two, three = (
        (table.take(slots >> 3) >> (slots.astype(np.uint8) & 7) & 1).view(bool)
        for slots in _slots(codes)
    )
    two[:-1] |= three
    two[1:] |= three
    return np.asarray(two)

"""Columns of booleans: packed eight to a byte, and counted without unpacking them one by one."""

from collections.abc import Sequence

import numpy as np

from multiword.arrays import Array, sum_runs

MOST_ROWS = 255
"""In a run that is counted, since a count takes one byte."""
_SPREAD = np.unpackbits(np.arange(256, dtype=np.uint8), bitorder="little").view(np.uint64)
"""For each byte, an integer with a byte for each of its bits: one sum then counts eight flags."""


def pack_flags(flags: Sequence[Array]) -> Array:
    """Any number of boolean columns, as a column of bytes for every eight."""
    packed = np.zeros((-(-len(flags) // 8), len(flags[0])), np.uint8)
    for at, flag in enumerate(flags):
        packed[at // 8] |= flag.view(np.uint8) * np.uint8(1 << at % 8)
    return np.column_stack(list(packed))


def count_flags(packed: Array, starts: Array) -> Array:
    """How often each flag is set in each run of rows: a row a run, and a column a flag."""
    sums = [sum_runs(_SPREAD.take(column), starts, np.uint64) for column in packed.T]
    return np.column_stack(sums).view(np.uint8)

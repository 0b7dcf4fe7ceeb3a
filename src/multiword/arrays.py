"""Whole-column idioms for grouping and fingerprinting, shared by the stages."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]
Columns = dict[str, Array]

BASE = 0x9E3779B97F4A7C13
"""Fingerprints are polynomials in this number, modulo 2**64. Saved indexes hold them."""


_POWERS: dict[int, Array] = {}
_BLOCK = 1 << 12


def powers(size: int, base: int = BASE) -> Array:
    """base**0 .. base**(size - 1), modulo 2**64."""
    known = _POWERS.get(base)
    if known is None or len(known) < size:
        low = np.cumprod(np.r_[np.uint64(1), np.full(_BLOCK - 1, base, np.uint64)])
        blocks = range(0, size + size // 8 + 1, _BLOCK)
        high = np.array([pow(base, block, 1 << 64) for block in blocks], np.uint64)
        known = _POWERS[base] = np.outer(high, low).ravel()
    return known[:size]


def fingerprints(values: Array, starts: Array, ends: Array) -> Array:
    """A 64-bit fingerprint of each `values[start:end]`, in time that ignores their lengths.

    They compose: fingerprint(a + b) = fingerprint(a) * BASE**len(b) + fingerprint(b).
    """
    sums = np.zeros(len(values) + 1, np.uint64)
    np.multiply(values, powers(len(values), pow(BASE, -1, 1 << 64)), out=sums[1:])
    np.cumsum(sums, out=sums)
    return np.asarray((sums.take(ends) - sums.take(starts)) * powers(len(sums)).take(ends))


def scramble(values: Array) -> Array:
    """Map integers one to one onto values that no longer add up like polynomials."""
    mixed = values.astype(np.uint64) * np.uint64(0xBF58476D1CE4E5B9)
    mixed ^= mixed >> np.uint64(31)
    return mixed * np.uint64(0x94D049BB133111EB)


def stable_sort(keys: Array) -> tuple[Array, Array]:
    """The sorted keys and their stable order, for fingerprints or non-negative integers.

    Packing each row's number under its key's top bits lets `np.sort` do the work, several
    times faster than a stable `argsort`.
    """
    bits = len(keys).bit_length()
    mask = np.uint64((1 << bits) - 1)
    spare = 64 - int(keys.max(initial=1)).bit_length()
    narrow = bits <= spare
    packed = np.left_shift(keys, min(bits, spare), dtype=np.uint64, casting="unsafe")
    if not narrow:
        packed &= ~mask
    packed |= np.arange(len(keys), dtype=np.uint64)
    packed.sort()
    order = (packed & mask).view(np.int64)
    if narrow:
        packed >>= np.uint64(bits)
        return packed.astype(keys.dtype, copy=False), order
    ordered = keys.take(order)
    if (ordered[1:] < ordered[:-1]).any():  # different keys shared their top bits
        mended = np.argsort(ordered, kind="stable")
        return ordered[mended], order[mended]
    return ordered, order


def is_any(values: Array, *wanted: int) -> Array:
    """`np.isin`, but many times faster for a few small integers."""
    found = np.zeros(len(values), bool)
    for value in wanted:
        found |= values == int(value)
    return found


def rows_with(numbers: Array, chosen: Array) -> Array:
    """The rows whose number is a `chosen` one. A few are found faster by comparing."""
    few = np.flatnonzero(chosen).tolist()
    return np.flatnonzero(is_any(numbers, *few) if len(few) <= 6 else chosen.take(numbers))


def is_among(values: Array, listed: Array) -> Array:
    """`np.isin` for ascending `listed` values, without sorting the others."""
    if not len(listed):
        return np.zeros(values.shape, bool)
    return np.asarray(listed.take(np.searchsorted(listed, values), mode="clip") == values)


def changes(values: Array) -> Array:
    """Whether each value begins a run of equal values."""
    changed = np.ones(len(values), bool)
    np.not_equal(values[1:], values[:-1], out=changed[1:])
    return changed


def run_starts(values: Array) -> Array:
    return np.flatnonzero(changes(values))


def run_lengths(starts: Array, total: int) -> Array:
    lengths = np.empty(len(starts), np.int64)
    np.subtract(starts[1:], starts[:-1], out=lengths[:-1])
    lengths[-1:] = total - starts[-1:]
    return lengths


def sum_runs(values: Array, starts: Array, dtype: type = np.int64) -> Array:
    """The exact total of each run of integers or booleans. `reduceat` is slow on short runs."""
    sums: Array = np.zeros(len(values) + 1, dtype)
    np.cumsum(values, dtype=dtype, out=sums[1:])
    bounds = sums.take(np.append(starts, len(values)))
    return np.asarray(bounds[1:] - bounds[:-1])


def unique(values: Array) -> Array:
    """`np.unique`, which takes several times as long."""
    ordered = np.sort(values)
    return ordered.compress(changes(ordered))


def distinct(keys: Array) -> tuple[Array, Array, Array]:
    """The sorted distinct keys, where each first occurs, and each row's index among them."""
    ordered, order = stable_sort(keys)
    starts = run_starts(ordered)
    inverse = np.empty(len(keys), np.int32)
    numbers = np.arange(len(starts), dtype=np.int32)
    inverse[order] = np.repeat(numbers, run_lengths(starts, len(keys)))
    return ordered[starts], order[starts], inverse


def ranges(starts: Array, ends: Array) -> Array:
    """Every `arange(start, end)`, one after another."""
    lengths = ends - starts
    return np.asarray(np.repeat(ends - np.cumsum(lengths), lengths) + np.arange(lengths.sum()))


def union(starts: Array, ends: Array) -> tuple[Array, Array]:
    """The same places as some ranges, in ranges that are in order and do not touch."""
    starts, ends = np.sort(starts), np.sort(ends)
    apart = np.ones(len(starts) + 1, bool)
    apart[1:-1] = starts[1:] > ends[:-1]
    return starts.compress(apart[:-1]), ends.compress(apart[1:])


def take_rows(columns: Columns, rows: Array) -> Columns:
    return {name: column.take(rows, axis=0) for name, column in columns.items()}


def stack(tables: Iterable[Columns]) -> Columns:
    """The rows of tables with the same columns. They are emptied, so that none is held twice."""
    parts = list(tables)
    return {name: np.concatenate([part.pop(name) for part in parts]) for name in list(parts[0])}

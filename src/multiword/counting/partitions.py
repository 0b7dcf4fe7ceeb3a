"""Bringing together the rows that different shards hold for the same key."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from multiword.arrays import Array, Columns, run_starts, stable_sort, stack, take_rows
from multiword.corpus.storage import Table
from multiword.corpus.workers import Workers


class Partition(NamedTuple):
    """The keys from `low` to `high`, inclusive."""

    low: int
    high: int


def rows_of(tables: Sequence[Table], partition: Partition, by: str = "key") -> Columns:
    """A partition's rows from tables that are each sorted by the column `by`."""
    slices = []
    for table in tables:
        columns = table.load()
        keys = columns[by]
        start = keys.searchsorted(keys.dtype.type(partition.low))
        stop = keys.searchsorted(keys.dtype.type(partition.high), "right")
        slices.append({name: column[start:stop] for name, column in columns.items()})
    return stack(slices)


def groups_of(tables: Sequence[Table], partition: Partition) -> tuple[Columns, Array]:
    """A partition's rows by key and then in the tables' order, and where each key begins."""
    rows = rows_of(tables, partition)
    keys, order = stable_sort(rows.pop("key"))
    return {"key": keys, **take_rows(rows, order)}, run_starts(keys)


def add_up(tables: Sequence[Table], least: int, workers: Workers) -> Columns:
    """Sum the columns of tables sorted by fingerprint, where `count` reaches `least`."""
    rows = sum(len(table.load()["key"]) for table in tables)
    number = rows // workers.partition_rows + 1
    bounds = [(at << 64) // number for at in range(number + 1)]
    partitions = [Partition(bounds[at], bounds[at + 1] - 1) for at in range(number)]
    return stack(workers.map("Adding up", _add_up, partitions, tables, least))


def _add_up(partition: Partition, tables: Sequence[Table], least: int) -> Columns:
    rows, starts = groups_of(tables, partition)
    keys = rows.pop("key").take(starts)
    sums = {name: np.add.reduceat(column, starts, dtype=np.int64) for name, column in rows.items()}
    return take_rows({"key": keys, **sums}, np.flatnonzero(sums["count"] >= least))


def balanced(counts: Array, rows: int) -> list[Partition]:
    """Ranges of term numbers with about `rows` occurrences each."""
    totals = np.cumsum(counts)
    ends = np.searchsorted(totals, np.arange(rows, counts.sum(), rows))
    bounds = np.unique(np.concatenate([[0, len(counts)], ends])).tolist()
    return [Partition(bounds[at], bounds[at + 1] - 1) for at in range(len(bounds) - 1)]

"""Bringing together the rows that different shards hold for the same key."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import Any, NamedTuple, TypeVar

import numpy as np

from multiword.arrays import (
    Array,
    Columns,
    run_starts,
    stable_sort,
    stack,
    sum_runs,
    take_rows,
    unique,
)
from multiword.runtime.memory import BYTES_PER_ROW
from multiword.runtime.tables import Table, gather
from multiword.runtime.workers import Workers

T = TypeVar("T")


class Partition(NamedTuple):
    """The keys from `low` to `high`, inclusive."""

    low: int
    high: int


def rows_of(tables: Sequence[Table], partition: Partition, by: str = "key") -> Columns:
    """A partition's rows from tables that were each kept sorted by the column `by`."""
    return gather(tables, by, *partition)


def groups_of(tables: Sequence[Table], partition: Partition) -> tuple[Columns, Array]:
    """A partition's rows by key and then in the tables' order, and where each key begins."""
    rows = rows_of(tables, partition)
    if partition.low < partition.high:
        rows["key"], order = stable_sort(rows["key"])
        for name in rows.keys() - {"key"}:
            rows[name] = rows[name].take(order, axis=0)
    return rows, run_starts(rows["key"])


def add_up(tables: Sequence[Table], least: int, workers: Workers) -> Columns:
    """Sum the columns of tables sorted by fingerprint, where `count` reaches `least`."""
    rows = sum(table.rows for table in tables)
    number = rows // workers.partition_size(rows, 48 + 8 * len(tables[0].load())) + 1
    bounds = [(at << 64) // number for at in range(number + 1)]
    partitions = [Partition(bounds[at], bounds[at + 1] - 1) for at in range(number)]
    return stack(workers.map("Adding up", _add_up, partitions, tables, least))


def _add_up(partition: Partition, tables: Sequence[Table], least: int) -> Columns:
    rows, starts = groups_of(tables, partition)
    keys = rows.pop("key").take(starts)
    sums = {name: sum_runs(column, starts) for name, column in rows.items()}
    return take_rows({"key": keys, **sums}, np.flatnonzero(sums["count"] >= least))


def balanced(counts: Array, rows: int) -> list[Partition]:
    """Ranges of term numbers with about `rows` occurrences each. A term with more is alone."""
    totals = np.cumsum(counts)
    ends = np.searchsorted(totals, np.arange(rows, counts.sum(), rows))
    large = np.flatnonzero(counts > rows)
    bounds = unique(np.concatenate([[0, len(counts)], ends, large, large + 1])).tolist()
    return [Partition(bounds[at], bounds[at + 1] - 1) for at in range(len(bounds) - 1)]


def map_partitions(
    workers: Workers, stage: str, function: Callable[..., T], counts: Array, *shared: Any
) -> Iterator[T]:
    """`function(partition, *shared)` over all terms, whose occurrences number `counts`.

    A term cannot be divided, so one that outgrows a thread's share of the memory runs alone.
    """
    rows = workers.partition_size(int(counts.sum()))
    most = max(workers.task_memory // BYTES_PER_ROW, rows)
    partitions = balanced(counts, rows)
    for alone, run in groupby(partitions, lambda p: counts[p.low] > most and not workers.remote):
        together = list(run)
        for some in [[partition] for partition in together] if alone else [together]:
            yield from workers.map(stage, function, some, *shared)

"""Running one function over shards or partitions."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sized
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

from multiword.corpus.storage import Store

T = TypeVar("T")
Progress = Callable[[str, int, int | None], None]
"""Told a stage's name, the steps done, and the steps in all where that is known."""


def _cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


class Workers:
    """Threads on this machine; NumPy, Polars and rjieba release the interpreter lock.

    The functions that are mapped are module-level and take and return only plain values and
    `Table`s, so that they can as well run in other processes.
    """

    def __init__(
        self,
        memory: int = 1 << 32,
        threads: int | None = None,
        progress: Progress | None = None,
        shard_characters: int = 1 << 20,
        partition_rows: int = 1 << 18,
    ) -> None:
        self.store = Store(memory // 4)
        self.threads = threads or _cores()
        self.progress = progress
        self.shard_characters = shard_characters
        self.partition_rows = partition_rows

    def map(
        self, stage: str, function: Callable[..., T], items: Iterable[Any], *shared: Any
    ) -> Iterator[T]:
        """`function(item, *shared)` for each item, in order, taking items only as needed."""
        total = len(items) if isinstance(items, Sized) else None
        for done, result in enumerate(self._results(function, items, shared, total), 1):
            if self.progress:
                self.progress(stage, done, total)
            yield result

    def _results(
        self,
        function: Callable[..., T],
        items: Iterable[Any],
        shared: tuple[Any, ...],
        total: int | None,
    ) -> Iterator[T]:
        if total == 1 or self.threads == 1:
            yield from (function(item, *shared) for item in items)
            return
        pool = ThreadPoolExecutor(self.threads)
        pending: deque[Future[T]] = deque()
        try:
            for item in items:
                pending.append(pool.submit(function, item, *shared))
                if len(pending) > 2 * self.threads:
                    yield pending.popleft().result()
            while pending:
                yield pending.popleft().result()
        finally:
            pool.shutdown(cancel_futures=True)

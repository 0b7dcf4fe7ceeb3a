"""Mapping over threads, in order."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

T = TypeVar("T")


def in_threads(
    threads: int, function: Callable[..., T], items: Iterable[Any], *shared: Any
) -> Iterator[T]:
    """`function(item, *shared)` for each item, taking items only a little ahead of the results."""
    if threads == 1:
        yield from (function(item, *shared) for item in items)
        return
    pool = ThreadPoolExecutor(threads)
    pending: deque[Future[T]] = deque()
    try:
        for item in items:
            pending.append(pool.submit(function, item, *shared))
            if len(pending) > 2 * threads:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)

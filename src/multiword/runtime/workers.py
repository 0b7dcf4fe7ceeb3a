"""Running one function over shards or partitions."""

from collections.abc import Callable, Iterable, Iterator, Sized
from typing import Any, TypeVar

from multiword.options import StrPath
from multiword.options.input import Progress
from multiword.runtime.memory import BYTES_PER_CHARACTER, BYTES_PER_ROW, budget, cores
from multiword.runtime.storage import Store
from multiword.runtime.threads import in_threads

T = TypeVar("T")

# The usual sizes suit the processor's caches. Each partition reads from each shard, so both
# grow with the input, as far as the budget allows, once there would be this many.
_SHARD_CHARACTERS, _MANY_SHARDS = 1 << 20, 512
_PARTITION_ROWS, _MANY_PARTITIONS = 1 << 18, 24
_LARGEST_SHARD = 1 << 24


class Workers:
    """Threads on this machine; NumPy, Polars and rjieba release the interpreter lock.

    The functions that are mapped are module-level and take and return only plain values and
    `Table`s, so that they can as well run in other processes.

    A quarter of `memory` is for what the threads work on and an eighth for tables. The rest is
    for the interpreter, the dictionaries and the arrays that have a row for each candidate.
    """

    remote = False
    """Whether tasks run in other processes, which should then read the input themselves."""

    def __init__(
        self,
        memory: int | str | None = None,
        threads: int | None = None,
        progress: Progress | None = None,
        shard_characters: int | None = None,
        partition_rows: int | None = None,
        scratch: StrPath | None = None,
    ) -> None:
        self.memory = budget(memory)
        self.store = Store(self.memory // 8, scratch)
        self.threads = threads or cores()
        self.progress = progress
        self._shard_characters = shard_characters
        self._partition_rows = partition_rows
        self.expect_shards(_SHARD_CHARACTERS)

    def expect_shards(self, characters: int) -> None:
        """Run no more threads than can each hold a shard of that size."""
        fitting = self.memory // 4 // (BYTES_PER_CHARACTER * max(characters, 1))
        self.threads = max(min(self.threads, fitting), 1)

    @property
    def task_memory(self) -> int:
        return self.memory // 4 // self.threads

    @property
    def shard_characters(self) -> int:
        """For input of unknown size."""
        return self.shard_size(0)

    def shard_size(self, input_bytes: int, *, long_words: bool = False) -> int:
        """Shards are longer if each thread gets two. Chinese takes three bytes a character."""
        longer = input_bytes // (1 if long_words else 3) >= 4 * self.threads * _SHARD_CHARACTERS
        usual = _SHARD_CHARACTERS * (2 if longer else 1)
        wanted = min(max(input_bytes // _MANY_SHARDS, usual), _LARGEST_SHARD)
        fitting = max(self.task_memory // BYTES_PER_CHARACTER, _SHARD_CHARACTERS // 8)
        # A power of two, so that a slightly different budget or input resumes the same shards.
        return self._shard_characters or 1 << min(wanted, fitting).bit_length() - 1

    def partition_size(self, rows: int, row_bytes: int = BYTES_PER_ROW) -> int:
        """How many of that many rows go in one partition."""
        wanted = max(rows // max(_MANY_PARTITIONS, 2 * self.threads), _PARTITION_ROWS)
        if rows > _PARTITION_ROWS // 4:  # enough for every thread to have some
            wanted = min(wanted, max(rows // self.threads, _PARTITION_ROWS // 8) + 1)
        fitting = max(self.task_memory // row_bytes, _PARTITION_ROWS // 2)
        return self._partition_rows or min(wanted, fitting)

    def check_shared(self, folder: str, fix: str) -> None:
        """Refuse a folder that the workers cannot see. Threads see them all."""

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
        return in_threads(1 if total == 1 else self.threads, function, items, *shared)

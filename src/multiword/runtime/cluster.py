"""The same shard and partition functions, run on a Dask cluster."""

import weakref
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from dataclasses import dataclass
from itertools import islice
from typing import Any, TypeVar

from multiword.errors import InputError, install_hint
from multiword.runtime import locations
from multiword.runtime.storage import Store
from multiword.runtime.tables import FileTable
from multiword.runtime.workers import Workers
from multiword.tuning import keep_freed_memory

T = TypeVar("T")

_CONNECT_SECONDS = 10
_WORKER_SECONDS = 60
_MOST_ITEMS = 8
"""In one task. Scheduling costs milliseconds, and so does much of the work on one shard."""
_ATTEMPTS = 5


@dataclass(frozen=True, eq=False)
class _Sealed:
    """Dask looks inside lists and tuples, and rebuilds them; this it passes on as it is."""

    content: Any


def _run(items: _Sealed, call: _Sealed) -> _Sealed:
    keep_freed_memory()  # Dask's nanny has glibc hand it back at once, which doubles our time
    function, shared = call.content
    try:
        return _Sealed([function(item, *shared) for item in items.content])
    except InputError as error:  # the user's to see, not a traceback for the worker's log
        return _Sealed(error)


def _inspect(probe: str, version: Callable[[], object]) -> tuple[object, bool]:
    return version(), locations.exists(probe)


class Cluster(Workers):
    """Dask's workers. Every table goes through `scratch`, which they all must reach.

    `memory` is that of one worker, and by default the least that any of them has.
    `version()` must give the same on each of them as here.
    """

    remote = True

    def __init__(self, scheduler: Any, version: Callable[[], object], **options: Any) -> None:
        """The options are those of `Workers`."""
        super().__init__(**options)
        self.store, memory = Store(0, options.get("scratch")), options.get("memory")
        self._version = version
        self.client = _connect(scheduler)
        if self.client is not scheduler:
            weakref.finalize(self, self.client.close)
        self._await_workers()
        found = self.client.scheduler_info(n_workers=-1)["workers"].values()
        self.threads = sum(worker["nthreads"] for worker in found)
        limits = [
            (self.memory if memory else worker["memory_limit"] or self.memory) // worker["nthreads"]
            for worker in found
        ]
        self._task_memory = int(min(limits, default=self.memory)) // 4
        self.check_shared(self.store.folder(), "Name a folder or URL that they do with `scratch`.")

    @property
    def task_memory(self) -> int:
        return self._task_memory

    def expect_shards(self, characters: int) -> None:
        """The cluster's owner has chosen its threads."""

    def check_shared(self, folder: str, fix: str) -> None:
        """Refuse workers that cannot see a folder, or whose version is not ours."""
        probe = f"{folder}/{locations.DRAFT}{self.client.id}"
        locations.write_bytes(probe, [])
        try:
            answers = self.client.run(_inspect, probe, self._version, on_error="return")
        except (ImportError, RuntimeError) as error:
            raise InputError(f"Install multiword on the scheduler and workers: {error}") from error
        finally:
            locations.remove(probe)
        for worker, answer in answers.items():
            if isinstance(answer, OSError):  # it has just gone
                continue
            if isinstance(answer, Exception) or answer[0] != self._version():
                raise InputError(
                    f"The worker {worker} lacks this version of multiword or of its dependencies. "
                    "Install the same versions everywhere."
                )
            if not answer[1]:
                raise InputError(f"The cluster's workers do not share the folder {folder}. {fix}")

    def _await_workers(self) -> None:
        try:
            self.client.wait_for_workers(1, timeout=_WORKER_SECONDS)
        except TimeoutError:
            raise InputError(
                f"The cluster has had no worker for {_WORKER_SECONDS} seconds. "
                "Start one with 'dask worker ADDRESS'."
            ) from None

    def _results(
        self,
        function: Callable[..., T],
        items: Iterable[Any],
        shared: tuple[Any, ...],
        total: int | None,
    ) -> Iterator[T]:
        size = min(max((total or 0) // (8 * self.threads), 1), _MOST_ITEMS)
        rest, stage = iter(items), _Stage(self, _Sealed((function, shared)))
        while True:
            while len(stage.pending) <= 3 * self.threads and (chunk := list(islice(rest, size))):
                stage.submit(_Sealed(chunk))
            if not stage.pending:
                return
            results = stage.next_result()
            if isinstance(results, InputError):
                raise results
            self._adopt(results)
            yield from results

    def _adopt(self, result: Any) -> None:
        """Take charge of the files that a task wrote."""
        result = getattr(result, "table", result)  # a result may describe a table that it holds
        if isinstance(result, FileTable):
            self.store.own(result)
        elif isinstance(result, list | tuple):
            for part in result:
                self._adopt(part)


class _Stage:
    """The tasks under way for one function, whose shared values are sent once.

    Dask reruns a dead worker's tasks, but cannot make those values again if they die with it.
    """

    def __init__(self, cluster: Cluster, call: _Sealed) -> None:
        self._cluster, self._client, self._call = cluster, cluster.client, call
        self._sent: Any = None
        self.pending: deque[tuple[_Sealed, Any]] = deque()

    def submit(self, items: _Sealed) -> None:
        future = None
        try:
            if self._sent is None:
                self._sent = self._client.scatter(self._call, broadcast=True, hash=False)
            future = self._client.submit(_run, items, self._sent, pure=False)
        except (CancelledError, OSError, KeyError):  # a worker died as the values went out
            self._sent = None
        self.pending.append((items, future))

    def next_result(self) -> Any:
        from distributed import KilledWorker

        for _ in range(_ATTEMPTS):
            try:
                if (future := self.pending[0][1]) is not None:
                    result = self._wait(future)
                    self.pending.popleft()
                    return result
            except CancelledError:
                pass
            except KilledWorker as error:
                raise InputError(
                    "Workers keep dying, most likely for want of memory. Give them more, or give "
                    "a smaller `memory`."
                ) from error
            if self._client.status != "running":
                break
            self._cluster._await_workers()
            lost, self.pending, self._sent = self.pending, deque(), None
            for items, _ in lost:
                self.submit(items)
        raise InputError("The cluster was lost. Check the scheduler, and run the command again.")

    def _wait(self, future: Any) -> Any:
        while True:
            try:
                return future.result(timeout=_WORKER_SECONDS).content
            except TimeoutError:
                if future.status == "error":
                    raise
                self._cluster._await_workers()


def _connect(scheduler: Any) -> Any:
    try:
        from distributed import Client
    except ImportError:
        raise InputError(f"`scheduler` needs Dask. {install_hint('dask')}") from None
    if isinstance(scheduler, Client):
        return scheduler
    if not isinstance(scheduler, str) or not scheduler:
        raise InputError("`scheduler` takes an address, such as tcp://host:8786, or a Client.")
    try:
        return Client(scheduler, timeout=_CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise InputError(
            f"Cannot reach a Dask scheduler at {scheduler} ({error}). Check the address, or start "
            "one with 'dask scheduler'."
        ) from error

"""Calling a function in a helper process: for work that holds the interpreter lock, or may crash.

A helper is a new interpreter that imports only what it is asked to run. `multiprocessing` would
fork, which Polars does not survive, or run the user's script again, which needs a main guard.
"""

import atexit
import os
import pickle
import signal
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from pathlib import Path
from queue import LifoQueue
from threading import Semaphore, Timer
from typing import Any, TypeVar

from multiword.tuning import tune_process

T = TypeVar("T")
_IDLE_SECONDS = 10
_START = f"import sys; sys.path[:] = sys.argv[2:]; from {__name__} import serve; serve(sys.argv[1])"


class Crashed(Exception):
    """The helper died during the call."""


class _Helper:
    def __init__(self, module: str = __name__) -> None:
        """It imports `module` while it waits for its first call."""
        self.process: Any = subprocess.Popen(
            [sys.executable, "-c", _START, module, *map(str, sys.path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        for pipe in self.process.stdin, self.process.stdout:
            _widen(pipe)
        self.parent = os.getpid()
        self.retiring = Timer(_IDLE_SECONDS, self.retire)

    def call(self, function: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
        self.retiring.cancel()
        try:
            pickle.dump((function, arguments), self.process.stdin, pickle.HIGHEST_PROTOCOL)
            self.process.stdin.flush()
            answer = pickle.load(self.process.stdout)
        except BaseException:
            self._stop()
            raise
        self.rest()
        return answer

    def rest(self) -> None:
        self.retiring = Timer(_IDLE_SECONDS, self.retire)
        self.retiring.daemon = True
        self.retiring.start()
        _idle.append(self)

    def retire(self) -> None:
        with suppress(ValueError):  # it has just been given work
            _idle.remove(self)
            self._stop()

    def _stop(self) -> None:
        self.process.kill()
        with suppress(OSError), self.process:  # closes its pipes, and waits
            pass


def _widen(pipe: Any) -> None:
    """A thread waits for the interpreter lock after each pipeful, so let that be large."""
    if sys.platform == "linux":
        import fcntl

        with suppress(OSError):  # the system has a lower limit
            fcntl.fcntl(pipe, fcntl.F_SETPIPE_SZ, 1 << 20)


_idle: list[_Helper] = []


@atexit.register
def stop_idle() -> None:
    for helper in list(_idle):
        if helper.parent == os.getpid():
            helper.retire()


class Helpers:
    """Up to `size` calls at a time. A helper ends when it has been idle, or this process ends."""

    def __init__(self, size: int = 1) -> None:
        self.size = size
        self._free = Semaphore(size)
        # For `share`: whether each free place is in this process. That one is taken first.
        self._places: LifoQueue[bool] = LifoQueue()
        for place in range(size):
            self._places.put(place == size - 1)

    @contextmanager
    def place(self) -> Iterator[bool]:
        """Hold one of the `size` places for work, and say whether it is this process."""
        here = self._places.get()
        try:
            yield here
        finally:
            self._places.put(here)

    def share(self, function: Callable[..., T], *arguments: Any) -> T:
        """Like `call`, but one thread at a time does its work in this process."""
        with self.place() as here:
            if not here:
                with suppress(Crashed):  # stopped for want of memory, most likely
                    return self.call(function, *arguments)
            return function(*arguments)

    def call(self, function: Callable[..., T], *arguments: Any) -> T:
        """The result of a module-level function, or its exception, or `Crashed`."""
        if _is_embedded():
            return function(*arguments)
        with self._free:
            try:
                result, error = _take_helper().call(function, arguments)
            except (EOFError, OSError, pickle.UnpicklingError):
                raise Crashed from None
        if error is not None:
            raise error
        return result  # type: ignore[no-any-return]


def start_ahead(module: str, helpers: int) -> None:
    """Have helpers import a module while the first calls to it are prepared."""
    with suppress(OSError):  # a call will try again
        for _ in range(0 if _is_embedded() else helpers - len(_idle)):
            _Helper(module).rest()


def _is_embedded() -> bool:
    """Whether Python is inside a program that must not be run again."""
    return not Path(sys.executable or "").name.lower().startswith("python")


def _take_helper() -> _Helper:
    with suppress(IndexError):
        while True:
            helper = _idle.pop()
            if helper.parent == os.getpid() and helper.process.poll() is None:
                return helper
    return _Helper()


def serve(module: str) -> None:
    tune_process()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent decides what Ctrl-C stops
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # what a library prints must not mix with them
    import_module(module)
    while True:  # until the parent closes the pipe
        function, arguments = pickle.load(sys.stdin.buffer)
        answer: tuple[Any, Exception | None]
        try:
            answer = function(*arguments), None
        except Exception as error:
            answer = None, error
        pickle.dump(answer, answers, pickle.HIGHEST_PROTOCOL)
        answers.flush()

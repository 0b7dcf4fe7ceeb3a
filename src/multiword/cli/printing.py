"""Messages and progress, on standard error."""

import atexit
import logging
import re
import sys
import time
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from multiword.messages import LOG
from multiword.options.input import Progress

_ARGUMENT = re.compile(r"""`([a-z_]+)(?:=True|=["']?([^`"']*)["']?)?`""")
_PATIENCE = 1.0
"""Seconds before a progress bar appears."""


class _Bar:
    """One bar on standard error, which names the current stage."""

    def __init__(self) -> None:
        self._started = time.monotonic()
        self._bar: Any = None
        self._stage = ""

    def __call__(self, stage: str, done: int, total: int | None) -> None:
        if self._bar is None:
            if time.monotonic() - self._started < _PATIENCE:
                return
            from rich import console, progress

            self._bar = progress.Progress(
                console=console.Console(stderr=True), transient=True, redirect_stdout=False
            )
            self._bar.start()
            self._stage = ""
            atexit.register(self.clear)
        if stage != self._stage:
            for task in self._bar.task_ids:
                self._bar.remove_task(task)
            self._stage, self._task = stage, self._bar.add_task(stage, total=total)
        self._bar.update(self._task, completed=done, total=total)

    def clear(self) -> None:
        if self._bar is not None:
            self._bar.stop()
            self._bar = None


BAR = _Bar()


def progress() -> Progress | None:
    return BAR if sys.stderr.isatty() else None


def with_flags(message: str) -> str:
    """Write the Python arguments that a message names as flags: `top=5` as --top 5."""
    return _ARGUMENT.sub(lambda m: f"--{m[1].replace('_', '-')} {m[2] or ''}".rstrip(), message)


def printable(text: str) -> str:
    """Text in which nothing can act as an escape sequence."""
    return "".join(c if c.isprintable() or c in "\n\u3000" else "?" for c in text)


def tell(message: str) -> None:
    BAR.clear()
    print(printable(with_flags(message)), file=sys.stderr)


@contextmanager
def telling_notes() -> Iterator[None]:
    """Print the library's warnings, and what it logs, as plain messages."""

    class Teller(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            tell(record.getMessage())

    LOG.setLevel(logging.INFO)
    LOG.addHandler(teller := Teller())
    with warnings.catch_warnings():
        warnings.simplefilter("default", UserWarning)
        warnings.showwarning = lambda message, *_, **__: tell(str(message))
        try:
            yield
        finally:
            LOG.removeHandler(teller)
            LOG.setLevel(logging.NOTSET)

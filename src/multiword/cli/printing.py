"""Results to a file, a pipe or the terminal; messages and progress to standard error."""

import atexit
import logging
import sys
import time
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from multiword import export
from multiword.cli.parsing import Option
from multiword.errors import LOG, InputError
from multiword.files import StrPath, check_output

if TYPE_CHECKING:
    import polars as pl

    from multiword.corpus.workers import Progress

SHORT_TABLE = 25
"""Rows shown in a terminal."""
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
            from rich.console import Console
            from rich.progress import Progress

            self._bar = Progress(
                console=Console(stderr=True), transient=True, redirect_stdout=False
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


_BAR = _Bar()


def progress() -> "Progress | None":
    return _BAR if sys.stderr.isatty() else None


def tell(message: str) -> None:
    """Print a message, in which no file name or text can act as an escape sequence."""
    _BAR.clear()
    print(
        "".join(c if c.isprintable() or c in "\n\u3000" else "?" for c in message), file=sys.stderr
    )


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


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


@dataclass(frozen=True)
class Output:
    output: Annotated[
        Path | None,
        Option("File to write; its suffix picks the format.", "OUT", "-o"),
    ] = None
    format: Annotated[str | None, Option(f"One of: {', '.join(export.FORMATS)}.", "NAME")] = None

    @property
    def _path(self) -> Path | None:
        return None if str(self.output) == "-" else self.output

    @property
    def to_terminal(self) -> bool:
        return self._path is None and self.format is None and sys.stdout.isatty()

    def check(self, inputs: Iterable[StrPath], terms: bool = True) -> None:
        """Find what is wrong with the options before any long work."""
        chosen = export.find_format(self._path, self.format, terms=terms)
        if self._path is not None:
            check_output(self._path, inputs)
        elif chosen.binary and sys.stdout.isatty():
            raise InputError(f"{chosen.name} cannot be shown in a terminal. Name a file with -o.")

    def write(
        self,
        table: "pl.DataFrame | pl.LazyFrame",
        inputs: Iterable[StrPath],
        rows: int | None = SHORT_TABLE,
        review: "export.Review | None" = None,
    ) -> None:
        """`rows` limits only what a terminal shows."""
        _BAR.clear()
        if self.to_terminal:
            from multiword.export.terminal import show

            show(table, rows=rows)
        elif self._path is None:
            for note in export.write(table, sys.stdout.buffer, self.format, review):
                tell(note)
        else:
            for note in export.save(table, self._path, self.format, inputs=inputs, review=review):
                tell(note)

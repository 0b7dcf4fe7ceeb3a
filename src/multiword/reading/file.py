"""A source, and the open file that a format's reader gets."""

import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, NamedTuple

from multiword.errors import InputError
from multiword.options.input import ReadOptions
from multiword.reading import limits
from multiword.reading.document import Origin
from multiword.reading.log import ReadLog, Refused
from multiword.runtime.locations import filesystem_of, is_url
from multiword.runtime.processes import Helpers

STDIN = "-"
_CLUTTER = frozenset({"__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini", "_SUCCESS"})


class LineRange(NamedTuple):
    """Whole lines of a big file: bytes `start` to `end`, of which the first is line `line`."""

    start: int
    end: int
    line: int
    encoding: str


class Source(NamedTuple):
    """A file, standard input, a URL, or some lines of a big file."""

    location: str
    """An absolute path, a URL or `-`."""
    name: str
    size: int
    """In bytes; 0 for a pipe."""
    among: int = 1
    """How many files the whole input has; 1 if the others are all our own outputs."""
    part: LineRange | None = None
    origin: Origin = Origin()
    """For its documents to carry."""


@dataclass
class File:
    """Readers raise `InputError` with the cause and the fix; their caller adds the name."""

    name: str
    stream: IO[bytes]
    """Seekable."""
    options: ReadOptions
    log: ReadLog
    alone: bool
    """Whether this is the only input, in which case a fault is an error."""
    part: LineRange | None = None
    depth: int = 0
    """How many archives lie around it."""
    allowance: limits.Allowance | None = None
    """What the outermost of them may still expand to."""
    hidden_sheets: bool = False
    """Whether those are read too."""
    helpers: Helpers = field(default_factory=Helpers)
    encoding: str | None = None
    """Once it is known."""
    origin: Origin = field(default_factory=Origin)

    def size(self) -> int:
        position = self.stream.tell()
        size = self.stream.seek(0, os.SEEK_END)
        self.stream.seek(position)
        return size

    def head(self, size: int) -> bytes:
        self.stream.seek(0)
        return self.stream.read(size)

    def whole(self) -> bytes:
        limits.check_size(self.size())
        return self.head(-1)

    def skip(self, name: str, reason: str, *, whole: bool = False) -> None:
        """Leave out this file or a line of it, unless that must be an error."""
        self.log.skip(name, reason, fatal=self.alone or self.options.strict, whole=whole)

    def note(self, name: str, reason: str) -> None:
        """Leave out a piece that has no text, which is an error only when strict."""
        self.log.skip(name, reason, fatal=self.options.strict)


def is_hidden(name: str) -> bool:
    """Hidden files, Office's lock files and what file managers and S3 clients leave behind."""
    return name.startswith((".", "~$")) or name in _CLUTTER or name.endswith("_$folder$")


@contextmanager
def opened(source: Source, options: ReadOptions, log: ReadLog | None = None) -> Iterator[File]:
    """A pipe goes through a temporary file, so that readers can seek."""
    with ExitStack() as stack:
        stream: IO[bytes]
        if source.location == STDIN:
            if sys.stdin is None:
                raise InputError("It is closed. Pipe text in, or name a file.")
            stream = sys.stdin.buffer
        elif is_url(source.location):
            filesystem, path = filesystem_of(source.location)
            stream = stack.enter_context(filesystem.open(path, "rb"))
        else:
            stream = stack.enter_context(Path(source.location).open("rb", buffering=1 << 18))
        if not source.size:
            pipe, stream = stream, stack.enter_context(TemporaryFile())
            shutil.copyfileobj(pipe, stream)
        log, alone = log or ReadLog(), source.among == 1
        yield File(source.name, stream, options, log, alone, source.part, origin=source.origin)


def explain(error: InputError | OSError) -> str:
    """The cause and the fix. A `Refused` is past explaining, and is raised again."""
    if isinstance(error, Refused):
        raise error
    if isinstance(error, InputError):
        return str(error)
    return f"{error.strerror or error}. Check that it exists and that you may read it."


@contextmanager
def parsing(kind: str, *faults: type[BaseException]) -> Iterator[None]:
    """Turn a library's complaints about a file into a message."""
    try:
        yield
    except InputError:
        raise
    except faults as error:
        detail = str(error).partition("\n")[0].rstrip(".")[:200]
        detail = "".join(filter(str.isprintable, detail))
        raise InputError(
            f"It is damaged or is not {kind} ({detail}). Save or download it again."
        ) from error

"""An open file, as a format's reader gets it."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import IO, NamedTuple

from multiword.errors import InputError
from multiword.options.input import ReadOptions
from multiword.reading import limits
from multiword.reading.document import Document
from multiword.reading.log import ReadLog, Skipped


class Part(NamedTuple):
    """Whole lines of a big file: bytes `start` to `end`, of which the first is line `line`."""

    start: int
    end: int
    line: int
    encoding: str


class Refused(InputError):
    """A fault whose message already names its file, and which ends the run."""


@dataclass
class File:
    """Readers raise `InputError` with the cause and the fix; their caller adds the name."""

    name: str
    stream: IO[bytes]
    """Seekable."""
    options: ReadOptions = field(default_factory=ReadOptions)
    log: ReadLog = field(default_factory=ReadLog)
    alone: bool = True
    """Whether this is the only input, in which case a fault is an error."""
    part: Part | None = None
    depth: int = 0
    """How many archives lie around it."""
    allowance: limits.Allowance | None = None
    """What the outermost of them may still expand to."""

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

    def skip(self, name: str, reason: str) -> None:
        """Leave out this file or a line of it, unless that must be an error."""
        skip(name, reason, self.log, fatal=self.alone or self.options.strict)

    def note(self, name: str, reason: str) -> None:
        """Leave out a piece that has no text, which is an error only when strict."""
        skip(name, reason, self.log, fatal=self.options.strict)


Reader = Callable[[File], Iterator[Document]]


def skip(name: str, reason: str, log: ReadLog, *, fatal: bool) -> None:
    if fatal:
        raise Refused(f"Cannot read {name}: {reason}") from None
    log.skipped.append(Skipped(name, reason))


def explain(error: InputError | OSError) -> str:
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

"""Reading sources, and deciding which faults end the run."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from itertools import islice
from pathlib import Path
from typing import IO

from multiword.errors import InputError
from multiword.options import StrPath
from multiword.options.input import ReadOptions
from multiword.reading import own, plain
from multiword.reading.document import Document
from multiword.reading.file import File, Refused, explain, skip
from multiword.reading.formats import is_own_file, read_file
from multiword.reading.log import ReadLog
from multiword.reading.sources import STDIN, Source
from multiword.runtime.locations import is_url

_SMALL = 1 << 20
_JSON_LINES = (".jsonl", ".ndjson")
_READ_BYTES = os.O_RDONLY | getattr(os, "O_BINARY", 0)


def read_sources(
    sources: Iterable[Source], options: ReadOptions | None = None, log: ReadLog | None = None
) -> Iterator[Document]:
    """Yield the documents of `sources` in order, holding little more than one at a time.

    A file that cannot be read is an error if it is the only input or `options.strict` is set;
    otherwise it goes into `log.skipped`. A caller that shares the sources out among workers
    calls `check_something_read` on the merged log.
    """
    options = options or ReadOptions()
    log = ReadLog() if log is None else log
    usual = options.encoding is None and not options.lines
    documents = unread = 0
    whole = True
    for position, source in enumerate(sources):
        location, name, size, among, part = source
        unread = among - position - 1
        whole = whole and part is None
        local = location != STDIN and not is_url(location)
        # An empty table in JSON Lines has no bytes to be known by, and none to lose.
        kept = local and not (part and part.start) and (size or not name.endswith(_JSON_LINES))
        if kept:
            log.files.append(Path(location))
        if usual and local and 0 < size < _SMALL and name.endswith(".txt"):
            text = _small_text(location, size)
            if text is not None:
                documents += 1
                yield Document(name, text)
                continue
        passed = len(log.own)
        for document in _read(source, options, log):
            documents += 1
            yield document
        if kept and log.own[passed:] == [name]:  # it may be written again
            log.files.pop()
    if whole and unread <= 0:
        check_something_read(documents, log)


def check_something_read(documents: int, log: ReadLog) -> None:
    """Refuse a run that has skipped files and found no document."""
    if log.skipped and not documents:
        shown = [f"{name}: {reason}" for name, reason in log.skipped[:5]]
        if len(log.skipped) > len(shown):
            shown.append(f"And {len(log.skipped) - len(shown):,} more.")
        raise InputError("\n  ".join(["None of the input could be read.", *shown]))
    if log.own and not documents:
        raise InputError(
            f"There are no documents here, only what multiword wrote, such as {log.own[0]}. "
            "Name the documents themselves."
        )


def count_inputs(sources: list[Source], options: ReadOptions | None = None) -> list[Source]:
    """Set each source's `among`. Our own outputs do not keep a file from being the only input.

    Where there is nothing else, each of them counts as named alone.
    """
    files = {source.location: source for source in sources}
    others = (one for one in files if len(files) == 1 or not _is_own(files[one], options))
    first = list(islice(others, 2))
    alone = () if len(first) > 1 else first or files
    return [one._replace(among=1 if one.location in alone else len(files)) for one in sources]


def is_own_output(path: StrPath) -> bool:
    """Whether this is a local file that multiword wrote, and would pass over among its inputs."""
    file = Path(path).absolute()
    return file.is_file() and _is_own(Source(str(file), file.name, file.stat().st_size), None)


def _is_own(source: Source, options: ReadOptions | None) -> bool:
    with suppress(InputError, OSError):
        if source.size:  # a pipe can be read only once
            with opened(source) as stream:
                return is_own_file(File(source.name, stream, options or ReadOptions()))
    return False


def _small_text(path: str, size: int) -> str | None:
    """The commonest file, plain UTF-8, in three system calls. None for any other."""
    try:
        descriptor = os.open(path, _READ_BYTES)
        try:
            data = os.read(descriptor, size + 1)
        finally:
            os.close(descriptor)
        text = data.decode()
    except (OSError, UnicodeDecodeError):
        return None
    is_prose = plain.is_surely_prose(text) and not own.HEADER.match(text)
    return text if len(data) == size and is_prose else None


def _read(source: Source, options: ReadOptions, log: ReadLog) -> Iterator[Document]:
    alone = source.among == 1
    try:
        with opened(source) as stream:
            yield from read_file(File(source.name, stream, options, log, alone, source.part))
    except Refused:
        raise
    except (InputError, OSError) as error:
        skip(source.name, explain(error), log, fatal=alone or options.strict)


@contextmanager
def opened(source: Source) -> Iterator[IO[bytes]]:
    """Open a source as a seekable stream. A pipe goes through a temporary file."""
    with ExitStack() as stack:
        stream: IO[bytes]
        if source.location == STDIN:
            if sys.stdin is None:
                raise InputError("It is closed. Pipe text in, or name a file.")
            stream = sys.stdin.buffer
        elif is_url(source.location):
            from multiword.reading.remote import open_url

            stream = stack.enter_context(open_url(source.location))
        else:
            stream = stack.enter_context(Path(source.location).open("rb", buffering=1 << 18))
        if not source.size:
            import shutil
            import tempfile

            pipe, stream = stream, stack.enter_context(tempfile.TemporaryFile())
            shutil.copyfileobj(pipe, stream)
        yield stream

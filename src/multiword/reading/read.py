"""Reading sources, and deciding which faults end the run."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from multiword.errors import InputError
from multiword.options.input import ReadOptions
from multiword.reading import own
from multiword.reading.document import Document
from multiword.reading.file import STDIN, File, Source, explain, opened
from multiword.reading.formats import format_of, is_asset, is_own_file, plain
from multiword.reading.formats.fragments import as_shown
from multiword.reading.log import ReadLog
from multiword.runtime.locations import is_url
from multiword.runtime.processes import Helpers

_SMALL = 1 << 20
_JSON_LINES = (".jsonl", ".ndjson")
_READ_BYTES = os.O_RDONLY | getattr(os, "O_BINARY", 0)


def read_sources(
    sources: Iterable[Source],
    options: ReadOptions | None = None,
    log: ReadLog | None = None,
    helpers: Helpers | None = None,
) -> Iterator[Document]:
    """Yield the documents of `sources` in order, holding little more than one at a time.

    A file that cannot be read is an error if it is the only input or `options.strict` is set;
    otherwise it goes into `log.skipped`. After the last source, call `check_something_read`.
    """
    options = options or ReadOptions()
    log = ReadLog() if log is None else log
    usual = options.encoding is None and not options.lines
    for source in sources:
        location, name, size, among, part, origin = source
        local = location != STDIN and not is_url(location)
        # An empty table in JSON Lines has no bytes to be known by, and none to lose.
        kept = local and not (part and part.start) and (size or not name.endswith(_JSON_LINES))
        if kept:
            log.files.append(Path(location))
        if usual and local and 0 < size < _SMALL and name.endswith(".txt"):
            text = _small_text(location, size)
            if text is not None:
                yield Document(name, text, origin=origin)
                continue
        passed = len(log.own)
        try:
            with opened(source, options, log) as file:
                file.helpers = helpers or file.helpers
                yield from _read(file)
        except (InputError, OSError) as error:
            log.skip(name, explain(error), fatal=among == 1 or options.strict, whole=True)
        if kept and log.own[passed:] == [name]:  # it may be written again
            log.files.pop()


def check_something_read(documents: int, log: ReadLog) -> None:
    """Refuse a run that has skipped files and found no document."""
    if log.skipped and not documents:
        shown = [f"{name}: {reason}" for name, reason in log.skipped[:5]]
        if len(log.skipped) > len(shown):
            shown.append(f"And {len(log.skipped) - len(shown):,} more.")
        raise InputError("\n  ".join(["None of the input could be read.", *shown]))
    if log.assets and not documents:
        raise InputError(
            f"There are no documents here, only files such as {log.assets[0]}. "
            "Scanned pages need OCR first."
        )
    if log.own and not documents:
        raise InputError(
            f"There are no documents here, only what multiword wrote, such as {log.own[0]}. "
            "Name the documents themselves."
        )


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


def _read(file: File) -> Iterator[Document]:
    """Read a file in any format, or report it. Only whole documents are ever yielded."""
    documents = 0
    try:
        if not (file.alone and file.options.text_column) and is_own_file(file):
            if file.alone:
                raise InputError(
                    "It is a file that multiword wrote, and no document. "
                    "To read it all the same, give `text_column`."
                )
            if not (file.part and file.part.start):
                file.log.own.append(file.name)
            return
        if is_asset(file) and not file.alone:
            file.log.assets.append(file.name)
            return
        format = format_of(file)
        for found in format.read(file):
            if isinstance(found, File):
                yield from _read(found)
                continue
            documents += 1
            if format.tabular and ("<" in found.text or "&" in found.text):
                text = as_shown(found.text)
                found = found if text is found.text else found._replace(text=text)
            yield found if found.origin is file.origin else Document(*found[:-1], file.origin)
    except (InputError, OSError) as error:
        kept = documents and not (file.alone or file.options.strict)
        note = f" The {documents:,} documents before the fault were read." if kept else ""
        file.skip(file.name, explain(error) + note, whole=not documents)

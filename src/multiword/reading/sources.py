"""From what the user names to the pieces that can each be read alone."""

import glob
import os
import stat
from collections.abc import Iterable
from contextlib import suppress
from itertools import islice
from operator import attrgetter
from pathlib import Path

from multiword.errors import InputError
from multiword.options import StrPath
from multiword.options.input import ReadOptions
from multiword.reading.decoding import encoding_of, without_surrogates
from multiword.reading.file import STDIN, File, LineRange, Source, is_hidden, opened
from multiword.reading.formats import format_of, is_own_file, jsonl, plain
from multiword.reading.remote import list_url
from multiword.runtime.locations import is_url

PART_BYTES = 1 << 25


def find_sources(
    inputs: StrPath | Iterable[StrPath], options: ReadOptions | None = None
) -> list[Source]:
    """List what there is to read: inputs in the order given, a folder's files by name.

    A file that is reached twice is listed once.
    """
    given = [inputs] if isinstance(inputs, str | os.PathLike) else inputs
    locations = list(dict.fromkeys(found for one in given for found in _expand(os.fspath(one))))
    if not locations:
        raise InputError("No input. Name files or folders, or - for standard input.")
    base = _common_folder([one for one in locations if one != STDIN and not is_url(one)])
    seen: set[object] = set()
    files: list[Source] = []
    for location in locations:
        if location == STDIN:
            files.append(Source(STDIN, "stdin", 0))
        elif is_url(location):
            for found in list_url(location):
                if found.location not in seen and not any(map(is_hidden, found.name.split("/"))):
                    seen.add(found.location)
                    files.append(found)
        else:
            name = Path(location).relative_to(base or Path(location).anchor).as_posix()
            _collect(location, name, seen, files)
    if not files:
        folders = ", ".join(locations)
        raise InputError(f"There are no files to read in {folders}. Name a folder of documents.")
    options = options or ReadOptions()
    return count_inputs([part for file in files for part in _split(file, options)], options)


def count_inputs(sources: list[Source], options: ReadOptions | None = None) -> list[Source]:
    """Set each source's `among`. Our own outputs do not keep a file from being the only input.

    Where there is nothing else, each of them counts as named alone.
    """
    files = {source.location: source for source in sources}
    others = (one for one in files if len(files) == 1 or not _is_own(files[one], options))
    first = list(islice(others, 2))
    alone = () if len(first) > 1 else first or files
    return [one._replace(among=1 if one.location in alone else len(files)) for one in sources]


def _is_own(source: Source, options: ReadOptions | None) -> bool:
    if source.size:  # a pipe can be read only once
        with suppress(InputError, OSError), opened(source, options or ReadOptions()) as file:
            return is_own_file(file)
    return False


def _expand(given: str) -> list[str]:
    if given == STDIN or is_url(given):
        return [given]
    path = os.path.expanduser(given)  # noqa: PTH111
    # Windows shells and Python callers leave wildcards to the program.
    found = [path] if os.path.exists(path) else sorted(glob.glob(path, recursive=True))  # noqa: PTH110, PTH207
    if not found:
        shown = given if len(given) < 200 else f"{given[:60]}…"
        raise InputError(f"There is no file or folder '{shown}'. Check the path.")
    # Only ".." needs resolving; otherwise a link keeps the name that the user knows it by.
    return [str(p.resolve() if ".." in p.parts else p.absolute()) for p in map(Path, found)]


def _common_folder(paths: list[str]) -> str:
    """Names start below this folder, so they tell inputs apart without being absolute."""
    try:
        return os.path.commonpath({str(Path(path).parent) for path in paths})
    except ValueError:  # none, or on different drives
        return ""


def _collect(path: str, name: str, seen: set[object], files: list[Source]) -> None:
    # A stack of plain strings: with many small files, pathlib would cost more than reading.
    stack = [(path, name)]
    while stack:
        location, name = stack.pop()
        try:
            status = os.stat(location)  # noqa: PTH116
            identity = (status.st_dev, status.st_ino) if status.st_ino else location
            if identity in seen:
                continue
            seen.add(identity)
            if stat.S_ISREG(status.st_mode):
                files.append(Source(location, without_surrogates(name), status.st_size))
            elif stat.S_ISDIR(status.st_mode):
                with os.scandir(location) as listing:
                    entries = sorted(listing, key=attrgetter("name"), reverse=True)
                stack += [(e.path, f"{name}/{e.name}") for e in entries if not is_hidden(e.name)]
            elif location == path:  # a pipe is read only when it is named
                files.append(Source(location, without_surrogates(name), 0))
        except OSError:  # reading it will fail too, and say why
            files.append(Source(location, without_surrogates(name), 0))


def _split(source: Source, options: ReadOptions) -> list[Source]:
    """Cut at line ends, counting lines so that a document's name is the same in any part."""
    parts = []
    if source.size >= 2 * PART_BYTES:
        # A faulty file is left whole, and so is reported once when it is read.
        with suppress(InputError, OSError, UnicodeError), opened(source, options) as file:
            parts = _line_ranges(file, PART_BYTES)
    return [source._replace(size=part.end - part.start, part=part) for part in parts] or [source]


def _line_ranges(file: File, size: int) -> list[LineRange]:
    reader = format_of(file).read
    is_json = reader is jsonl.read and jsonl.has_a_record_a_line(file)
    if not (is_json or (reader is plain.read and file.options.lines)):
        return []
    encoding = encoding_of(file)
    if encoding.startswith(("utf-16", "utf-32")):  # the byte of LF occurs inside characters
        return []
    if is_json:
        jsonl.columns_of(file)
    parts = []
    start, line = file.stream.seek(0), 1
    while block := file.stream.read(size) + file.stream.readline(size):
        if not block.endswith(b"\n") and start + len(block) < file.size():
            return []
        parts.append(LineRange(start, start + len(block), line, encoding))
        start += len(block)
        line += block.count(b"\n")
        if not is_json:
            if b"\r" in block:
                line += block.count(b"\r") - block.count(b"\r\n")
            if file.options.encoding is None:
                block.decode(encoding)  # a broken byte stops the whole file, not one part
    return parts

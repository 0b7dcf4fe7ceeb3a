"""From what the user names to the pieces that can each be read alone."""

import glob
import os
import stat
from collections.abc import Iterable, Iterator
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

from multiword.errors import InputError
from multiword.options import StrPath
from multiword.options.input import ReadOptions
from multiword.reading.decoding import without_surrogates
from multiword.reading.file import Part
from multiword.runtime.locations import is_url

STDIN = "-"
PART_BYTES = 1 << 25
_CLUTTER = frozenset({"__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini", "_SUCCESS"})


class Source(NamedTuple):
    """A file, standard input, a URL, or some lines of a big file."""

    location: str
    """An absolute path, a URL or `-`."""
    name: str
    size: int
    """In bytes; 0 for a pipe."""
    among: int = 1
    """How many files the whole input has; 1 if the others are all our own outputs."""
    part: Part | None = None


_Found = tuple[str, str, int]


def is_hidden(name: str) -> bool:
    """Hidden files, Office's lock files and what file managers and S3 clients leave behind."""
    return name.startswith((".", "~$")) or name in _CLUTTER or name.endswith("_$folder$")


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
    files: list[_Found] = []
    for location in locations:
        if location == STDIN:
            files.append((STDIN, "stdin", 0))
        elif is_url(location):
            files += _remote(location, seen)
        else:
            name = Path(location).relative_to(base or Path(location).anchor).as_posix()
            _collect(location, name, seen, files)
    if not files:
        folders = ", ".join(locations)
        raise InputError(f"There are no files to read in {folders}. Name a folder of documents.")
    sources = []
    for location, name, size in files:
        source = Source(location, without_surrogates(name), size)
        if size < 2 * PART_BYTES:
            sources.append(source)
        else:
            from multiword.reading.parts import split

            sources += split(source, options or ReadOptions(), PART_BYTES)
    from multiword.reading.read import count_inputs

    return count_inputs(sources, options)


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


def _collect(path: str, name: str, seen: set[object], files: list[_Found]) -> None:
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
                files.append((location, name, status.st_size))
            elif stat.S_ISDIR(status.st_mode):
                with os.scandir(location) as listing:
                    entries = sorted(listing, key=attrgetter("name"), reverse=True)
                stack += [(e.path, f"{name}/{e.name}") for e in entries if not is_hidden(e.name)]
            elif location == path:  # a pipe is read only when it is named
                files.append((location, name, 0))
        except OSError:  # reading it will fail too, and say why
            files.append((location, name, 0))


def _remote(url: str, seen: set[object]) -> Iterator[_Found]:
    from multiword.reading.remote import list_url

    for location, name, size in list_url(url):
        if location not in seen and not any(map(is_hidden, name.split("/"))):
            seen.add(location)
            yield location, name, size

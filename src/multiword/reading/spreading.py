"""Reading ahead in helper processes, since parsing a document holds the interpreter lock."""

from collections.abc import Iterable, Iterator, Sequence
from posixpath import splitext

from multiword.head_start import do_waiting
from multiword.options.input import ReadOptions
from multiword.reading.document import Document
from multiword.reading.file import Source
from multiword.reading.formats import FORMATS
from multiword.reading.log import ReadLog
from multiword.reading.read import read_sources
from multiword.runtime.locations import is_url
from multiword.runtime.processes import Helpers
from multiword.runtime.threads import in_threads

_SLOW = {suffix for one in FORMATS.values() if one.slow for suffix in one.suffixes}
_TASK_BYTES = 1 << 19
_WORTH_BYTES = 1 << 19
"""Less than this is read in about the time that a helper takes to start."""
Task = tuple[str, list[Source]]
"""Some sources, read "here" in their turn, in a "thread", or "shared" with the helpers."""


def read_ahead(
    sources: Sequence[Source], options: ReadOptions, log: ReadLog, helpers: Helpers
) -> Iterator[tuple[Source, Iterable[Document]]]:
    """Each source with its documents, just as `read_sources` gives and logs them."""
    tasks = _tasks(sources) if helpers.size > 1 else [("here", list(sources))]
    threads = 1 if all(way == "here" for way, _ in tasks) else helpers.size
    results = in_threads(threads, _run, tasks, options, helpers)
    for (way, some), (read, noted) in zip(tasks, results, strict=True):
        log.merge(noted)
        if way == "here":
            yield from ((one, read_sources([one], options, log, helpers)) for one in some)
        else:
            do_waiting()  # the next tasks are under way
            yield from zip(some, read, strict=True)


def _tasks(sources: Sequence[Source]) -> list[Task]:
    suffixes = [
        splitext(one.name)[1].lower() if one.size and not is_url(one.location) else ""
        for one in sources
    ]
    slow = sum(one.size for one, suffix in zip(sources, suffixes, strict=True) if suffix in _SLOW)
    # A PDF's reader hands its pages to helpers itself.
    ways = dict.fromkeys(_SLOW if slow > _WORTH_BYTES else (), "shared") | {".pdf": "thread"}
    tasks: list[Task] = []
    room = 0
    for source, suffix in zip(sources, suffixes, strict=True):
        way = ways.get(suffix, "here")
        if not tasks or way != tasks[-1][0] or (way != "here" and room <= 0):
            tasks.append((way, []))
            room = _TASK_BYTES
        tasks[-1][1].append(source)
        room -= source.size
    return tasks


def _run(
    task: Task, options: ReadOptions, helpers: Helpers
) -> tuple[list[list[Document]], ReadLog]:
    way, sources = task
    if way == "shared":
        return helpers.share(_read, sources, options)
    return _read(sources if way == "thread" else [], options, helpers)


def _read(
    sources: list[Source], options: ReadOptions, helpers: Helpers | None = None
) -> tuple[list[list[Document]], ReadLog]:
    log = ReadLog()
    return [list(read_sources([one], options, log, helpers)) for one in sources], log

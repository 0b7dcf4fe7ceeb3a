"""From files to shards: read here and passed to threads, or read by a cluster's workers."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import chain, groupby, islice
from pathlib import Path

from xxhash import xxh3_64_hexdigest

from multiword.corpus.building import Builder
from multiword.corpus.parts import Part, batches, gather
from multiword.corpus.stored import StoredShard
from multiword.errors import InputError
from multiword.head_start import SPLITTER, do_waiting, waiting
from multiword.options.input import ReadOptions
from multiword.reading.document import Document, Origin
from multiword.reading.file import STDIN, Source
from multiword.reading.log import ReadLog
from multiword.reading.sources import PART_BYTES
from multiword.reading.spreading import read_ahead
from multiword.runtime.locations import is_url
from multiword.runtime.processes import Helpers, start_ahead, stop_idle
from multiword.runtime.workers import Workers

_LARGE = 8 << 20
"""Bytes of input from which helpers split text too. Threads would wait for each other's Python."""
_HELPER_BYTES = 250 << 20
_TASKS = 64
"""A cluster reads small input in about this many pieces, and large input in `PART_BYTES`."""


def read_shards(
    sources: Sequence[Source], options: ReadOptions, log: ReadLog, build: Builder, workers: Workers
) -> list[StoredShard]:
    total = sum(source.size for source in sources)
    size, english = workers.shard_size(total), workers.shard_size(total, long_words=True)
    shards: list[StoredShard] = []
    for here, run in groupby(sources, lambda source: not workers.remote or _is_stream(source)):
        if here:
            helpers = Helpers(workers.threads)
            fit = (workers.threads - 1) * _HELPER_BYTES <= workers.memory // 4
            shared = workers.threads > 1 and fit and (total > _LARGE or bool(waiting))
            parts = batches(_documents(list(run), options, log, helpers), size, english)
            if shared:
                start_ahead(SPLITTER, min(workers.threads - 1, total // english))
                parts = _with_head_start(parts, helpers)
            sharing = replace(build, helpers=helpers if shared else None)
            shards += workers.map("Reading", sharing, parts)
            continue
        tasks = gather(run, lambda source: source.size, max(min(total // _TASKS, PART_BYTES), size))
        for built, noted in workers.map("Reading", _read, list(tasks), options, build, size):
            shards += built
            log.merge(noted)
    if total > _LARGE:
        stop_idle()  # their memory is needed for what follows
    return shards


def _with_head_start(parts: Iterator[list[Part]], helpers: Helpers) -> Iterator[list[Part]]:
    """Leave the first batches to the helpers, if this process has something else to do."""
    parts = chain(list(islice(parts, 1)), parts)  # while slow formats are read, it does that anyway
    if waiting:
        with helpers.place():
            yield from islice(parts, helpers.size)
            do_waiting()
    yield from parts


def _is_stream(source: Source) -> bool:
    """Standard input or a pipe: it can be read once, and only by this process."""
    if source.size or source.location == STDIN:
        return not source.size
    return Path(source.location).is_fifo() or Path(source.location).is_char_device()


def _documents(
    sources: list[Source], options: ReadOptions, log: ReadLog, helpers: Helpers
) -> Iterator[Document]:
    read = read_ahead(list(_with_origins(sources)), options, log, helpers)
    return chain.from_iterable(documents for _, documents in read)


def _with_origins(sources: list[Source]) -> Iterator[Source]:
    real_folder = lru_cache(maxsize=64)(os.path.realpath)
    for source in sources:
        location = source.location
        if os.path.islink(location):  # noqa: PTH114
            location = os.path.realpath(location)
        elif not is_url(location):
            folder, name = os.path.split(location)
            location = os.path.join(real_folder(folder), name)  # noqa: PTH118
        place = xxh3_64_hexdigest(os.fsencode(os.path.normcase(location)))
        yield source if _is_stream(source) else source._replace(origin=Origin(source.name, place))


def _read(
    sources: list[Source], options: ReadOptions, build: Builder, size: int
) -> tuple[list[StoredShard], ReadLog]:
    for source in sources:
        # Skipping it as unreadable would make the result depend on which worker was asked.
        if source.size and not is_url(source.location) and not Path(source.location).exists():
            raise InputError(
                f"A worker cannot see {source.location}. Put the input on storage that all the "
                "workers share, at the same path, or name it by URL."
            )
    log = ReadLog()
    return list(map(build, batches(_documents(sources, options, log, Helpers()), size))), log

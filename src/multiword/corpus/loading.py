"""From files to shards: read here and passed to threads, or read by a cluster's workers."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import compress, groupby
from pathlib import Path
from typing import NamedTuple

import numpy as np

from multiword.arrays import Array
from multiword.corpus.building import Builder, Origin, StoredShard
from multiword.corpus.parts import batches
from multiword.corpus.workers import Workers
from multiword.errors import InputError
from multiword.reading import Document, ReadLog, ReadOptions, Source, read_sources
from multiword.reading.sources import PART_BYTES, STDIN, is_url

_TASKS = 64
"""A cluster reads small input in about this many pieces, and large input in `PART_BYTES`."""


class Wanted(NamedTuple):
    """A source, and whether to take each of its documents; None takes all."""

    source: Source
    chosen: Array | None = None


def is_stream(source: Source) -> bool:
    """Standard input or a pipe: it can be read once, and only by this process."""
    return source.location == STDIN or (not source.size and _is_pipe(source.location))


def _is_pipe(location: str) -> bool:
    path = Path(location)
    return path.is_fifo() or path.is_char_device()


def origin_of(source: Source, documents: int) -> Origin:
    if is_stream(source):
        return Origin("", documents)
    return Origin(source.name, documents, source.location)


def read_shards(
    wanted: Sequence[Wanted], options: ReadOptions, log: ReadLog, build: Builder, workers: Workers
) -> tuple[list[StoredShard], list[int]]:
    """The shards of the sources, and how many documents each source gave."""
    total = sum(one.source.size for one in wanted)
    size = workers.shard_size(total)
    shards: list[StoredShard] = []
    counts: list[int] = []
    for here, run in groupby(wanted, lambda one: not workers.remote or is_stream(one.source)):
        if here:
            parts = batches(_documents(run, options, log, counts), size)
            shards += workers.map("Reading", build, parts)
            continue
        groups = list(_groups(run, max(min(total // _TASKS, PART_BYTES), size)))
        for built, found, noted in workers.map("Reading", _read, groups, options, build, size):
            shards += built
            counts += found.tolist()
            log.merge(noted)
    return shards, counts


def _documents(
    wanted: Iterable[Wanted], options: ReadOptions, log: ReadLog, counts: list[int]
) -> Iterator[Document]:
    """The chosen documents. Each source's number of them is appended to `counts`."""
    for source, chosen in wanted:
        documents, count = read_sources([source], options, log), 0
        if chosen is not None:
            documents = compress(documents, chosen.tolist())
        for document in documents:
            count += 1
            yield document
        counts.append(count)


def _groups(wanted: Iterable[Wanted], size: int) -> Iterator[list[Wanted]]:
    group, held = [], 0
    for one in wanted:
        group.append(one)
        held += one.source.size
        if held >= size:
            yield group
            group, held = [], 0
    if group:
        yield group


def _read(
    wanted: list[Wanted], options: ReadOptions, build: Builder, size: int
) -> tuple[list[StoredShard], Array, ReadLog]:
    for source, _ in wanted:
        # Skipping it as unreadable would make the result depend on which worker was asked.
        if source.size and not is_url(source.location) and not Path(source.location).exists():
            raise InputError(
                f"A worker cannot see {source.location}. Put the input on storage that all the "
                "workers share, at the same path, or name it by URL."
            )
    log = ReadLog()
    counts: list[int] = []
    shards = list(map(build, batches(_documents(wanted, options, log, counts), size)))
    return shards, np.array(counts), log

"""Visiting a corpus, or texts that are tokenised only as they are needed, shard by shard."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import chain, islice
from typing import Any, TypeVar

from multiword import reading
from multiword.api.corpus import Corpus
from multiword.corpus.building import StoredShard
from multiword.corpus.parts import Part, batches
from multiword.corpus.shard import Shard, tokenize_parts
from multiword.corpus.workers import Workers

T = TypeVar("T")


def map_shards(
    stage: str,
    function: Callable[[Shard, Any], T],
    source: Corpus | Iterable[str],
    dictionary: tuple[str, ...],
    shared: Any,
    workers: Workers | None = None,
) -> Iterator[T]:
    """`function(shard, shared)` for each shard, in order. No shard made here is kept."""
    if isinstance(source, Corpus):
        corpus = source.sharded
        return corpus.workers.map(stage, _on_stored, corpus.shards, function, shared)
    workers = workers or _usual_workers()
    rest = batches(reading.from_texts(source), workers.shard_characters)
    first = list(islice(rest, 2))
    # Told that there is only one batch, the workers start no threads.
    parts = first if len(first) < 2 else chain(first, rest)
    return workers.map(stage, _on_parts, parts, dictionary, function, shared)


@cache
def _usual_workers() -> Workers:
    """Shared, since they store nothing here and sizing up the machine would slow small batches."""
    return Workers()


def _on_stored(stored: StoredShard, function: Callable[[Shard, Any], T], shared: Any) -> T:
    return function(stored.open(), shared)


def _on_parts(
    parts: Sequence[Part],
    dictionary: tuple[str, ...],
    function: Callable[[Shard, Any], T],
    shared: Any,
) -> T:
    columns = tokenize_parts(parts, dictionary)
    return function(Shard(**columns, number=0, first_document=0), shared)

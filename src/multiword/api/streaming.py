"""Visiting a corpus, or texts that are tokenised only as they are needed, shard by shard."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain, islice
from typing import Any, TypeVar

from multiword.api.corpus import Corpus, Inputs, as_read, loader_for, tell_skipped
from multiword.api.lists import tokenizer_for
from multiword.corpus.parts import Part, batches
from multiword.corpus.shard import Shard
from multiword.corpus.stored import StoredShard
from multiword.index.inputs import Loader
from multiword.languages.tokenizer import Tokenizer
from multiword.options import with_options
from multiword.options.input import ReadOptions, Resources, Segmenting
from multiword.reading.document import Document
from multiword.reading.file import Source
from multiword.reading.log import ReadLog
from multiword.reading.objects import from_texts
from multiword.reading.read import check_something_read
from multiword.reading.spreading import read_ahead
from multiword.runtime.processes import Helpers
from multiword.runtime.workers import Workers

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class TextStream:
    """The documents of some files, which are read as they are needed and not kept."""

    sources: list[Source]
    tokenizer: Tokenizer
    loader: Loader

    @property
    def log(self) -> ReadLog:
        return self.loader.log

    def __iter__(self) -> Iterator[Document]:
        documents, helpers = 0, Helpers(self.loader.workers.threads)
        read = read_ahead(self.sources, self.loader.options, self.log, helpers)
        for document in chain.from_iterable(own for _, own in read):
            documents += 1
            yield document
        check_something_read(documents, self.log)
        tell_skipped(self.log)


Texts = Corpus | TextStream | Iterable[str]


@with_options
def stream_files(
    inputs: Inputs, *, words: Segmenting, how: ReadOptions, resources: Resources
) -> Corpus | TextStream:
    """Like `Corpus.from_files`, for one pass by `annotate`: the files' text is not kept."""
    loader, tokenizer = loader_for(words, how, resources), tokenizer_for(words.dictionary)
    pieces = loader.find(inputs)
    if len(pieces) == 1 and isinstance(pieces[0], list) and not how.where:
        return TextStream(pieces[0], tokenizer or Tokenizer(), loader)
    return as_read(loader.corpus(pieces, tokenizer), loader.log, words)


def tokenizer_of(texts: Texts) -> Tokenizer:
    if isinstance(texts, Corpus):
        return texts.sharded.tokenizer
    return texts.tokenizer if isinstance(texts, TextStream) else Tokenizer()


def map_shards(
    stage: str, function: Callable[[Shard, Any], T], texts: Texts, tokenizer: Tokenizer, shared: Any
) -> Iterator[T]:
    """`function(shard, shared)` for each shard, in order. No shard made here is kept."""
    if isinstance(texts, Corpus):
        return texts.sharded.workers.map(stage, _on_stored, texts.sharded.shards, function, shared)
    if isinstance(texts, TextStream):
        workers, documents = texts.loader.workers, iter(texts)
    else:
        workers, documents = _usual_workers(), from_texts(texts)
    rest = batches(documents, workers.shard_characters)
    first = list(islice(rest, 2))
    # Told that there is only one batch, the workers start no threads.
    parts = first if len(first) < 2 else chain(first, rest)
    return workers.map(stage, _on_parts, parts, tokenizer, function, shared)


@cache
def _usual_workers() -> Workers:
    """Shared, since they store nothing here and sizing up the machine would slow small batches."""
    return Workers()


def _on_stored(stored: StoredShard, function: Callable[[Shard, Any], T], shared: Any) -> T:
    return function(stored.open(), shared)


def _on_parts(
    parts: Sequence[Part], tokenizer: Tokenizer, function: Callable[[Shard, Any], T], shared: Any
) -> T:
    return function(Shard.of(parts, tokenizer), shared)

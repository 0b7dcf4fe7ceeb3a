"""From documents, or from some of another corpus's, to stored shards."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import compress

import numpy as np

from multiword.arrays import Array, Columns
from multiword.corpus.parts import Part, batches
from multiword.corpus.shard import columns_of_texts, source_columns, token_columns
from multiword.corpus.stored import ShardedCorpus, StoredShard
from multiword.languages.tokenizer import Tokenizer
from multiword.reading.document import Document
from multiword.runtime.processes import Helpers
from multiword.runtime.storage import Store
from multiword.runtime.workers import Workers


@dataclass(frozen=True, eq=False)
class Builder:
    """Makes a shard of some parts, and keeps it in a store."""

    tokenizer: Tokenizer
    store: Store
    helpers: Helpers | None = field(default=None, kw_only=True)
    """For input that is large enough to repay their start."""

    def tokens_of(self, parts: Sequence[Part]) -> Columns:
        if self.helpers and not any(part.document.words for part in parts):
            texts = [part.document.text for part in parts]  # far quicker to send than documents
            return self.helpers.share(columns_of_texts, texts, self.tokenizer)
        return token_columns(parts, self.tokenizer)

    def __call__(
        self, parts: Sequence[Part], ready: Mapping[str, Array] | None = None
    ) -> StoredShard:
        """`ready` has their columns, if this tokenizer has made them already."""
        columns = dict(ready or source_columns(parts) | self.tokens_of(parts))
        return StoredShard.of(self.store.keep(columns), columns)

    def holds(self, stored: StoredShard) -> bool:
        """Whether a shard may stay where it is."""
        return True


class TextKeeper(Builder):
    """Leaves the text unsplit, for documents that may turn out not to be needed."""

    def __call__(
        self, parts: Sequence[Part], ready: Mapping[str, Array] | None = None
    ) -> StoredShard:
        columns = source_columns(parts)
        return StoredShard.of(self.store.keep(columns), columns)


def build_corpus(
    documents: Iterable[Document], tokenizer: Tokenizer, workers: Workers
) -> ShardedCorpus:
    parts = batches(documents, workers.shard_characters)
    shards = workers.map("Reading", Builder(tokenizer, workers.store), parts)
    return ShardedCorpus.of(shards, tokenizer, workers)


def select(corpus: ShardedCorpus, build: Builder, chosen: Array | None = None) -> list[StoredShard]:
    """Shards of the `chosen` documents, or of all. One that is right already is not built again."""
    chosen = np.ones(corpus.documents, bool) if chosen is None else chosen
    same_words = corpus.tokenizer == build.tokenizer
    shards, work = {}, []
    for stored in corpus.shards:
        wanted = chosen[stored.first_document :][: stored.documents + stored.continues]
        if wanted.any():
            shards[stored.number] = stored
            right = same_words and stored.tokenized and wanted.all()
            if not (right and build.holds(stored)):
                work.append((stored, wanted, right))
    built = corpus.workers.map("Reading", _rebuild, work, build) if work else ()
    shards.update(zip((stored.number for stored, _, _ in work), built, strict=True))
    return list(shards.values())


def subset(corpus: ShardedCorpus, build: Builder, chosen: Array) -> ShardedCorpus:
    made = ShardedCorpus.of(select(corpus, build, chosen), build.tokenizer, corpus.workers)
    return replace(made, filtered=corpus.filtered or not chosen.all())


def _rebuild(item: tuple[StoredShard, Array, bool], build: Builder) -> StoredShard:
    stored, wanted, right = item
    shard = stored.open()
    kept = wanted.take(shard.part_document - shard.first_document)
    return build(list(compress(shard.parts(), kept)), shard.columns if right else None)

"""From documents to a corpus of stored shards."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from multiword.arrays import Array
from multiword.corpus.parts import Part, batches
from multiword.corpus.shard import Shard, tokenize_parts
from multiword.corpus.storage import Store, Table
from multiword.corpus.workers import Workers
from multiword.languages.recognition import Letters, count_letters
from multiword.reading.document import Document


@dataclass(frozen=True, eq=False)
class StoredShard:
    """A shard that can be opened, and what is known of it without doing so."""

    table: Table
    documents: int
    """How many documents begin in it."""
    continues: bool
    """Whether it opens with the rest of the last shard's document."""
    words: int
    letters: Letters
    number: int = 0
    first_document: int = 0

    def open(self) -> Shard:
        return Shard(**self.table.load(), number=self.number, first_document=self.first_document)


@dataclass(frozen=True, eq=False)
class ShardedCorpus:
    shards: tuple[StoredShard, ...]
    dictionary: tuple[str, ...]
    """The user's words for the segmenter; phrases to find are segmented with them too."""
    workers: Workers

    @property
    def documents(self) -> int:
        return sum(shard.documents for shard in self.shards)

    @property
    def words(self) -> int:
        return sum(shard.words for shard in self.shards)

    @property
    def letters(self) -> Letters:
        return Letters(*map(sum, zip(Letters(), *(s.letters for s in self.shards), strict=True)))

    def document_lengths(self) -> Array:
        """The words in each document."""
        lengths = np.zeros(self.documents, np.int64)
        for documents, words in self.workers.map("Measuring", _part_words, self.shards):
            np.add.at(lengths, documents, words)
        return lengths

    def document_names(self) -> list[str]:
        names: list[str] = []
        for stored in self.shards:
            shard = stored.open()
            begins = (shard.part_offset == 0).tolist()
            names += [name for name, new in zip(shard.part_names, begins, strict=True) if new]
        return names


def _part_words(stored: StoredShard) -> tuple[Array, Array]:
    shard = stored.open()
    return shard.part_document, shard.part_words


def build_shard(parts: Sequence[Part], dictionary: tuple[str, ...], store: Store) -> StoredShard:
    columns = tokenize_parts(parts, dictionary)
    shard = Shard(**columns, number=0, first_document=0)
    counts = np.bincount(shard.word, minlength=len(shard.spelling))
    return StoredShard(
        store.keep(columns),
        documents=int((shard.part_offset == 0).sum()),
        continues=parts[0].offset > 0,
        words=int(shard.part_words.sum()),
        letters=count_letters(counts, shard.word_shape, shard.word_size, shard.word_tag),
    )


def number_shards(shards: Iterable[StoredShard]) -> tuple[StoredShard, ...]:
    """Give shards that were built apart their places in one corpus."""
    numbered, documents = [], 0
    for number, shard in enumerate(shards):
        numbered.append(replace(shard, number=number, first_document=documents - shard.continues))
        documents += shard.documents
    return tuple(numbered)


def build_corpus(
    documents: Iterable[Document], dictionary: tuple[str, ...], workers: Workers
) -> ShardedCorpus:
    parts = batches(documents, workers.shard_characters)
    shards = workers.map("Reading", build_shard, parts, dictionary, workers.store)
    return ShardedCorpus(number_shards(shards), dictionary, workers)

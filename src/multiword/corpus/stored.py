"""A corpus as the stages see it: shards that wait in a store or an index."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from multiword.arrays import Array
from multiword.corpus.shard import Shard
from multiword.errors import InputError
from multiword.languages.recognition import Letters, count_letters
from multiword.languages.tokenizer import Tokenizer
from multiword.runtime.tables import Table
from multiword.runtime.workers import Workers

_MOST_DOCUMENTS = 2**31 - 1


@dataclass(frozen=True, eq=False)
class StoredShard:
    """A shard that can be opened, and what is known of it without doing so."""

    table: Table
    documents: int
    """How many documents begin in it."""
    continues: bool
    """Whether it opens with the rest of the last shard's document."""
    words: int = 0
    characters: int = 0
    letters: Letters = field(default_factory=Letters)
    tokenized: bool = False
    """Without this, only its source columns may be used."""
    number: int = 0
    first_document: int = 0

    @classmethod
    def of(cls, table: Table, columns: Mapping[str, Array]) -> "StoredShard":
        shard = Shard(columns)
        documents, continues = int((shard.part_offset == 0).sum()), bool(shard.part_offset[0])
        if "word" not in columns:
            return cls(table, documents, continues)
        counts = np.bincount(shard.word, minlength=len(shard.spelling))
        letters = count_letters(counts, shard.word_shape, shard.word_size, shard.word_tag)
        words, characters = int(shard.part_words.sum()), int(shard.end[-1])
        return cls(table, documents, continues, words, characters, letters, tokenized=True)

    def open(self) -> Shard:
        return Shard(self.table.load(), self.number, self.first_document)


@dataclass(frozen=True, eq=False)
class ShardedCorpus:
    shards: tuple[StoredShard, ...]
    tokenizer: Tokenizer
    """The one that split the text, and so must split any phrase that is looked for in it."""
    workers: Workers
    filtered: bool = False
    """Whether it lacks some documents of its files."""

    @classmethod
    def of(
        cls, shards: Iterable[StoredShard], tokenizer: Tokenizer, workers: Workers
    ) -> "ShardedCorpus":
        """Give shards that were built apart their places in one corpus."""
        numbered, documents = [], 0
        for number, shard in enumerate(shards):
            first = documents - shard.continues
            numbered.append(replace(shard, number=number, first_document=first))
            documents += shard.documents
            if documents > _MOST_DOCUMENTS:
                raise InputError(
                    f"A corpus holds at most {_MOST_DOCUMENTS:,} documents. Join short ones."
                )
        return cls(tuple(numbered), tokenizer, workers)

    @property
    def documents(self) -> int:
        return sum(shard.documents for shard in self.shards)

    @property
    def words(self) -> int:
        return sum(shard.words for shard in self.shards)

    @property
    def letters(self) -> Letters:
        return Letters(*map(sum, zip(Letters(), *(s.letters for s in self.shards), strict=True)))

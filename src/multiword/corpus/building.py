"""From documents to a corpus of stored shards, and back."""

import json
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
import orjson
from xxhash import xxh3_64

from multiword.arrays import Array, Columns
from multiword.corpus.parts import Part, batches
from multiword.corpus.shard import Shard, tokenize_parts
from multiword.corpus.storage import Store, Table
from multiword.corpus.workers import Workers
from multiword.errors import InputError
from multiword.languages.recognition import Letters, count_letters
from multiword.reading.document import Document, TaggedWord

_MOST_DOCUMENTS = 2**31 - 1
_DERIVED = ("part_token", "part_words")
"""Stored too, so that finding a rare phrase need not read every token."""


class _OpenShard(Shard):
    """Reads each column when it is first used."""

    def __init__(self, columns: Mapping[str, Array], number: int, first_document: int) -> None:
        vars(self).update(_columns=columns, number=number, first_document=first_document)
        vars(self).update({name: columns[name] for name in _DERIVED})

    if not TYPE_CHECKING:

        def __getattr__(self, name):
            if name.startswith("_") or name not in self._columns:
                raise AttributeError(name)
            return vars(self).setdefault(name, self._columns[name])


@dataclass(frozen=True, eq=False)
class StoredShard:
    """A shard that can be opened, and what is known of it without doing so."""

    table: Table
    documents: int
    """How many documents begin in it."""
    continues: bool
    """Whether it opens with the rest of the last shard's document."""
    words: int
    characters: int
    letters: Letters
    number: int = 0
    first_document: int = 0

    @classmethod
    def of(cls, table: Table, columns: Mapping[str, Array]) -> "StoredShard":
        shard = _OpenShard(columns, 0, 0)
        counts = np.bincount(shard.word, minlength=len(shard.spelling))
        return cls(
            table,
            documents=int((shard.part_offset == 0).sum()),
            continues=bool(shard.part_offset[0] > 0),
            words=int(shard.part_words.sum()),
            characters=int(shard.end[-1]),
            letters=count_letters(counts, shard.word_shape, shard.word_size, shard.word_tag),
        )

    def open(self) -> Shard:
        return _OpenShard(self.table.load(), self.number, self.first_document)

    def parts(self) -> list[Part]:
        """What it was made from. This reads only the columns that every index will have."""
        columns = self.table.load()
        text = str(columns["utf8_text"].data, "utf-8")
        starts = columns["part_start"].tolist()
        texts = [text[a : b - 1] for a, b in zip(starts, [*starts[1:], len(text)], strict=True)]
        names = json.loads(columns["utf8_names"].tobytes())
        tagged = orjson.loads(columns["utf8_tagged"].tobytes()) or [None] * len(texts)
        words = [given and list(map(TaggedWord._make, given)) for given in tagged]
        documents = map(Document, names, texts, words)
        return list(map(Part, documents, columns["part_offset"].tolist()))


class Origin(NamedTuple):
    """A file, and how many of a corpus's documents in a row came from it."""

    name: str
    documents: int
    location: str = ""
    """Where it was read. Empty for a stream, and in an index, which keeps only `place`."""
    place: str = ""
    """A digest of its location."""


@dataclass(frozen=True, eq=False)
class ShardedCorpus:
    shards: tuple[StoredShard, ...]
    dictionary: tuple[str, ...]
    """The user's words for the segmenter; phrases to find are segmented with them too."""
    workers: Workers
    origins: tuple[Origin | Table, ...] = ()
    """Where its documents came from; an index's list stays in its file until it is needed."""

    @property
    def documents(self) -> int:
        return sum(shard.documents for shard in self.shards)

    @property
    def words(self) -> int:
        return sum(shard.words for shard in self.shards)

    @property
    def letters(self) -> Letters:
        return Letters(*map(sum, zip(Letters(), *(s.letters for s in self.shards), strict=True)))

    def document_names(self) -> list[str]:
        names: list[str] = []
        for stored in self.shards:
            shard = stored.open()
            begins = (shard.part_offset == 0).tolist()
            names += [name for name, new in zip(shard.part_names, begins, strict=True) if new]
        return names

    def parts_of(self, chosen: Array) -> Iterator[Part]:
        """The parts of the documents for which `chosen` is true, in order."""
        for stored in self.shards:
            wanted = chosen[stored.first_document :][: stored.documents + stored.continues]
            if wanted.any():
                parts = stored.parts()
                document = np.cumsum([part.offset == 0 for part in parts]) - (not stored.continues)
                yield from (parts[at] for at in np.flatnonzero(wanted.take(document)).tolist())


@cache
def tokenizer_version() -> str:
    """A digest of all that decides a shard's columns: our code, and the data that it reads."""
    from importlib.metadata import version

    package, digest = Path(__file__).parents[1], xxh3_64(unicodedata.unidata_version.encode())
    own = ("arrays.py", "corpus/shard.py", "corpus/building.py")
    for path in (*map(package.joinpath, own), *sorted(package.glob("languages/*.*"))):
        digest.update(path.read_bytes().replace(b"\r\n", b"\n"))
    for name in ("opencc", "rjieba", "textblob", "wordfreq"):
        digest.update(version(name).encode())
    return digest.hexdigest()


def tagged_words(parts: Sequence[Part]) -> bytes:
    """As JSON, the words that another tagger gave each part."""
    words = [part.document.words for part in parts]
    return orjson.dumps(words if any(words) else [], default=list)


def shard_columns(parts: Sequence[Part], dictionary: tuple[str, ...]) -> Columns:
    columns = tokenize_parts(parts, dictionary)
    shard = Shard(**columns, number=0, first_document=0)
    columns |= {name: getattr(shard, name) for name in _DERIVED}
    return columns | {"utf8_tagged": np.frombuffer(tagged_words(parts), np.uint8)}


Builder = Callable[[Sequence[Part]], StoredShard]


def build_shard(parts: Sequence[Part], dictionary: tuple[str, ...], store: Store) -> StoredShard:
    columns = shard_columns(parts, dictionary)
    return StoredShard.of(store.keep(columns), columns)


def builder(dictionary: tuple[str, ...], workers: Workers) -> Builder:
    return partial(build_shard, dictionary=dictionary, store=workers.store)


def rebuild(stored: StoredShard, build: Builder) -> StoredShard:
    return build(stored.parts())


def number_shards(shards: Iterable[StoredShard]) -> tuple[StoredShard, ...]:
    """Give shards that were built apart their places in one corpus."""
    numbered, documents = [], 0
    for number, shard in enumerate(shards):
        numbered.append(replace(shard, number=number, first_document=documents - shard.continues))
        documents += shard.documents
        if documents > _MOST_DOCUMENTS:
            raise InputError(
                f"A corpus holds at most {_MOST_DOCUMENTS:,} documents. Join short ones together."
            )
    return tuple(numbered)


def build_corpus(
    documents: Iterable[Document], dictionary: tuple[str, ...], workers: Workers
) -> ShardedCorpus:
    parts = batches(documents, workers.shard_characters)
    shards = number_shards(workers.map("Reading", builder(dictionary, workers), parts))
    origin = Origin("", sum(shard.documents for shard in shards))
    return ShardedCorpus(shards, dictionary, workers, (origin,))

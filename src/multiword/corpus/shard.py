"""A shard: one or two million characters of text and their tokens, as columns."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import orjson
from xxhash import xxh3_64_intdigest

from multiword.arrays import Array, Columns
from multiword.corpus.parts import Part
from multiword.languages.tags import FIRST_WORD, Tag
from multiword.languages.tokenizer import Tokenizer, Tokens
from multiword.reading.document import Document, Origin, TaggedWord


def source_columns(parts: Sequence[Part]) -> Columns:
    """The parts as they were given. The other columns can always be made again from these."""
    documents = [part.document for part in parts]
    texts = [document.text.encode("utf-8", "replace") for document in documents]
    sizes = np.array([len(document.text) + 1 for document in documents], np.int64)
    origins: dict[Origin, int] = {}
    origin = [origins.setdefault(document.origin, len(origins)) for document in documents]
    tagged = [document.words for document in documents]
    return {
        "part_start": np.cumsum(sizes) - sizes + 1,
        "part_offset": np.array([part.offset for part in parts], np.int64),
        "part_digest": np.fromiter(map(xxh3_64_intdigest, texts), np.uint64, len(texts)),
        "part_origin": np.array(origin, np.int32),
        "utf8_text": np.frombuffer(b"\n".join([b"", *texts, b""]), np.uint8),
        "utf8_names": _json([document.name for document in documents]),
        "utf8_origins": _json(list(origins)),
        "utf8_records": _json([(one.fields, one.language, one.pair) for one in documents]),
        "utf8_tagged": _json(tagged if any(tagged) else []),
    }


def token_columns(parts: Sequence[Part], tokenizer: Tokenizer) -> Columns:
    return _columns(tokenizer.tokenize([part.document for part in parts]))


def columns_of_texts(texts: Sequence[str], tokenizer: Tokenizer) -> Columns:
    """The same for parts that have no given words."""
    return _columns(tokenizer.tokenize_texts(texts))


def _columns(tokens: Tokens) -> Columns:
    newlines = np.append(np.searchsorted(tokens.start, tokens.text_starts - 1), len(tokens.word))
    return {
        **{name: getattr(tokens, name) for name in ("word", "tag", "gap", "start", "end")},
        "spelling": tokens.spellings,
        **{f"word_{name}": tokens.words[name].copy() for name in tokens.words.dtype.names or ()},
        "part_token": newlines,
        "part_words": np.add.reduceat(tokens.tag >= FIRST_WORD, newlines[:-1], dtype=np.int64),
        "dropped": tokens.dropped.astype(np.int32),
        "utf8_written": np.frombuffer(tokens.written.encode("utf-8", "replace"), np.uint8),
    }


def _json(value: object) -> Array:
    return np.frombuffer(orjson.dumps(value, default=list), np.uint8)


class Column:
    """An attribute of a shard that is read from its table when it is first used."""

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, shard: "Shard", owner: type) -> Array:
        column = vars(shard)[self._name] = shard.columns[self._name]
        return column


@dataclass(frozen=True, eq=False)
class Shard:
    """The columns of some parts of documents. Its first and last tokens end a sentence.

    It is opened for one task and then dropped, with whatever it has read and derived.
    """

    columns: Mapping[str, Array]
    number: int = 0
    first_document: int = 0

    # One row a token.
    word, tag, gap, start, end = Column(), Column(), Column(), Column(), Column()
    # One row a distinct spelling; see `languages.lexicon.WORD`.
    spelling, word_exact, word_lemma, word_power = Column(), Column(), Column(), Column()
    word_zipf, word_tag, word_shape, word_size = Column(), Column(), Column(), Column()
    # One row a part: where it begins in `text` and in its document, and how many words it has.
    part_start, part_offset, part_words = Column(), Column(), Column()
    part_token = Column()
    """The newline before each part, and then the number of tokens."""
    dropped = Column()
    """The places in `text` of characters that were read as nothing."""

    @classmethod
    def of(cls, parts: Sequence[Part], tokenizer: Tokenizer) -> "Shard":
        return cls(source_columns(parts) | token_columns(parts, tokenizer))

    def listed(self, column: str) -> list[Any]:
        """A column that holds a list as JSON."""
        items: list[Any] = json.loads(self.columns[column].tobytes())
        return items

    def parts(self) -> list[Part]:
        """What it was made from."""
        text, starts = self.text, self.part_start.tolist()
        texts = [text[a : b - 1] for a, b in zip(starts, [*starts[1:], len(text)], strict=True)]
        tagged = self.listed("utf8_tagged") or [None] * len(texts)
        words = [given and list(map(TaggedWord._make, given)) for given in tagged]
        origins = list(map(Origin._make, self.listed("utf8_origins")))
        origin = [origins[number] for number in self.columns["part_origin"].tolist()]
        fields, language, pair = zip(*self.listed("utf8_records"), strict=True)
        documents = map(Document, self.part_names, texts, words, fields, language, pair, origin)
        return list(map(Part, documents, self.part_offset.tolist()))

    @cached_property
    def text(self) -> str:
        """The parts, untouched, with a newline around each. `start` and `end` index it."""
        return str(self.columns["utf8_text"].data, "utf-8")

    @cached_property
    def written(self) -> list[str]:
        """The spellings that `word` indexes. A few are there twice; see `Tokens.words`."""
        return str(self.columns["utf8_written"].data, "utf-8").split("\0")[:-1]

    @cached_property
    def part_names(self) -> list[str]:
        return self.listed("utf8_names")

    @cached_property
    def part_document(self) -> Array:
        """Each part's document, numbered through the corpus."""
        begins = self.part_offset == 0
        return np.cumsum(begins, dtype=np.int32) + (self.first_document - int(begins[0]))

    @cached_property
    def part(self) -> Array:
        """Each token's part."""
        return np.repeat(np.arange(len(self.part_start), dtype=np.int32), np.diff(self.part_token))

    @cached_property
    def shape(self) -> Array:
        return self.word_shape.take(self.word)

    @cached_property
    def stops(self) -> Array:
        """The tokens that end a sentence."""
        return np.flatnonzero(self.tag == Tag.STOP.value)

    @cached_property
    def sentence(self) -> Array:
        """Each word's sentence: the one that follows token `stops[sentence]`."""
        lengths = np.diff(self.stops, append=len(self.word))
        return np.repeat(np.arange(len(self.stops), dtype=np.int32), lengths)

    def stops_around(self, start: Array, end: Array) -> tuple[Array, Array]:
        """The end of a sentence that is nearest before each run of tokens, and the one after it."""
        before, after = self.stops.searchsorted(start) - 1, self.stops.searchsorted(end)
        return self.stops.take(before, mode="clip"), self.stops.take(after, mode="clip")

    def documents(self, tokens: Array) -> Array:
        return self.part_document.take(self.part.take(tokens))

    def offsets(self, start: Array, end: Array) -> tuple[Array, Array]:
        """Where the runs of tokens `start:end` lie in their documents' text."""
        shift = (self.part_offset - self.part_start).take(self.part.take(start))
        return self.start.take(start) + shift, self.end.take(end - 1) + shift

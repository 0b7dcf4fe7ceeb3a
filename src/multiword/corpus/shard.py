"""A shard: the tokens of about a million characters of text, as columns."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from multiword.arrays import Array, Columns
from multiword.corpus.parts import Part
from multiword.languages.tags import FIRST_WORD, Tag
from multiword.languages.tokenizer import tokenize


def tokenize_parts(parts: Sequence[Part], dictionary: tuple[str, ...]) -> Columns:
    """The stored columns of a `Shard`."""
    tokens = tokenize([part.document for part in parts], dictionary)
    offsets = np.array([part.offset for part in parts], np.int64)
    return {
        "word": tokens.word,
        "tag": tokens.tag,
        "gap": tokens.gap,
        "start": tokens.start,
        "end": tokens.end,
        "spelling": tokens.spellings,
        **{f"word_{name}": tokens.words[name].copy() for name in tokens.words.dtype.names or ()},
        "part_start": tokens.text_starts,
        "part_offset": offsets,
        "dropped": tokens.dropped.astype(np.int32),
        "utf8_text": _utf8(tokens.text),
        "utf8_written": _utf8(tokens.written),
        "utf8_names": _utf8(json.dumps([part.document.name for part in parts])),
    }


def _utf8(text: str) -> Array:
    return np.frombuffer(text.encode("utf-8", "replace"), np.uint8)


@dataclass(frozen=True, eq=False)
class Shard:
    """The columns of some parts of documents. Its first and last tokens end a sentence.

    It is opened for one task and then dropped, with whatever it has derived.
    """

    # One row a token.
    word: Array
    tag: Array
    gap: Array
    start: Array
    end: Array
    # One row a distinct spelling; see `languages.lexicon.WORD`.
    spelling: Array
    word_exact: Array
    word_lemma: Array
    word_power: Array
    word_zipf: Array
    word_tag: Array
    word_shape: Array
    word_size: Array
    # One row a part: where it begins in `text`, and in its document.
    part_start: Array
    part_offset: Array
    dropped: Array
    utf8_text: Array
    utf8_written: Array
    utf8_names: Array
    # Its place in the corpus.
    number: int = 0
    first_document: int = 0

    @cached_property
    def text(self) -> str:
        """The parts, untouched, with a newline around each. `start` and `end` index it."""
        return str(self.utf8_text.data, "utf-8")

    @cached_property
    def written(self) -> list[str]:
        """Each distinct spelling; twice if it is both a name and an ordinary word."""
        return str(self.utf8_written.data, "utf-8").split("\0")[:-1]

    @cached_property
    def part_names(self) -> list[str]:
        names: list[str] = json.loads(self.utf8_names.tobytes())
        return names

    @cached_property
    def part_document(self) -> Array:
        """Each part's document, numbered through the corpus."""
        begins = self.part_offset == 0
        return np.cumsum(begins, dtype=np.int32) + (self.first_document - int(begins[0]))

    @cached_property
    def part_token(self) -> Array:
        """The newline before each part, and the token count."""
        return np.append(np.searchsorted(self.start, self.part_start - 1), len(self.word))

    @cached_property
    def part(self) -> Array:
        """Each token's part."""
        return np.repeat(np.arange(len(self.part_start), dtype=np.int32), np.diff(self.part_token))

    @cached_property
    def part_words(self) -> Array:
        """How many words each part has."""
        return np.add.reduceat(self.tag >= FIRST_WORD, self.part_token[:-1], dtype=np.int64)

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

    def documents(self, tokens: Array) -> Array:
        return self.part_document.take(self.part.take(tokens))

    def offsets(self, start: Array, end: Array) -> tuple[Array, Array]:
        """Where the runs of tokens `start:end` lie in their documents' text."""
        shift = (self.part_offset - self.part_start).take(self.part.take(start))
        return self.start.take(start) + shift, self.end.take(end - 1) + shift

"""Many texts to columns of tagged tokens, in one go."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Literal

import numpy as np

from multiword.arrays import Array, distinct, fingerprints, ranges
from multiword.languages import english
from multiword.languages.characters import HAN, INVISIBLE, NEWLINE, encode, excerpts, kinds_of
from multiword.languages.chinese import Segmenter
from multiword.languages.lexicon import Lexicon, as_ordinary
from multiword.languages.lines import join_wrapped
from multiword.languages.splitting import close_up_segmented, keep_addresses_whole, split
from multiword.languages.tags import FIRST_WORD, UNIVERSAL, Gap, Shape, Tag, tag_set
from multiword.reading.document import Document

VERSION = 1
"""Raise it with any change to the tokens or their columns; saved indexes are then split again."""
_BLOCK = 1 << 14


@dataclass(frozen=True)
class Tokens:
    """The tokens of some texts, joined with a newline before, between and after them."""

    text: str
    text_starts: Array
    dropped: Array
    """The places of characters that were read as nothing, such as a Chinese line's end."""
    word: Array
    tag: Array
    gap: Array
    start: Array
    end: Array
    words: Array
    """A `lexicon.WORD` record for each distinct spelling; `word` indexes it.

    A spelling that is a name in one place and an ordinary word in another has two.
    """
    spellings: Array
    """Their fingerprints."""
    written: str
    """Their text, each followed by a NUL."""


@lru_cache(maxsize=4)
def _tools(dictionary: tuple[str, ...]) -> tuple[Segmenter, Lexicon]:
    segmenter = Segmenter(dictionary)
    return segmenter, Lexicon(segmenter)


@dataclass(frozen=True)
class Tokenizer:
    """Splits and tags text. A phrase is found only by the tokenizer that split the corpus."""

    dictionary: tuple[str, ...] = ()
    """The user's words for the Chinese segmenter."""

    def tokenize(self, documents: Sequence[Document]) -> Tokens:
        """Split and tag Chinese, English or mixed texts. No text affects another's tokens."""
        segmenter, lexicon = _tools(self.dictionary)
        text = "\n".join(["", *(document.text for document in documents), ""])
        sizes = np.array([len(document.text) + 1 for document in documents], np.int64)
        text_starts = np.cumsum(sizes) - sizes + 1
        codes = encode(text)
        kinds = kinds_of(codes)
        join_wrapped(codes, kinds, text_starts)
        close_up_segmented(kinds, text_starts)
        keep_addresses_whole(text, kinds)
        given = _given_words(documents, text_starts)
        begun = None if given is None else _given_boundaries(given, kinds)

        dropped = np.flatnonzero(kinds == INVISIBLE)
        if len(dropped):
            kept = kinds != INVISIBLE
            codes, kinds, begun = codes[kept], kinds[kept], None if begun is None else begun[kept]
        start, end, gap = split(codes, kinds, segmenter, begun)

        spellings, first, word = distinct(_spellings(codes, start, end))
        words = lexicon.look_up(spellings, codes, start[first], end[first])
        written = excerpts(codes, start[first], end[first])
        tag, shape = words["tag"].take(word), words["shape"].take(word)
        _keep_sentences_whole(tag, shape, gap, kinds, start)
        first_tokens = np.searchsorted(start, text_starts - np.searchsorted(dropped, text_starts))
        if len(at := english.false_names(word, tag, shape, codes, end, first_tokens)):
            names, each, which = np.unique(word[at], return_index=True, return_inverse=True)
            again = excerpts(codes, start[at[each]], end[at[each]])
            word[at] = len(words) + which
            words = np.append(words, as_ordinary(words[names], again.split("\0")[:-1]))
            spellings, written = np.append(spellings, spellings[names]), written + again
            shape[at] = words["shape"].take(word[at])
        english.retag(tag, shape, gap)

        if len(dropped):
            gone = dropped - np.arange(len(dropped))
            start, end = _restore(start, gone, "left"), _restore(end, gone, "right")
        if given is not None:
            _adopt_tags(tag, start, given)
        start, end = start.astype(np.int32), end.astype(np.int32)
        return Tokens(
            text, text_starts, dropped, word, tag, gap, start, end, words, spellings, written
        )


@cache
def tokenizer_version() -> dict[str, int | str]:
    """All that decides the tokens: our rules, and the packages whose data they use."""
    from importlib.metadata import version  # slow to import, and only indexes need it

    packages = {name: version(name) for name in ("opencc", "rjieba", "textblob", "wordfreq")}
    return {"version": VERSION, "unicode": unicodedata.unidata_version, **packages}


def _spellings(codes: Array, start: Array, end: Array) -> Array:
    """Each token's fingerprint, in blocks that fit the processor's cache."""
    blocks = [
        (start[at : at + _BLOCK], end[at : at + _BLOCK]) for at in range(0, len(start), _BLOCK)
    ]
    return np.concatenate(
        [fingerprints(codes[s[0] : e[-1]], s - s[0], e - s[0]) for s, e in blocks]
    )


def _restore(places: Array, gone: Array, side: Literal["left", "right"]) -> Array:
    """Ascending places in a text, as they were before characters were dropped at `gone`."""
    between = np.diff(np.searchsorted(places, gone, side), prepend=0, append=len(places))
    restored: Array = places + np.repeat(np.arange(len(between)), between)
    return restored


def _keep_sentences_whole(tag: Array, shape: Array, gap: Array, kinds: Array, start: Array) -> None:
    """A full stop before a small letter, or after Dr or an initial, ends only a clause."""
    at = np.flatnonzero(tag == Tag.STOP.value)
    at = at[kinds.take(start.take(at)) != NEWLINE]
    before, after = shape.take(at - 1), shape.take(at + 1)
    latin = ((before | after) & Shape.HAN.value) == 0
    inside = (before & Shape.SHORTENED.value) | (after & Shape.LOWER.value)
    unspaced = (gap.take(at + 1) == Gap.NONE.value) & (tag.take(at + 1) >= FIRST_WORD)
    tag[at[latin & ((inside > 0) | unspaced)]] = Tag.BREAK


_UNIVERSAL_NAMES = {name: number for number, name in enumerate(UNIVERSAL)}


def _given_words(documents: Sequence[Document], text_starts: Array) -> Array | None:
    """Start, end and tag number of the words that another tagger found."""
    rows = [
        (offset + word.start, offset + word.end, _UNIVERSAL_NAMES.get(word.tag, -1))
        for document, offset in zip(documents, text_starts.tolist(), strict=True)
        for word in document.words or ()
    ]
    return np.array(rows, np.int64) if rows else None


def _given_boundaries(given: Array, kinds: Array) -> Array:
    """1 where a given Chinese word begins, 2 inside one, 0 where we segment.

    Words of four or more characters are left to the segmenter, so that compounds are split.
    """
    short = given[given[:, 1] - given[:, 0] < 4]
    marks = np.zeros(len(kinds), np.uint8)
    marks[ranges(short[:, 0], short[:, 1])] = 2
    marks[short[:, 0]] = 1
    marks[kinds != HAN] = 0
    return marks


def _adopt_tags(tag: Array, start: Array, given: Array) -> None:
    """Overrule each tag that disagrees with the given one."""
    row = np.searchsorted(given[:, 0], start, "right") - 1
    covered = (row >= 0) & (start < given[row, 1]) & (tag >= FIRST_WORD)
    for number, agreeing in enumerate(UNIVERSAL.values()):
        tag[covered & (given[row, 2] == number) & ~tag_set(*agreeing).take(tag)] = agreeing[0]

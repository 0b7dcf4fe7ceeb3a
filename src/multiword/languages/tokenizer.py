"""Many texts to columns of tagged tokens, in one go."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import Literal

import numpy as np

from multiword.arrays import Array
from multiword.languages.blanks import (
    close_up_chinese,
    close_up_english,
    read_ocr_hyphens,
    second_pieces,
)
from multiword.languages.characters import (
    Kind,
    encode,
    excerpts,
    is_one_of,
    kinds_of,
)
from multiword.languages.chinese.context import retag_chinese
from multiword.languages.chinese.segmenter import Segmenter
from multiword.languages.english.context import dots_of_initials, false_names, retag
from multiword.languages.lexicon import Lexicon, as_ordinary
from multiword.languages.lines import join_wrapped
from multiword.languages.marks import keep_addresses_whole, keep_formulas_whole
from multiword.languages.markup import read_markup
from multiword.languages.pretagged import adopt_tags, given_words
from multiword.languages.raised import read_raised
from multiword.languages.spellings import spellings_of, vocabulary_of
from multiword.languages.splitting import split
from multiword.languages.tags import FIRST_WORD, Gap, Shape, Tag
from multiword.reading.document import Document

VERSION = 3
"""Raise it with any change to the tokens or their columns; saved indexes are then split again."""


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

    A spelling has another for where it is no name, or is joined from pieces.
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
        return self.tokenize_texts([document.text for document in documents], documents)

    def tokenize_texts(self, texts: Sequence[str], documents: Sequence[Document] = ()) -> Tokens:
        """The same, from texts. Their `documents` are needed only if some have given words."""
        text = "\n".join(["", *texts, ""])
        sizes = np.fromiter(map(len, texts), np.int64, len(texts)) + 1
        text_starts = np.cumsum(sizes) - sizes + 1
        segmenter, lexicon = _tools(self.dictionary)
        given = given_words(documents, text_starts)
        codes, kinds, markup = _read(text, text_starts, segmenter)
        tokens, codes = self._split(text, text_starts, given, codes, kinds)
        tokens, blanks = _with_broken_words_joined(tokens, codes, lexicon)

        text_starts = text_starts - np.searchsorted(tokens.dropped, text_starts)
        tokens, shape = _without_initials_dots(tokens, codes, text_starts)
        _keep_sentences_whole(tokens, shape, codes)
        first_tokens = np.searchsorted(tokens.start, text_starts)
        tokens = _without_false_names(tokens, shape, codes, first_tokens)
        if (tokens.words["shape"] & Shape.HAN.value).any():
            retag_chinese(
                tokens.tag, shape, tokens.gap, codes, tokens.start, tokens.end, first_tokens
            )
        retag(tokens.tag, shape, tokens.gap)

        start = _restore(tokens.start, tokens.dropped, "left")
        end = _restore(tokens.end, tokens.dropped, "right")
        last = np.searchsorted(end, markup[:, 0] + 1)  # a word may end in an entity
        ending = end.take(last) == markup[:, 0] + 1
        end[last[ending]] = markup[ending, 1]
        if len(given):
            adopt_tags(tokens.tag, start, given)
        dropped = np.sort(np.append(tokens.dropped, _restore(blanks, tokens.dropped, "left")))
        return replace(tokens, start=start, end=end, dropped=dropped)

    def _split(
        self, text: str, text_starts: Array, given: Array, codes: Array, kinds: Array
    ) -> tuple[Tokens, Array]:
        """Tokens tagged out of context, and the undropped characters that their offsets count."""
        segmenter, lexicon = _tools(self.dictionary)
        dropped = np.flatnonzero(kinds == Kind.INVISIBLE)
        if len(dropped):
            kept = kinds != Kind.INVISIBLE
            codes, kinds = codes[kept], kinds[kept]

        # Given words of four or more characters are segmented, so that compounds are split.
        short = given[given[:, 1] - given[:, 0] < 4, :2]
        start, end, gap = split(codes, kinds, segmenter, short - np.searchsorted(dropped, short))
        spellings, first, word = vocabulary_of(spellings_of(codes, start, end))
        words = lexicon.look_up(spellings, codes, start[first], end[first])
        tag, written = words["tag"].take(word), excerpts(codes, start[first], end[first])
        columns = word, tag, gap, start, end
        return Tokens(text, text_starts, dropped, *columns, words, spellings, written), codes


@cache
def tokenizer_version() -> dict[str, int | str]:
    """All that decides the tokens: our rules and word lists, and the packages that they use."""
    from importlib.metadata import version  # slow to import, and only indexes need it

    packages = {name: version(name) for name in ("opencc", "rjieba")}
    return {"version": VERSION, "unicode": unicodedata.unidata_version, **packages}


def _read(text: str, text_starts: Array, segmenter: Segmenter) -> tuple[Array, Array, Array]:
    """The characters, the kind that each is where it stands, and the places of markup."""
    codes = encode(text)
    kinds = kinds_of(codes)
    read_ocr_hyphens(text, codes, kinds)
    join_wrapped(codes, kinds, text_starts)
    marks = np.flatnonzero(kinds == Kind.MARK)
    keep_addresses_whole(text, codes, kinds, marks)
    codes, markup = read_markup(text, codes, kinds, marks)
    read_raised(text, codes, kinds, marks)
    close_up_english(text, codes, kinds)
    keep_formulas_whole(text, codes, kinds, marks)
    close_up_chinese(codes, kinds, text_starts, segmenter)
    return codes, kinds, markup


def _restore(places: Array, dropped: Array, side: Literal["left", "right"]) -> Array:
    """Ascending places in a text, as they were before characters were dropped from it."""
    gone = dropped - np.arange(len(dropped))
    between = np.diff(np.searchsorted(places, gone, side), prepend=0, append=len(places))
    return places.astype(np.int32) + np.repeat(np.arange(len(between), dtype=np.int32), between)


def _without(tokens: Tokens, rows: Array) -> Tokens:
    kept = np.ones(len(tokens.word), bool)
    kept[rows] = False
    names = "word", "tag", "gap", "start", "end"
    return replace(tokens, **{name: getattr(tokens, name)[kept] for name in names})


def _respelt(tokens: Tokens, at: Array, which: Array, added: tuple[Array, Array, str]) -> Tokens:
    """Give some tokens new records; `which` says for each which of the added ones it gets."""
    words, spellings, written = added
    words = np.append(tokens.words, words)
    tokens.word[at] = len(tokens.words) + which
    unused = np.bincount(tokens.word, minlength=len(words)) == 0
    words[unused] = words[-1]  # the vocabulary has only the keys that occur
    spellings = np.append(tokens.spellings, spellings)
    return replace(tokens, words=words, spellings=spellings, written=tokens.written + written)


def _with_broken_words_joined(
    tokens: Tokens, codes: Array, lexicon: Lexicon
) -> tuple[Tokens, Array]:
    """Make one token of "tur bine". Returns the places of the blanks too."""
    at = second_pieces(codes, tokens.start, tokens.end, tokens.word, tokens.words)
    blanks = tokens.start[at] - 1
    if not len(at):
        return tokens, blanks
    tokens.end[at - 1] = tokens.end[at]
    closed = encode(excerpts(codes, tokens.start[at - 1], tokens.end[at]).replace(" ", ""))
    end = np.flatnonzero(closed == 0)
    start = np.append(0, end[:-1] + 1)
    spellings, first, which = vocabulary_of(spellings_of(closed, start, end))
    words = lexicon.look_up(spellings, closed, start[first], end[first])
    tokens.tag[at - 1] = words["tag"].take(which)
    added = words, spellings, excerpts(closed, start[first], end[first])
    return _respelt(_without(tokens, at), at - 1 - np.arange(len(at)), which, added), blanks


def _without_initials_dots(tokens: Tokens, codes: Array, starts: Array) -> tuple[Tokens, Array]:
    """Make a gap of the dot in E. coli and John F. Kennedy. Returns each token's shape too."""
    shape = tokens.words["shape"].take(tokens.word)
    firsts = np.searchsorted(tokens.start, starts)
    dots = dots_of_initials(tokens.tag, shape, tokens.gap, codes, tokens.start, tokens.end, firsts)
    if not len(dots):
        return tokens, shape
    capital = dots[(shape[dots - 1] & Shape.TITLE.value) > 0]
    tokens.tag[capital - 1] = Tag.SYMBOL
    tokens.gap[dots + 1] = Gap.SPACE
    return _without(tokens, dots), np.delete(shape, dots)


def _without_false_names(tokens: Tokens, shape: Array, codes: Array, first_tokens: Array) -> Tokens:
    """Give each name that is an ordinary word where it stands a second record. Mends `shape`."""
    word, start, end = tokens.word, tokens.start, tokens.end
    at = false_names(word, tokens.tag, shape, codes, end, first_tokens)
    if not len(at):
        return tokens
    names, first, which = np.unique(word[at], return_index=True, return_inverse=True)
    written = excerpts(codes, start[at[first]], end[at[first]]).replace(" ", "")  # Win dows
    words = as_ordinary(tokens.words[names], written)
    shape[at] = words["shape"].take(which)
    return _respelt(tokens, at, which, (words, tokens.spellings[names], written))


def _keep_sentences_whole(tokens: Tokens, shape: Array, codes: Array) -> None:
    """A full stop before a small letter, or after Dr or an initial, ends only a clause."""
    tag, gap = tokens.tag, tokens.gap
    at = np.flatnonzero(tag == Tag.STOP.value)
    at = at[is_one_of(codes.take(tokens.start.take(at)), ".!?．")]
    before, after = shape.take(at - 1), shape.take(at + 1)
    latin = ((before | after) & Shape.HAN.value) == 0
    inside = (before & Shape.SHORTENED.value) | (after & Shape.LOWER.value)
    unspaced = (gap.take(at + 1) == Gap.NONE.value) & (tag.take(at + 1) >= FIRST_WORD)
    tag[at[latin & ((inside > 0) | unspaced)]] = Tag.BREAK

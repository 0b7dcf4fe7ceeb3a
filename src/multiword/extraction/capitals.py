"""The kind of a phrase in Latin letters, from its capitals and its company in each occurrence.

A capital tells of a name only in running text: not at a sentence's start, in a heading, in a quoted
title, or where it shows what an acronym stands for.
"""

from functools import cache

import numpy as np
import polars as pl

from multiword.arrays import Array, ranges
from multiword.corpus.shard import Shard
from multiword.counting.spans import Spans
from multiword.counting.survey import Survey
from multiword.languages.english import names
from multiword.languages.lexicon import word_keys
from multiword.languages.tags import FIRST_CONTENT, FIRST_NOUN, Shape, Tag, tag_set

_CAPITAL = (Shape.TITLE | Shape.UPPER).value
_VERBS = tag_set(Tag.AUXILIARY, Tag.MODAL, Tag.LIGHT_VERB, Tag.FINITE_VERB)
_LINKS = tag_set(Tag.OF, Tag.PREPOSITION)
_RARE = 3.0
"""The Zipf frequency below which a word in small letters may be a program's name."""


def kinds_by_capitals(survey: Survey, terms: Array, forms: pl.Series) -> pl.Series:
    """The kind of each of some candidates, which are shown in these forms."""
    wanted = np.zeros(len(survey), bool)
    wanted[terms] = True
    found = list(survey.visit_occurrences("Telling names", _signs, wanted))
    opened, small = np.sum([openers for _, openers in found], axis=0)
    signs = pl.concat([signs for signs, _ in found]).group_by("term").sum()
    table = pl.DataFrame({"term": terms, "form": forms, "count": survey.count.take(terms)})
    table = table.with_row_index().join(signs.cast({"term": table["term"].dtype}), "term")
    table = table.select("index", kind=_kind(bool(2 * small < opened)))
    return pl.repeat("term", len(terms), eager=True).scatter(table["index"], table["kind"])


def _kind(sentences_have_capitals: bool) -> pl.Expr:
    """From how many of a term's occurrences show each sign."""
    seen, spelt = pl.col, pl.col("form").str.contains
    capital, telling = seen("capital"), seen("telling")
    small = seen("count") - capital

    def mostly(sign: str) -> pl.Expr:
        return 2 * seen(sign) > seen("count")

    # "a Member State", "Article 5"; or it has both a singular and a plural.
    countable = 8 * seen("counted") > seen("count")
    countable |= 8 * pl.min_horizontal("plural", seen("count") - seen("plural")) > seen("count")
    rare_word = mostly("rare") & ~spelt(names.NOUN_ENDING) & ~countable
    program = (4 * seen("program") >= seen("count")) | spelt(names.UNENGLISH)
    program |= (seen("subject") > 0) & sentences_have_capitals
    acronym = spelt(names.ACRONYM) & ~spelt(names.SYLLABLE)
    shouted = mostly("known") & (seen("running") == 0)
    name = (
        (spelt(names.CAMEL_CASE) & mostly("capital") & ~shouted)
        | (rare_word & program)
        | (mostly("headed") & (seen("running") > small) & ~countable)
        | (mostly("proper") & (telling > small))
        | (mostly("all_proper") & (small == 0) & ~spelt(names.NOUN_ENDING))
        # "Red Hat" and "Samba", but not "the Commission".
        | ((telling > small) & ~countable & (spelt(" ") | (4 * seen("definite") < capital)))
    )
    return (
        pl.when(acronym & mostly("capital") & ~shouted)
        .then(pl.lit("abbreviation"))
        .when(name)
        .then(pl.lit("name"))
        .when(mostly("rare") & spelt(names.SYMBOL))
        .then(pl.lit("abbreviation"))
        .otherwise(pl.lit("term"))
    )


def _signs(spans: Spans, wanted: Array) -> tuple[pl.DataFrame, tuple[int, int]]:
    """The signs of each occurrence that has capitals or is one rare word.

    Also how many sentences open with a letter, and how many with a small one.
    """
    shard = spans.shard
    tag, shape = shard.tag, shard.shape
    rows = np.flatnonzero(wanted.take(spans.term))
    start, last = spans.start.take(rows), spans.end.take(rows) - 1
    capital = _has(shape, start, _CAPITAL)
    capital &= _has(shape, last, _CAPITAL) | (tag.take(last) == Tag.DIGIT.value)
    rare = (shard.word_shape & (Shape.LOWER | Shape.KNOWN).value) == Shape.LOWER.value
    rare &= shard.word_zipf < _RARE
    rare = rare.take(shard.word.take(start)) | rare.take(shard.word.take(last))
    rare &= ~spans["spaced"].take(rows) & _has(shape, start, Shape.LOWER.value)
    kept = np.flatnonzero(capital | rare)
    start, last, capital, rare = (column.take(kept) for column in (start, last, capital, rare))
    before, after = tag.take(start - 1), tag.take(last + 1)

    opens = (before <= Tag.STOP.value) & (start == last)
    quoted = (before == Tag.QUOTE.value) & (after <= Tag.QUOTE.value)
    glosses = (before == Tag.OPEN.value) & _has(shape, start - 2, (Shape.UPPER | Shape.HAN).value)
    glosses |= (after == Tag.OPEN.value) & _has(shape, last + 2, Shape.UPPER.value)
    running = capital & _in_prose(shard, start)
    whole = after < FIRST_NOUN
    numbered = (start == last) & ((after == Tag.DIGIT.value) | (after == Tag.NUMBER.value))

    # A row for each word of each occurrence.
    tokens, sizes = ranges(start, last + 1), last + 1 - start
    firsts = np.cumsum(sizes) - sizes
    common = spans.totals.vocabulary.common.take(spans.words_at(tokens))
    proper = (tag.take(tokens) == Tag.PROPER.value) & ~common
    head = _among(shard, tokens, names.HEADS)
    head &= (tokens == last.repeat(sizes)) | _LINKS.take(tag.take(tokens + 1))
    signs = {
        "term": spans.term.take(rows.take(kept)),
        "capital": capital,
        "rare": rare,
        "running": running,
        "telling": running & ~opens & ~quoted & ~(glosses & (start < last)),
        "known": _has(shape, start, Shape.KNOWN.value),
        "plural": _has(shape, last, Shape.PLURAL.value),
        "counted": (_among(shard, start - 1, names.COUNTING) & whole) | numbered,
        "definite": (before == Tag.DETERMINER.value) & whole,
        "proper": capital & np.logical_or.reduceat(proper, firsts),
        "all_proper": capital & np.logical_and.reduceat(proper, firsts),
        "headed": capital & np.logical_or.reduceat(head, firsts) & (start < last),
        "program": _among(shard, last + 1, names.PROGRAMS),
        "subject": rare & (before == Tag.STOP.value) & _VERBS.take(after),
    }
    openers = shape.take(shard.stops[:-1] + 1)
    lettered, small = openers & (_CAPITAL | Shape.LOWER.value), openers & Shape.LOWER.value
    return pl.DataFrame(signs), (np.count_nonzero(lettered), np.count_nonzero(small))


def _has(shape: Array, tokens: Array, flags: int) -> Array:
    return np.asarray(shape.take(tokens, mode="clip") & flags > 0)


def _in_prose(shard: Shard, tokens: Array) -> Array:
    """Whether each token's sentence has words that a heading would give capitals to, or Chinese."""
    plain = (shard.word_shape & (Shape.LOWER | Shape.HAN).value) > 0
    plain &= (shard.word_tag >= FIRST_CONTENT) | _VERBS.take(shard.word_tag)
    sentences = np.logical_or.reduceat(plain.take(shard.word), shard.stops)
    return np.asarray(sentences.take(np.searchsorted(shard.stops, tokens) - 1))


@cache
def _keys(words: str) -> Array:
    return np.sort(word_keys(words.split()))


def _among(shard: Shard, tokens: Array, words: str) -> Array:
    """Whether each token is one of the space-separated words, or its plural."""
    keys, found = _keys(words), shard.word_lemma.take(shard.word.take(tokens))
    return np.asarray(keys.take(np.searchsorted(keys, found), mode="clip") == found)

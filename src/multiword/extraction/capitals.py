"""The kind of a phrase in Latin letters, from its capitals and its company in each occurrence.

A capital tells of a name only in running text: not at a sentence's start, in a heading, in a quoted
title, or where it shows what an acronym stands for.
"""

from functools import cache, partial

import numpy as np
import polars as pl

from multiword.arrays import Array, distinct, is_among, ranges
from multiword.corpus.shard import Shard
from multiword.counting.cuttings import Cutting, with_sentences
from multiword.counting.spans import Spans
from multiword.counting.survey import Survey
from multiword.languages.english import names
from multiword.languages.lexicon import word_keys
from multiword.languages.tags import FIRST_CONTENT, FIRST_NOUN, FIRST_WORD, Shape, Tag, tag_set

_CAPITAL = Shape.TITLE | Shape.UPPER
_VERBS = tag_set(Tag.AUXILIARY, Tag.MODAL, Tag.LIGHT_VERB, Tag.FINITE_VERB)
_LINKS = tag_set(Tag.OF, Tag.PREPOSITION)
_FIGURES = tag_set(Tag.DIGIT, Tag.NUMBER)
_RARE = 3.0
"""The Zipf frequency below which a word in small letters may be a program's name."""


def kinds_by_capitals(survey: Survey, terms: Array, forms: pl.Series) -> pl.Series:
    """The kind of each of some candidates, which are shown in these forms."""
    wanted = np.zeros(len(survey), bool)
    wanted[terms] = True
    found = survey.visit_cuttings("Telling names", _in_sentences, _signs, wanted)
    signs = pl.concat(found).group_by("term").sum()
    table = pl.DataFrame({"term": terms, "form": forms, "count": survey.count.take(terms)})
    table = table.with_row_index().join(signs.cast({"term": table["term"].dtype}), "term")
    table = table.select("index", kind=_kind(survey.totals.vocabulary.sentences_have_capitals))
    kinds = pl.repeat("term", len(terms), eager=True).scatter(table["index"], table["kind"])
    return kinds.scatter(forms.str.contains(names.DOMAIN).arg_true(), "name")


def _kind(sentences_have_capitals: bool) -> pl.Expr:
    """From how many of a term's occurrences show each sign."""
    seen, spelt = pl.col, pl.col("form").str.contains
    count, telling = seen("count"), seen("telling")
    small = count - seen("capital")

    def mostly(sign: str) -> pl.Expr:
        return 2 * seen(sign) > count

    # "a Member State", "Article 5"; or it has both a singular and a plural.
    countable = 8 * seen("counted") > count
    countable |= 8 * pl.min_horizontal("plural", count - seen("plural")) > count
    acts = 20 * seen("acts") > count

    acronym = (spelt(names.ACRONYM) & ~spelt(names.SYLLABLE)) | spelt(names.GENE)
    acronym &= mostly("capital")
    shouted = mostly("known") & (seen("running") == 0)
    body = seen("form").is_in(names.BODIES.split()) | (seen("for_body") > 0) | (acts & ~countable)

    program = (8 * seen("program") >= count) | spelt(names.UNENGLISH)
    program |= (seen("subject") > 0) & sentences_have_capitals
    program |= 4 * telling >= count  # written both Netfilter and netfilter
    program &= mostly("rare") & ~spelt(names.NOUN_ENDING) & ~countable

    # Ordinary words need more: "Red Hat" and "Samba", but not "the Commission" or "Data Subject".
    ordinary = (seen("alone") > 10 * small) & ~countable & ~spelt(names.ROLE)
    ordinary &= (
        pl.when(spelt(" "))
        .then(acts | ~mostly("all_common"))
        .otherwise(4 * seen("definite") < count)
    )
    name = (
        ordinary
        | (spelt(names.CAMEL_CASE) & ~spelt(names.NOUN_ENDING) & ~shouted)
        | (mostly("headed") & (seen("running") > 10 * small) & ~countable)
        | (mostly("headed") & (small == 0) & ~mostly("all_common") & ~countable)
        | (mostly("proper") & (telling > small))
        | (mostly("proper") & ~mostly("any_common") & (small == 0) & ~spelt(names.NOUN_ENDING))
    )
    name &= mostly("capital") & ~mostly("date") & (~spelt(" ") | spelt(names.TITLE_CASE) | acts)
    return (
        pl.when(acronym & body)
        .then(pl.lit("name"))
        .when(acronym & ~shouted)
        .then(pl.lit("abbreviation"))
        .when(program | name)
        .then(pl.lit("name"))
        .when(mostly("rare") & spelt(names.SYMBOL))
        .then(pl.lit("abbreviation"))
        .otherwise(pl.lit("term"))
    )


def _has(shard: Shard, tokens: Array, shape: Shape) -> Array:
    words = shard.word.take(tokens, mode="clip")
    return np.asarray(shard.word_shape.take(words) & shape.value > 0)


def _in_sentences(spans: Spans, wanted: Array) -> Cutting:
    """The occurrences that have capitals or are one rare word, each with its sentence."""
    shard, rows = spans.shard, np.flatnonzero(wanted.take(spans.term))
    has = partial(_has, shard)

    def is_rare(tokens: Array) -> Array:
        unknown = has(tokens, Shape.LOWER | _CAPITAL) & ~has(tokens, Shape.KNOWN)
        return np.asarray(unknown & (shard.word_zipf.take(shard.word.take(tokens)) < _RARE))

    start, last = spans.start.take(rows), spans.end.take(rows) - 1
    numbered = shard.tag.take(last) == Tag.DIGIT.value
    capital = has(start, _CAPITAL) & (has(last, _CAPITAL) | numbered)
    rare = ~spans["spaced"].take(rows) & (capital | has(start, Shape.LOWER))
    rare[rare] = is_rare(start[rare]) | is_rare(last[rare])
    kept = np.flatnonzero(capital | rare)
    term, start, end = spans.term.take(rows.take(kept)), start.take(kept), last.take(kept) + 1
    signs = {"capital": capital.take(kept), "rare": rare.take(kept)}
    return with_sentences(Spans(shard, spans.totals, term, start, end, signs))


def _signs(spans: Spans) -> pl.DataFrame:
    """What each of those occurrences says of its term."""
    shard, tag, has = spans.shard, spans.shard.tag, partial(_has, spans.shard)
    start, last, capital, rare = spans.start, spans.end - 1, spans["capital"], spans["rare"]
    before, after, single = tag.take(start - 1), tag.take(last + 1), start == last

    marks = np.flatnonzero(tag < FIRST_WORD)
    following = np.searchsorted(marks, start)
    left, right = marks.take(following - 1), marks.take(following)
    quoted = (tag.take(left) == Tag.QUOTE.value) & (tag.take(right) == Tag.QUOTE.value)
    quoted &= has(left + 1, _CAPITAL) & has(right - 1, _CAPITAL)
    glosses = (before == Tag.OPEN.value) & has(start - 2, Shape.UPPER | Shape.HAN)
    glosses |= (after == Tag.OPEN.value) & has(last + 2, Shape.UPPER)
    running = capital & _in_prose(shard, start)
    opens = (before == Tag.STOP.value) | ((before < FIRST_WORD) & (tag.take(start - 2) == Tag.STOP))
    telling = running & ~quoted & ~np.where(single, opens, glosses)
    whole = after < FIRST_NOUN
    company = _among(shard, last + 1, names.COMPANIES)

    # Free Software Foundation (FSF), or the other way round.
    for_body = single & has(start, Shape.UPPER)
    for_body &= (before == Tag.OPEN.value) | (after == Tag.OPEN.value)
    side = np.where(before[for_body] == Tag.OPEN.value, -1, 1)[:, None]
    near = (start[for_body, None] + side * np.arange(2, 9)).clip(0, len(tag) - 1)
    titled = has(near, _CAPITAL)
    within = (titled | (tag.take(near) < FIRST_CONTENT)) & (tag.take(near) >= FIRST_WORD)
    within = np.logical_and.accumulate(within, axis=1)
    for_body[for_body] = (within & titled & _among(shard, near, names.HEADS)).any(axis=1)

    # A row for each word of each occurrence.
    tokens, sizes = ranges(start, last + 1), last + 1 - start
    firsts = np.cumsum(sizes) - sizes
    common = spans.totals.vocabulary.common.take(spans.words_at(tokens))
    proper = (tag.take(tokens) == Tag.PROPER.value) & ~common
    head = _among(shard, tokens, names.HEADS)
    head &= (tokens == last.repeat(sizes)) | _LINKS.take(tag.take(tokens + 1))
    numbered = _FIGURES.take(tag.take(start + 1)) & (common.take(firsts) | (sizes == 1))
    signs = {
        "term": spans.term,
        "capital": capital,
        "rare": rare,
        "running": running,
        "telling": telling,
        "alone": telling & (company | ~has(last + 1, _CAPITAL)),
        "known": has(start, Shape.KNOWN),
        "plural": has(last, Shape.PLURAL),
        "date": (tag.take(start) == Tag.TIME.value) & (single | _FIGURES.take(tag.take(last))),
        "counted": (_among(shard, start - 1, names.COUNTING) & whole) | numbered,
        "definite": (before == Tag.DETERMINER.value) & whole,
        "proper": capital & np.logical_or.reduceat(proper, firsts),
        "any_common": np.logical_or.reduceat(common, firsts),
        "all_common": np.logical_and.reduceat(common, firsts),
        "for_body": for_body,
        "headed": capital & np.logical_or.reduceat(head, firsts) & ~single,
        "acts": company | (after == Tag.POSSESSIVE.value) | _among(shard, last + 1, names.ACTS),
        "program": _among(shard, last + 1, names.PROGRAMS),
        "subject": ~capital & (before == Tag.STOP.value) & _VERBS.take(after),
    }
    return pl.DataFrame(signs)


def _in_prose(shard: Shard, tokens: Array) -> Array:
    """Whether each token's sentence has words that a heading would give capitals to, or Chinese."""
    plain = (shard.word_shape & (Shape.LOWER | Shape.HAN).value) > 0
    plain &= (shard.word_tag >= FIRST_CONTENT) | _VERBS.take(shard.word_tag)
    ends, _, sentence = distinct(np.searchsorted(shard.stops, tokens))
    first, last = shard.stops.take(ends - 1), shard.stops.take(ends)
    words = plain.take(shard.word.take(ranges(first, last)))
    sizes = last - first
    return np.asarray(np.logical_or.reduceat(words, np.cumsum(sizes) - sizes).take(sentence))


@cache
def _keys(words: str) -> Array:
    return np.sort(word_keys(words.split()))


def _among(shard: Shard, tokens: Array, words: str) -> Array:
    """Whether each token is one of the space-separated words, or its plural."""
    return is_among(shard.word_lemma.take(shard.word.take(tokens)), _keys(words))

"""Telling terms from names and abbreviations."""

import numpy as np
import polars as pl

from multiword.arrays import Array, ranges, rows_with
from multiword.concordance.excerpts import Excerpts
from multiword.counting.keys import Phrases
from multiword.counting.spans import Spans
from multiword.counting.survey import Survey
from multiword.extraction.capitals import kinds_by_capitals
from multiword.extraction.listing import row_of_each
from multiword.languages.chinese.names import TITLES, are_names
from multiword.languages.chinese.segmenter import Segmenter
from multiword.languages.lexicon import word_keys
from multiword.languages.tags import FIRST_WORD, Tag, tag_set
from multiword.options.extraction import KINDS, LANGUAGES, MOST_WORDS, SelectionOptions
from multiword.script import language_of

_CUES = word_keys(["《", "简称", *TITLES.split()])
_AFTER_SHORT_FOR = word_keys(["为", ":"])
_IN_NO_NAME = tag_set(Tag.VERB, Tag.ADVERB, Tag.DIGIT, Tag.VAGUE, Tag.GENERIC, Tag.DATE, Tag.PREFIX)
_LONGEST_SHORT_FORM = 4
_EVERYDAY = 4.2
"""The Zipf frequency of a word such as 学校, which 以下简称 does not make an abbreviation."""


def language_and_kind(survey: Survey, terms: Array, forms: pl.Series) -> pl.DataFrame:
    """The two columns for some candidates, which are shown in these forms."""
    language = pl.select(language=language_of(pl.lit(forms))).to_series()
    kind = pl.repeat("term", len(terms), eager=True).alias("kind")
    for code, kinds_of in ("en", kinds_by_capitals), ("zh", _chinese_kinds):
        if len(rows := np.flatnonzero((language == code).to_numpy())):
            kind.scatter(rows, kinds_of(survey, terms.take(rows), forms.gather(rows)))
    return pl.DataFrame([language, kind])


def _chinese_kinds(survey: Survey, terms: Array, forms: pl.Series) -> pl.Series:
    row = row_of_each(survey, terms)
    shown, beside = zip(*survey.visit_terms("Telling names", _chinese_signs, row), strict=True)
    work, title, short = (
        np.bincount(np.concatenate(rows), minlength=len(terms))
        for rows in zip(*beside, strict=True)
    )
    phrases = pl.concat(shown).sort("row").with_columns(form=forms, title=title > 0)
    name = are_names(phrases, Segmenter(survey.corpus.tokenizer.dictionary)).to_numpy()
    name = name | (2 * work > survey.count.take(terms))
    short = (short > 0) & (forms.str.len_chars() <= _LONGEST_SHORT_FORM).to_numpy()
    return pl.Series(KINDS).gather(np.where(name, 1, 2 * short))


def _chinese_signs(spans: Spans, row: Array) -> tuple[pl.DataFrame, list[Array]]:
    """What the words of the shard's terms say of them.

    Then a term's row for each time that it fills a 《》, stands by a title, or follows 简称.
    """
    spans = spans.where(row.take(spans.term) >= 0)
    shard, words = spans.shard, spans.length
    inner = _IN_NO_NAME.take(shard.tag.take(ranges(spans.start, spans.end)))
    inner[np.cumsum(words) - 1] = False
    shown = {
        "row": row.take(spans.term),
        "words": words,
        "first": shard.word_size.take(shard.word.take(spans.start)),
        "clause": np.logical_or.reduceat(inner, np.cumsum(words) - words),
    }

    def rows_of(start: Array, sizes: Array) -> Array:
        inside = (start > 0) & (start + sizes < len(shard.word))
        start, sizes = start[inside], sizes[inside]
        ends = np.cumsum(sizes)
        keys = Phrases(shard, ranges(start, start + sizes)).keys(ends - sizes, ends)
        terms = spans.totals.table.find(keys)
        rows: Array = row.take(terms[terms >= 0])
        return np.asarray(rows[rows >= 0])

    def up_to_mark(start: Array) -> Array:
        ahead = shard.tag.take(start[:, None] + np.arange(MOST_WORDS + 1), mode="clip")
        sizes = np.argmax(ahead < FIRST_WORD, axis=1)
        return rows_of(start[sizes > 0], sizes[sizes > 0])

    cues = rows_with(shard.word, np.isin(shard.word_exact, _CUES))
    cue = shard.word_exact.take(shard.word.take(cues))
    work, short = cues[cue == _CUES[0]] + 1, cues[cue == _CUES[1]] + 1
    title = cues[(cue != _CUES[0]) & (cue != _CUES[1])]
    sizes = np.tile(np.repeat([2, 3], len(title)), 2)
    by_title = rows_of(np.concatenate([title - 2, title - 3, title + 1, title + 1]), sizes)
    short += np.isin(shard.word_exact.take(shard.word.take(short)), _AFTER_SHORT_FOR)
    short += shard.tag.take(short) == Tag.QUOTE.value
    word = shard.word.take(short)
    short = short[(shard.word_zipf.take(word) < _EVERYDAY) | (shard.word_size.take(word) == 1)]
    return pl.DataFrame(shown), [up_to_mark(work), by_title, up_to_mark(short)]


def of_asked_kind(survey: Survey, among: Array, options: SelectionOptions) -> Array:
    """Which of some candidates have the language and a kind that the options ask for."""
    if not among.any():
        return among
    shown = pl.concat(survey.visit_terms("Naming terms", _forms, among))
    terms = shown["term"].to_numpy()
    table = language_and_kind(survey, terms, shown["form"])
    fits = table["language"].is_in([options.language] if options.language else LANGUAGES)
    fitting = np.zeros(len(survey), bool)
    fitting[terms] = fits & table["kind"].is_in(list(options.kind or KINDS))
    return fitting


def _forms(spans: Spans, among: Array) -> pl.DataFrame:
    spans = spans.where(among.take(spans.term))
    runs = spans.start, spans.end
    forms = pl.Series(Excerpts(spans.shard, runs).runs(*runs), dtype=pl.String)
    return pl.DataFrame({"term": spans.term, "form": forms})

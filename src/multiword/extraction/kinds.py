"""Telling terms from names and abbreviations."""

import numpy as np
import polars as pl

from multiword.arrays import Array
from multiword.concordance.excerpts import Excerpts
from multiword.counting.spans import Spans
from multiword.counting.survey import Survey
from multiword.extraction.capitals import kinds_by_capitals
from multiword.languages.chinese.names import are_names
from multiword.languages.chinese.segmenter import Segmenter
from multiword.languages.lexicon import word_keys
from multiword.languages.tags import FIRST_WORD, Tag
from multiword.options.extraction import KINDS, LANGUAGES, SelectionOptions
from multiword.script import language_of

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
    first_size = np.zeros(len(survey), np.int64)
    titled, shortened = np.zeros((2, len(survey)), np.int32)
    for shown, sizes, titles, shorts in survey.visit_terms("Telling names", _chinese_signs):
        first_size[shown] = sizes
        np.add.at(titled, titles, 1)
        shortened[shorts] = 1
    segmenter = Segmenter(survey.corpus.tokenizer.dictionary)
    name = are_names(forms, pl.Series(first_size.take(terms)), segmenter).to_numpy()
    name = name | (2 * titled.take(terms) > survey.count.take(terms))
    return pl.Series(KINDS).gather(np.where(name, 1, 2 * shortened.take(terms)))


def _chinese_signs(spans: Spans) -> tuple[Array, ...]:
    """The shard's terms and the size of each one's first word; the terms that fill a 《》, once for
    each time; and those that it gives as short forms."""
    shard = spans.shard
    marks = np.flatnonzero(shard.tag < FIRST_WORD)

    def after(words: list[str]) -> Array:
        listed = np.isin(shard.word_exact, word_keys(words))
        return np.flatnonzero(listed.take(shard.word)) + 1

    def up_to_mark(start: Array) -> Array:
        start = start[shard.tag.take(start) >= FIRST_WORD]
        found = spans.terms_of(start, marks.take(np.searchsorted(marks, start)))
        return np.asarray(found[found >= 0])

    short = after(["简称", "简称为"])
    short += np.isin(shard.word_exact.take(shard.word.take(short)), word_keys(["为", ":"]))
    short += shard.tag.take(short) == Tag.QUOTE.value
    rare = shard.word_zipf.take(shard.word.take(short)) < _EVERYDAY
    short = short[rare | (shard.word_size.take(shard.word.take(short)) == 1)]
    sizes = shard.word_size.take(shard.word.take(spans.start))
    return spans.term, sizes, up_to_mark(after(["《"])), up_to_mark(short)


def of_asked_kind(survey: Survey, among: Array, options: SelectionOptions) -> Array:
    """Which of some candidates have the language and a kind that the options ask for."""
    shown = pl.concat(survey.visit_terms("Naming terms", _forms, among))
    terms = shown["term"].to_numpy()
    table = language_and_kind(survey, terms, shown["form"])
    fits = table["language"].is_in([options.language] if options.language else LANGUAGES)
    fitting = np.zeros(len(survey), bool)
    fitting[terms] = fits & table["kind"].is_in(list(options.kind or KINDS))
    return fitting


def _forms(spans: Spans, among: Array) -> pl.DataFrame:
    spans = spans.where(among.take(spans.term))
    forms = pl.Series(Excerpts(spans.shard).runs(spans.start, spans.end), dtype=pl.String)
    return pl.DataFrame({"term": spans.term, "form": forms})

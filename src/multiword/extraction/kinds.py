"""Telling terms from names and abbreviations."""

import numpy as np
import polars as pl

from multiword.arrays import Array
from multiword.concordance.excerpts import Excerpts
from multiword.counting.spans import Spans
from multiword.counting.survey import Survey
from multiword.options.extraction import KINDS, LANGUAGES, SelectionOptions
from multiword.script import language_of


def language_and_kind(survey: Survey, terms: Array, forms: pl.Series) -> pl.DataFrame:
    """The two columns for some candidates, which are shown in these forms."""
    form = pl.lit(forms)
    return pl.select(
        language=language_of(form),
        kind=pl.when(form.str.contains(r"^[A-Z]{2,}s?$"))
        .then(pl.lit("abbreviation"))
        .when(form.str.contains(r"^[A-Z](.* [A-Z]\S*|\S*)$"))
        .then(pl.lit("name"))
        .otherwise(pl.lit("term")),
    )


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

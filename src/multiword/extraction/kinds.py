"""Telling terms from names and abbreviations."""

import polars as pl

from multiword.arrays import Array
from multiword.counting.survey import Survey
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

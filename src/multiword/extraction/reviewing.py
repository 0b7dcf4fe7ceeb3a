"""Applying a review to a table of terms."""

from collections.abc import Sequence

import polars as pl

from multiword.counting.matching import Matcher
from multiword.counting.phrase_lists import searchable
from multiword.languages.tokenizer import Tokenizer
from multiword.reading.lists.review import TEXTS, Entry, Review
from multiword.script import language_of


def apply_review(
    table: pl.DataFrame, review: Review, tokenizer: Tokenizer, accepted_only: bool = False
) -> tuple[pl.DataFrame, Review]:
    """Any table with a `term` column, less its rejected rows and with the reviewer's text.

    With `accepted_only` it has just the accepted terms, and those that it lacked come last.
    The review is returned too, in the table's spelling, for an export to carry over.
    """
    if not review and not accepted_only:
        return table, review
    review = _as_listed(review, table["term"].to_list(), tokenizer)
    if accepted_only:
        review = {term: entry for term, entry in review.items() if entry.decision}
        table = _just(table, list(review))
    term = pl.col("term")
    for field in TEXTS:
        typed = {t: text for t, e in review.items() if (text := getattr(e, field)) is not None}
        if typed:
            own = pl.col(field) if field in table.columns else None
            texts = term.replace_strict(typed, default=own, return_dtype=pl.String)
            table = table.with_columns(texts.replace("", None).alias(field))
    rejected = [name for name, entry in review.items() if entry.decision is False]
    return table.filter(~term.is_in(rejected)), review


def _as_listed(review: Review, listed: Sequence[str], tokenizer: Tokenizer) -> Review:
    """What is said of a term's variants is gathered under its listed form, or else the first."""
    phrases = searchable([*listed, *review])
    matcher = Matcher.of(phrases, tokenizer)
    names = dict(zip(phrases, (matcher.terms[at] for at in matcher.places.tolist()), strict=True))
    names |= {term: term for term in listed}
    gathered: dict[str, Entry] = {}
    for term, entry in review.items():
        name = names.get(term, term)
        gathered[name] = gathered.get(name, Entry()).joined(entry)
    return gathered


def _just(table: pl.DataFrame, terms: list[str]) -> pl.DataFrame:
    absent = pl.DataFrame({"term": terms}, {"term": pl.String}).join(
        table, "term", "anti", maintain_order="left"
    )
    known = {
        "count": pl.lit(0),
        "documents": pl.lit(0),
        "variants": pl.lit([]),
        "language": language_of(pl.col("term")),
    }
    absent = absent.with_columns(
        value.cast(table.schema[name]).alias(name) for name, value in known.items() if name in table
    )
    return pl.concat([table.filter(pl.col("term").is_in(terms)), absent], how="diagonal")

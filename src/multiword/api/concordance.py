"""Keyword-in-context lines for a corpus."""

import warnings
from collections.abc import Iterable

import polars as pl

from multiword.api.corpus import Corpus, as_corpus
from multiword.api.lists import TermList, terms_in
from multiword.counting import concordance as counting
from multiword.counting.matching import Matcher


def concordance(
    corpus: Corpus | Iterable[str],
    terms: TermList,
    *,
    width: int = 40,
    limit: int | None = None,
    exact: bool = False,
) -> pl.DataFrame:
    """The columns `term, document, left, match, right, start, end` for each occurrence.

    `width` is the context on each side, in columns; a Chinese character fills two. `limit` keeps
    that many lines of each term, spread over its documents. `exact` leaves out variants.
    """
    sharded = as_corpus(corpus).sharded
    matcher = Matcher.of(terms_in(terms), sharded.dictionary, exact)
    lines = counting.concordance(sharded, matcher, width, limit)
    found = set(lines["term"].unique())
    if absent := [repr(term) for term in matcher.terms if term not in found]:
        more = f" and {len(absent) - 5:,} more" if len(absent) > 5 else ""
        warnings.warn(f"Not found in these documents: {', '.join(absent[:5])}{more}.", stacklevel=3)
    return lines

"""Everything that a report says, as plain data for the page's script."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import polars as pl

from multiword.counting.matching import Matcher, count_by_document
from multiword.distributions.measures import burstiness
from multiword.evaluation.entries import describe, distinct_terms
from multiword.export.charts import COLOURS
from multiword.extraction.pipeline import Ranking, among
from multiword.extraction.tabulating import tabulate
from multiword.reading.log import ReadLog
from multiword.report import evidence, figures
from multiword.script import language_of

MOST_SKIPPED = 200
"""Skipped files that are named; the rest are only counted."""


def describe_terms(ranking: Ranking, examples: int) -> dict[str, Any]:
    """`terms` holds a column for each fact. `models` is None if there is nothing to fit."""
    corpus, table = ranking.survey.corpus, tabulate(ranking)
    terms: dict[str, Any] = table.select(
        "term",
        pl.col("score").round_sig_figs(5).replace([np.inf, -np.inf, np.nan], None),
        "count",
        "documents",
        "words",
        "variants",
        "abbreviation",
        "example",
        "source",
        burstiness=burstiness(table["count"], table["documents"]).round(2),
        language=language_of(pl.col("term")),
    ).to_dict(as_series=False)
    if table.is_empty():
        return {"terms": terms, "sources": [], "models": None}

    matcher = evidence.numbered_matcher(ranking)
    counts = count_by_document(corpus, matcher)
    quoted, sources = evidence.quotations(corpus, matcher, counts, examples)
    terms |= quoted
    terms["dispersion"] = evidence.dispersion(ranking)
    terms["shorter"] = evidence.shorter_terms(terms["term"], matcher, corpus.tokenizer)
    if ranking.settings.explain:
        terms["reasons"] = evidence.reasons(table["explanation"])
    models = None
    if corpus.documents > 1:
        fitted, models = figures.count_models(counts, matcher.terms)
        terms |= fitted
    return {"terms": terms, "sources": sources, "models": models}


def describe_corpus(ranking: Ranking, log: ReadLog) -> dict[str, Any]:
    corpus = ranking.survey.corpus
    letters = corpus.letters
    shares = zip(("Chinese", "English", "other languages"), letters, strict=True)
    return {
        "documents": corpus.documents,
        "words": corpus.words,
        "languages": [(name, round(n / sum(letters), 4)) for name, n in shares if n],
        "candidates": int(ranking.eligible.sum()),
        "skipped": log.skipped[:MOST_SKIPPED],
        "skippedCount": len(log.skipped),
        "brokenBytes": log.broken_bytes,
        "zipf": figures.zipf_law(ranking.survey.count[ranking.eligible]),
    }


def describe_settings(ranking: Ranking) -> dict[str, str]:
    """The options that shaped the list. Lists and rankers are described, never named by path."""
    settings, corpus = ranking.settings, ranking.survey.corpus
    said = {
        "Method": settings.method + (", with a trained ranker" if settings.ranker else ""),
        "Minimum count": f"{settings.min_count_for(corpus.words):,}",
        "Words in a term": f"{settings.min_words} to {settings.max_words}",
        "Listed": f"Selected terms, at most {settings.top:,}" if settings.top else "All candidates",
    }
    for name in ("retain", "alpha", "beta"):
        if (value := getattr(settings, name)) != getattr(type(settings), name):
            said[name.capitalize()] = f"{value:g}"
    lists = {
        "Stop words": settings.stop_words,
        "Excluded terms": settings.exclude + settings.rejected,
        "Dictionary words": corpus.tokenizer.dictionary,
    }
    return said | {name: f"{len(words):,}" for name, words in lists.items() if words}


def earlier_decisions(ranking: Ranking, rejected: Sequence[str]) -> dict[str, Any]:
    """The rows accepted before, and the decisions on terms that are not listed.

    The page's download repeats the latter, so that a second round loses nothing of the first.
    """
    accepted, survey = ranking.settings.accepted, ranking.survey
    keys = Matcher.of(accepted, survey.corpus.tokenizer).given_keys
    listed = np.isin(keys, survey.totals.table.keys.take(ranking.terms))
    absent = [term for term, shown in zip(accepted, listed, strict=True) if not shown]
    return {
        "accepted": np.flatnonzero(among(survey, accepted).take(ranking.terms)).tolist(),
        "unlisted": [(term, "accept") for term in absent] + [(term, "reject") for term in rejected],
    }


def compare_methods(ranking: Ranking, gold: Sequence[str], methods: list[str]) -> dict[str, Any]:
    """The rows that are gold terms, and each method's precision against its recall."""
    survey, wanted = ranking.survey, distinct_terms(describe(gold))
    keys = survey.totals.table.keys.take(ranking.terms)
    curves = [figures.method_curve(survey.corpus, ranking.settings, name, gold) for name in methods]
    return {
        "rows": np.flatnonzero(np.isin(keys, wanted["key"].to_numpy())).tolist(),
        "terms": len(wanted),
        "curves": curves,
        "colours": COLOURS,
    }

"""Everything that a report says, as plain data for the page's script."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import polars as pl

from multiword.corpus.stored import ShardedCorpus
from multiword.counting.matching import count_by_document
from multiword.distributions.measures import burstiness
from multiword.evaluation.entries import describe, distinct_terms
from multiword.export.charts import COLOURS
from multiword.export.tables import DIGITS
from multiword.extraction.pipeline import Ranking
from multiword.extraction.settings import Settings
from multiword.reading.log import ReadLog
from multiword.report import evidence, figures

MOST_SKIPPED = 200
"""Skipped files that are named; the rest are only counted."""


def describe_terms(ranking: Ranking, table: pl.DataFrame, examples: int) -> dict[str, Any]:
    """`terms` holds a column for each fact. `models` is None if there is nothing to fit.

    `columns` names those of the term table, which the page's glossary has too.
    """
    corpus, shown = ranking.survey.corpus, table.drop("explanation", strict=False)
    figure = pl.col(pl.Float64)
    rounded = pl.when(figure.abs() >= 1).then(figure.round(DIGITS))
    terms: dict[str, Any] = shown.with_columns(
        rounded.otherwise(figure.round_sig_figs(DIGITS)).replace([np.inf, -np.inf, np.nan], None),
        burstiness=burstiness(table["count"], table["documents"]).round(2),
    ).to_dict(as_series=False)
    said: dict[str, Any] = {"columns": shown.columns, "terms": terms, "cut": _cut(ranking)}
    if table.is_empty():
        return said | {"sources": [], "models": None}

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
    if all(corpus.letters[:2]):  # Chinese and English; alignment is slow to import
        from multiword.report.translations import describe_translations

        translated, said["segments"] = describe_translations(ranking, terms["language"])
        terms |= translated
    return said | {"sources": sources, "models": models}


def _cut(ranking: Ranking) -> str | None:
    """What ended the list, if it lacks some of the candidates."""
    settings = ranking.settings
    if settings.all or settings.accepted_only:
        return None
    if ranking.eligible.take(ranking.terms).sum() == ranking.eligible.sum():
        return None
    return "top" if settings.top and len(ranking.terms) >= settings.top else "method"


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
        "losses": log.losses(),
        "zipf": figures.zipf_law(ranking.survey.count[ranking.eligible]),
    }


def describe_settings(settings: Settings, corpus: ShardedCorpus) -> dict[str, str]:
    """The options that shaped the list. Lists and rankers are described, never named by path."""
    trained = settings.ranker or settings.head
    said = {
        "Method": settings.method + (", with a trained ranker" if trained else ""),
        "Minimum count": f"{settings.min_count_for(corpus.words):,}",
        "Words in a term": f"{settings.min_words} to {settings.max_words}",
        "Listed": f"Selected terms, at most {settings.top:,}" if settings.top else "All candidates",
    }
    if settings.language:
        said["Language"] = {"en": "English", "zh": "Chinese"}[settings.language]
    if settings.kind:
        said["Kinds"] = ", ".join(settings.kind)
    for name in ("retain", "alpha", "beta"):
        if (value := getattr(settings, name)) != getattr(type(settings), name):
            said[name.capitalize()] = f"{value:g}"
    lists = {
        "Stop words": settings.stop_words,
        "Excluded terms": settings.exclude,
        "Dictionary words": corpus.tokenizer.dictionary,
    }
    return said | {name: f"{len(words):,}" for name, words in lists.items() if words}


def compare_methods(
    ranking: Ranking, settings: Settings, gold: Sequence[str], methods: list[str]
) -> dict[str, Any]:
    """The rows that are gold terms, and each method's precision against its recall."""
    survey, wanted = ranking.survey, distinct_terms(describe(gold))
    keys = survey.totals.table.keys.take(ranking.terms)
    curves = [figures.method_curve(survey.corpus, settings, name, gold) for name in methods]
    return {
        "rows": np.flatnonzero(np.isin(keys, wanted["key"].to_numpy())).tolist(),
        "terms": len(wanted),
        "curves": curves,
        "colours": COLOURS,
    }

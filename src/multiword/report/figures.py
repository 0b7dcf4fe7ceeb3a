"""The figures behind the page's charts: count models, Zipf's law and precision against recall."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import polars as pl

from multiword.arrays import Array
from multiword.corpus.stored import ShardedCorpus
from multiword.counting.document_counts import DocumentCounts
from multiword.distributions import MODELS, PAPER_MODELS, TABLE_MODELS
from multiword.distributions.table import count_table, fit_table
from multiword.distributions.zipf import zipf
from multiword.evaluation.comparison import average_precision, compare, precision_recall_curve
from multiword.export.charts import COLOURS, FLOOR
from multiword.extraction.listing import list_terms
from multiword.extraction.pipeline import rank_terms
from multiword.extraction.settings import Settings
from multiword.report.evidence import by_term

CURVE_POINTS = 250


def count_models(
    counts: DocumentCounts, rows: Sequence[str]
) -> tuple[dict[str, Any], dict[str, Any]]:
    """For each term, the paper's table, its errors and the best model; then their summary."""
    fits, size = fit_table(counts, rows), len(counts)
    # The table shows three decimals, and the chart's log axis needs small shares, but no zero.
    figure = pl.col(pl.Float64)
    short = pl.when(figure >= 0.01).then(figure.round(3)).otherwise(figure.round_sig_figs(4))
    shares = count_table(counts, rows).with_columns(pl.col(*PAPER_MODELS).clip(1e-20))
    paper = fits.filter(pl.col("model").is_in(PAPER_MODELS)).with_columns(short)
    best = fits.filter("best")["model"].to_list()
    columns = {
        "shares": by_term(
            shares.with_columns(short), size, "count", "documents", "actual", *PAPER_MODELS
        ),
        "errors": by_term(paper, size, "gross_error", "local_error"),
        "model": best,
    }
    summary = {
        "names": MODELS,
        "paper": PAPER_MODELS,
        "colours": COLOURS[: len(PAPER_MODELS)],
        "floor": FLOOR * 100 / len(counts.lengths),
        "best": [
            {"model": MODELS[name].partition(" with ")[0], "terms": best.count(name)}
            for name in TABLE_MODELS
        ],
    }
    return columns, summary


def zipf_law(counts: Array) -> dict[str, Any] | None:
    """Rank against count, where there are two counts to draw a line through."""
    counts = counts[counts > 0]
    if not len(counts) or counts.min() == counts.max():
        return None
    law = zipf(counts)
    points = law.ranks.with_columns(pl.col("fitted").round_sig_figs(4)).to_dicts()
    return {"exponent": round(law.exponent, 2), "candidates": len(counts), "points": points}


def method_curve(
    corpus: ShardedCorpus, settings: Settings, method: str, gold: Sequence[str]
) -> dict[str, Any]:
    """What `extract --all` with this method, and then `evaluate`, would find."""
    ranker = settings.ranker if method == settings.method else None
    settings = replace(settings, method=method, top=None, all=True, explain=False, ranker=ranker)
    ranking = rank_terms(corpus, settings)
    ranked = list_terms(ranking.survey, ranking.terms, ranking.score)["term"].to_list()
    curve = precision_recall_curve(compare(ranked, gold))
    # Precision is drawn where recall grows, as average precision reads it.
    steps = curve.filter(pl.col("recall").diff().fill_null(pl.col("recall")) > 0)
    drawn = np.linspace(0, len(steps) - 1, min(len(steps), CURVE_POINTS)).round().astype(int)
    return {
        "method": method,
        "listed": len(curve),
        "averagePrecision": round(average_precision(curve), 4),
        "bestF": round(float(curve["f"].to_numpy().max(initial=0)), 4),
        "recall": round(float(curve["recall"].to_numpy().max(initial=0)), 4),
        "points": steps[drawn].drop("f").with_columns(pl.col(pl.Float64).round(4)).to_dicts(),
    }

"""The tables of `multiword fit`: a row for each term and model, and the paper's rows by count."""

from collections.abc import Callable, Sequence

import numpy as np
import polars as pl

from multiword.distributions import MODELS, PAPER_MODELS, TABLE_MODELS, measures
from multiword.distributions.fitting import Fit, fitter
from multiword.distributions.goodness import errors, goodness_of_fit
from multiword.distributions.sample import Counts, Sample, lengths_of, map_samples, require_corpus

Names = Sequence[str] | pl.Series


def fit_table(counts: Counts, terms: Names, models: Sequence[str] = TABLE_MODELS) -> pl.DataFrame:
    """A row for each term and model: fit measures, the term's own measures, then parameters.

    Each must occur. `best` marks a term's lowest AIC. A parameter is null in other models' rows.
    """
    return _tabulate(_model_rows, counts, terms, models)


def count_table(counts: Counts, terms: Names, models: Sequence[str] = PAPER_MODELS) -> pl.DataFrame:
    """The paper's table, with a row for each term and each count that was seen.

    The columns are `term, count, documents`, then percentages: `actual` and one for each model.
    """
    return _tabulate(_count_rows, counts, terms, models)


def with_errors(by_count: pl.DataFrame, fitted: pl.DataFrame) -> pl.DataFrame:
    """A `count_table` as the paper prints it: each term's rows end in its two errors.

    The errors come from a `fit_table`, and `count` becomes text so that it can name them.
    """
    terms = by_count.select("term").unique(maintain_order=True)
    models = [name for name in by_count.columns if name in MODELS]
    wanted = fitted.filter(pl.col("model").is_in(models))
    feet = [
        wanted.pivot("model", index="term", values=error).with_columns(count=pl.lit(error))
        for error in ("gross_error", "local_error")
    ]
    rows = pl.concat([by_count.cast({"count": pl.String}), *feet], how="diagonal")
    return terms.join(rows, on="term", maintain_order="left_right")


def _tabulate(
    rows: Callable[[Sample, pl.Series, list[Fit]], pl.DataFrame],
    counts: Counts,
    terms: Names,
    models: Sequence[str],
) -> pl.DataFrame:
    names = pl.Series("term", terms, pl.String)
    require_corpus(lengths_of(counts))
    fitters = [fitter(model, counts) for model in dict.fromkeys(models)]
    blocks = map_samples(lambda some, at: rows(some, names[at], [f(some) for f in fitters]), counts)
    return pl.concat(blocks)


def _model_rows(sample: Sample, names: pl.Series, fits: list[Fit]) -> pl.DataFrame:
    judged = [_judge(sample, fit) for fit in fits]
    columns = {name: np.column_stack([row[name] for row in judged]) for name in judged[0]}
    # The margin lets the earlier model win a tie, which optimiser noise would otherwise decide.
    aic = columns["aic"]
    best = (aic <= aic.min(axis=1, keepdims=True) + 1e-5).argmax(axis=1)
    columns["best"] = best[:, None] == np.arange(len(fits))
    columns["converged"] = np.column_stack([fit.converged for fit in fits])
    own = {
        "count": sample.count.astype(np.int64),
        "documents": sample.documents.astype(np.int64),
        "burstiness": measures.burstiness(sample.count, sample.documents),
        "ridf": measures.ridf(sample.count, sample.documents, sample.total_documents),
        "topicality": measures.topicality(sample),
    }
    columns |= {name: np.repeat(values, len(fits)) for name, values in own.items()}
    for place, fit in enumerate(fits):
        for name, values in fit.parameters.items():
            columns.setdefault(name, np.full(aic.shape, np.nan))[:, place] = values
    for name, measure in (
        ("dp", measures.deviation_of_proportions),
        ("juilland_d", measures.juilland_d),
    ):
        columns[name] = np.repeat(measure(sample), len(fits))
    term, model = np.divmod(np.arange(aic.size), len(fits))
    series = [pl.Series(name, values.ravel(), nan_to_null=True) for name, values in columns.items()]
    labels = [names.gather(term), pl.Series("model", [fit.model for fit in fits]).gather(model)]
    return pl.DataFrame(labels + series).cast({"degrees_of_freedom": pl.Int64})


def _judge(sample: Sample, fit: Fit) -> dict[str, np.ndarray]:
    chance, log_likelihood = fit.cell_probabilities(sample), fit.log_likelihood_of(sample)
    gross_error, local_error = errors(sample, chance)
    estimated = len(fit.family.typical(sample))
    return {
        "gross_error": gross_error,
        "local_error": local_error,
        "log_likelihood": log_likelihood,
        "aic": 2 * estimated - 2 * log_likelihood,
        **goodness_of_fit(sample, chance, estimated),
    }


def _count_rows(sample: Sample, names: pl.Series, fits: list[Fit]) -> pl.DataFrame:
    cells = sample.cells
    columns = {
        "term": names.gather(cells.owners()),
        "count": cells.count,
        "documents": cells.documents.astype(np.int64),
        "actual": 100 * cells.documents / sample.total_documents,
    }
    estimates = {fit.model: 100 * fit.cell_probabilities(sample) for fit in fits}
    return pl.DataFrame(columns | estimates).filter(cells.documents > 0)

"""Zipf's law for a term list (section 4.1 of the paper)."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import ArrayLike
from scipy.special import zeta

from multiword.errors import InputError


@dataclass(frozen=True, eq=False)
class Zipf:
    """`spectrum` is the paper's view: a row for each `count`, lowest first, with its `terms`,
    their share (`frequency`), the row's `rank` and the `product` of those two. The share falls
    as count^-`spectrum_exponent`.

    `ranks` is the classic view: a row for each `count`, highest first, with the mid `rank` of
    its terms and the `fitted` count, which falls as rank^-`exponent`.
    """

    spectrum: pl.DataFrame
    spectrum_exponent: float
    ranks: pl.DataFrame
    exponent: float


def zipf(counts: ArrayLike) -> Zipf:
    """Analyse the corpus counts of a term list. Terms that never occur are left out."""
    values = np.asarray(counts, np.int64)
    count, terms = np.unique(values[values > 0], return_counts=True)
    if len(count) < 2:
        raise InputError("Zipf's law needs terms with two different counts. Give more text.")
    order, share = np.arange(1, len(count) + 1), terms / terms.sum()
    spectrum = pl.DataFrame(
        {"count": count, "terms": terms, "frequency": share, "rank": order}
    ).with_columns(product=pl.col("frequency") * pl.col("rank"))

    rank = np.cumsum(terms[::-1]) - (terms[::-1] - 1) / 2
    slope, intercept = np.polyfit(np.log(rank), np.log(count[::-1]), 1)
    fitted = np.exp(intercept) * rank**slope
    ranks = pl.DataFrame({"rank": rank, "count": count[::-1], "fitted": fitted})
    mean_log = float((share * np.log(count)).sum())
    return Zipf(spectrum, _power_law_exponent(mean_log, int(count[0])), ranks, float(-slope))


def _power_law_exponent(mean_log: float, least: int) -> float:
    """Maximum likelihood for P(c) = c^-s / ζ(s, least), by narrowing a grid around the peak."""
    low, high = 1 + 1e-6, 600 / np.log(least + 1)  # beyond this, ζ underflows
    for _ in range(8):
        grid = np.linspace(low, high, 41)
        best = int(np.argmin(grid * mean_log + np.log(zeta(grid, least))))
        low, high = grid[max(best - 1, 0)], grid[min(best + 1, 40)]
    return float(low + high) / 2

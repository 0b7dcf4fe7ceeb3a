"""The weightings. Each learns from a corpus's counts, and then weighs any document's.

A feature occurs `count` times in a document, and in `df` of the corpus's N documents.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from multiword.arrays import Array
from multiword.counting.document_counts import DocumentCounts
from multiword.distributions import MODELS, measures
from multiword.errors import choose
from multiword.weighting.features import Rows

if TYPE_CHECKING:
    from multiword.distributions.fitting import Fit

Weigh = Callable[[Rows], Array]
"""Gives a weight for each entry. It can be pickled, for joblib's workers."""
Weighting = Callable[[Rows, int], Weigh]
"""Learns from a corpus's counts and the number of features."""

K1, B = 1.2, 0.75
PRIOR_REPEATS, PRIOR_DOCUMENTS = 0.5, 4
"""γ is drawn towards 1/8, as if this many further documents had been seen."""
LEAD = 20
"""Words: about an opening sentence."""


@dataclass(frozen=True, eq=False)
class Scaled:
    """A function of the count, times a number for the feature."""

    local: Weigh
    scale: Array

    def __call__(self, rows: Rows) -> Array:
        return np.asarray(self.local(rows) * self.scale.take(rows.columns))


def _raw(rows: Rows) -> Array:
    return rows.counts.astype(np.float64)


def _sublinear(rows: Rows) -> Array:
    return np.asarray(1 + np.log(rows.counts))


def _early(rows: Rows) -> Array:
    return np.asarray(_sublinear(rows) / np.cbrt(1 + rows.positions / LEAD))


def _saturated(rows: Rows, mean_length: float) -> Array:
    damping = rows.spread(K1 * (1 - B + B * rows.lengths / mean_length))
    return np.asarray(rows.counts * (K1 + 1) / (rows.counts + damping))


def _documents(rows: Rows, features: int) -> Array:
    return np.bincount(rows.columns, minlength=features)


def _idf(rows: Rows, df: Array) -> Array:
    return np.asarray(np.log((1 + len(rows.lengths)) / (1 + df)) + 1)


def count(rows: Rows, features: int) -> Weigh:
    return _raw


def tf_idf(rows: Rows, features: int) -> Weigh:
    """(1 + ln count) × idf, where idf = ln((1 + N) / (1 + df)) + 1, as in scikit-learn."""
    return Scaled(_sublinear, _idf(rows, _documents(rows, features)))


def burstiness(rows: Rows, features: int) -> Scaled:
    """tf-idf × √γ, where G's γ is the smoothed share of a feature's documents that repeat it."""
    df = _documents(rows, features)
    repeating = np.bincount(rows.columns[rows.counts > 1], minlength=features)
    gamma = (repeating + PRIOR_REPEATS) / (df + PRIOR_DOCUMENTS)
    return Scaled(_sublinear, _idf(rows, df) * np.sqrt(gamma))


def salience(rows: Rows, features: int) -> Weigh:
    """burstiness × (1 + position / 20)^(-1/3) × (1 - c⁴ / 2).

    A text states its subject early, so a late first mention counts for less. Names are bursty
    too, but belong to an event more than to a subject: c is the share of a feature's documents
    that always capitalise it, and the power spares words that merely begin some sentences.
    """
    capitalised = np.bincount(rows.columns[rows.capitalised], minlength=features)
    share = capitalised / np.maximum(_documents(rows, features), 1)
    return Scaled(_early, burstiness(rows, features).scale * (1 - share**4 / 2))


def bm25(rows: Rows, features: int) -> Weigh:
    """Okapi BM25, with the idf that is never negative: ln(1 + (N - df + 0.5) / (df + 0.5))."""
    df = _documents(rows, features)
    idf = np.log1p((len(rows.lengths) - df + 0.5) / (df + 0.5))
    mean_length = max(int(rows.lengths.sum()), 1) / max(len(rows.lengths), 1)
    return Scaled(partial(_saturated, mean_length=mean_length), idf)


def ridf(rows: Rows, features: int) -> Weigh:
    """(1 + ln count) × residual IDF, or 0 for a feature spread more evenly than by chance."""
    total = np.bincount(rows.columns, rows.counts, features)
    residual = measures.ridf(total, _documents(rows, features), max(len(rows.lengths), 1))
    return Scaled(_sublinear, np.maximum(residual, 0))


def surprisal(rows: Rows, features: int, model: str = "g") -> Weigh:
    """-log2 P(count or more), under a shrunk fit of the count model."""
    from multiword.distributions.fitting import fit_model  # SciPy is slow to import

    return partial(_surprisal, fit=fit_model(rows.by_feature(features), model, shrink=True))


def _surprisal(rows: Rows, fit: "Fit") -> Array:
    # Each entry is taken for a term of its own, so that absent features cost nothing.
    documents = rows.owners()
    entries = DocumentCounts(np.arange(len(documents) + 1), documents, rows.counts, rows.lengths)
    return fit[rows.columns].surprisal(entries)


WEIGHTINGS: dict[str, Weighting] = {
    "salience": salience,
    "burstiness": burstiness,
    "count": count,
    "tf-idf": tf_idf,
    "bm25": bm25,
    "ridf": ridf,
    "surprisal": surprisal,
}
DEFAULT = "salience"
UNSCALED = ("count", "bm25")
"""The others' rows are scaled to length 1, unless the user says otherwise."""


def find_weighting(name: str, model: str = "g") -> Weighting:
    """`model` is the count model of `surprisal`."""
    choose("model", model, MODELS)
    weighting = choose("weighting", name, WEIGHTINGS)
    return partial(surprisal, model=model) if name == "surprisal" else weighting


def unit_rows(rows: Rows, weights: Array) -> Array:
    """The weights, scaled so that each row that has any is of Euclidean length 1."""
    documents = rows.owners()
    norms = np.sqrt(np.bincount(documents, weights * weights))
    norms[norms == 0] = 1
    return np.asarray(weights / norms.take(documents))

"""Comparing the models on documents that they were not fitted to."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from multiword.arrays import Flags
from multiword.counting.document_counts import DocumentCounts
from multiword.distributions import MODELS
from multiword.distributions.fitting import fit_model
from multiword.errors import InputError

MIN_DOCUMENTS = 4


def compare_models(
    counts: DocumentCounts, models: Sequence[str] = tuple(MODELS), *, seed: int = 0
) -> pl.DataFrame:
    """Fit shrunk models to a random half of the documents and score the other half, both ways.

    A row a model, best first: `log_loss` is the mean over terms, in nats for one half;
    `below_g` is the percentage by which that beats G's, which is always fitted; `wins` counts
    the terms that the model predicts best, and `unconverged` the fits that stopped short.
    """
    worded = np.flatnonzero(counts.lengths)
    if len(worded) < MIN_DOCUMENTS or not len(counts):
        raise InputError(
            f"A held-out comparison needs a term and {MIN_DOCUMENTS} documents with words; "
            f"there are {len(counts)} and {len(worded)}. Give more documents."
        )
    first, second = np.zeros((2, len(counts.lengths)), bool)
    shuffled = np.random.default_rng(seed).permutation(worded)
    first[shuffled[::2]], second[shuffled[1::2]] = True, True
    halves = select_documents(counts, first), select_documents(counts, second)

    names = list(dict.fromkeys([*models, "g"]))
    loss, unconverged = np.zeros((len(names), len(counts))), np.zeros(len(names), np.int64)
    for row, name in enumerate(names):
        for train, test in (halves, halves[::-1]):
            fit = fit_model(train, name, shrink=True)
            loss[row] -= fit.log_likelihood(test) / 2
            unconverged[row] += (~fit.converged).sum()
    mean = loss.mean(axis=1)
    columns = {
        "model": names,
        "log_loss": mean,
        "below_g": 100 * (1 - mean / mean[names.index("g")]),
        "wins": np.bincount(loss.argmin(axis=0), minlength=len(names)),
        "unconverged": unconverged,
    }
    return pl.DataFrame(columns).sort("log_loss", maintain_order=True)


def select_documents(counts: DocumentCounts, chosen: Flags) -> DocumentCounts:
    """The same terms in some of the documents, which are numbered afresh."""
    kept = np.flatnonzero(chosen[counts.documents])
    number = (np.cumsum(chosen) - 1).astype(np.int32)
    starts, documents = np.searchsorted(kept, counts.starts), number[counts.documents[kept]]
    return DocumentCounts(starts, documents, counts.counts[kept], counts.lengths[chosen])

"""The count models: one module each, which defines `MODEL`."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from multiword.arrays import Array, Flags, Floats, Ints
from multiword.distributions.newton import Curve, Likelihood
from multiword.distributions.sample import Sample

Parameters = tuple[Array, ...]


@dataclass(frozen=True)
class Model:
    """A family of distributions of a term's count k in a document of n words.

    `logpmf` and `sf` take (k, n, *parameters) and `rvs` takes (generator, n, *parameters);
    all broadcast. `estimate` gives the plain parameters and whether each fit converged.

    The other three work on a *point*: the parameters as logarithms or log-odds, free of bounds.
    `typical` is the point of an ordinary term found in as many documents, `curve` is the
    log-likelihood of some of a sample's terms, and `parameters_at` converts a point back.
    """

    parameters: tuple[str, ...]
    uses_length: bool
    logpmf: Callable[..., Array]
    sf: Callable[..., Array]
    rvs: Callable[..., Array]
    estimate: Callable[[Sample], tuple[Parameters, Flags]] | None
    typical: Callable[[Sample], Floats]
    curve: Callable[[Sample, Ints], Likelihood]
    parameters_at: Callable[[Floats, Sample], Parameters]


def log(x: Array) -> Array:
    """The logarithm of a probability, for which zero is no accident."""
    with np.errstate(divide="ignore"):
        return np.asarray(np.log(x))


def softplus(x: Array) -> Array:
    """log(1 + e^x); several times as fast as `np.logaddexp`."""
    return np.asarray(np.maximum(x, 0) + np.log1p(np.exp(-np.abs(x))))


def share_of_documents(sample: Sample) -> Floats:
    """The share of documents that hold each term, kept off 0 and 1 by Jeffreys's prior."""
    return (sample.documents + 0.5) / (sample.total_documents + 1)


def coin_tosses(log_odds: Floats, heads: Floats, tosses: Floats) -> Curve:
    """The log-likelihood of independent coins, one for each row of the arguments."""
    cost = softplus(log_odds)
    chance = np.exp(log_odds - cost)
    curvature = np.eye(len(log_odds))[:, :, None] * (-tosses * chance * np.exp(-cost))
    return Curve((heads * log_odds - tosses * cost).sum(axis=0), heads - tosses * chance, curvature)

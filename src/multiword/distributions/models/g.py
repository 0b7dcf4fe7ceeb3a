"""Katz's G: a term enters a document (α), recurs (γ), and then averages B occurrences.

P(0) = 1 - α, P(1) = α(1 - γ), and P(k) = αγ / (B - 1) * (1 - 1 / (B - 1))^(k - 2) from k = 2.
The paper's Eq. 4 prints P(1) without α, and so does not sum to one.
"""

from collections.abc import Callable

import numpy as np
from scipy.special import expit, logit, xlog1py

from multiword.arrays import Array, Flags, Floats, Ints
from multiword.distributions.models import Model, Parameters, coin_tosses, log, share_of_documents
from multiword.distributions.newton import Likelihood
from multiword.distributions.sample import Sample


def _stop(b: Array) -> Array:
    """The chance that a burst ends at each step. B is undefined for a term that never recurs."""
    return np.asarray(1 / (np.fmax(b, 2) - 1))


def logpmf(k: Array, n: Array, alpha: Array, gamma: Array, b: Array) -> Array:
    tail = log(gamma * _stop(b)) + xlog1py(np.maximum(k - 2, 0), -_stop(b))
    return np.where(k == 0, log(1 - alpha), log(alpha) + np.where(k == 1, log(1 - gamma), tail))


def sf(k: Array, n: Array, alpha: Array, gamma: Array, b: Array) -> Array:
    return np.asarray(alpha * np.where(k == 0, 1, gamma * (1 - _stop(b)) ** np.maximum(k - 1, 0)))


def rvs(generator: np.random.Generator, n: Array, alpha: Array, gamma: Array, b: Array) -> Array:
    enters, recurs = generator.random(n.shape) < alpha, generator.random(n.shape) < gamma
    return np.asarray(enters * (1 + recurs * generator.geometric(_stop(b))))


def in_other_parameters(as_g: Callable[..., Parameters]) -> list[Callable[..., Array]]:
    """`logpmf`, `sf` and `rvs` of a model that is G at `as_g(n, *parameters)`."""

    def converted(function: Callable[..., Array]) -> Callable[..., Array]:
        return lambda first, n, *parameters: function(first, n, *as_g(n, *parameters))

    return [converted(logpmf), converted(sf), converted(rvs)]


def estimate(sample: Sample) -> tuple[Parameters, Flags]:
    alpha = sample.documents / sample.total_documents
    gamma = sample.repeating / np.maximum(sample.documents, 1)
    in_bursts = sample.count - (sample.documents - sample.repeating)
    b = in_bursts / np.where(sample.repeating > 0, sample.repeating, np.nan)
    return (alpha, gamma, b), np.ones(len(sample), bool)


def typical(sample: Sample) -> Floats:
    alpha = logit(share_of_documents(sample))
    return np.array([alpha, np.full_like(alpha, -1.5), np.full_like(alpha, -1.0)])


def curve(sample: Sample, terms: Ints) -> Likelihood:
    documents, repeating = sample.documents[terms], sample.repeating[terms]
    repeats = sample.count[terms] - documents
    heads = np.array([documents, repeating, repeats - repeating])
    tosses = np.array([np.full(len(terms), sample.total_documents), documents, repeats])
    return lambda point: coin_tosses(point, heads, tosses)


def parameters_at(point: Floats, sample: Sample) -> Parameters:
    return expit(point[0]), expit(point[1]), 2 + np.exp(point[2])


MODEL = Model(
    ("alpha", "gamma", "B"), False, logpmf, sf, rvs, estimate, typical, curve, parameters_at
)

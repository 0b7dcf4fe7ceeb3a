"""Katz's K-mixture: P(k) = (1 - α)[k = 0] + α / (β + 1) * (β / (β + 1))^k, with α = mean / β.

The parameters are the mean and β, because α is infinite for a term that never recurs. This is
G with γ = β / (β + 1) and B = β + 2.
"""

import numpy as np
from scipy.special import expit

from multiword.arrays import Array, Flags, Floats, Ints
from multiword.distributions.models import Model, Parameters, coin_tosses, g
from multiword.distributions.newton import Likelihood
from multiword.distributions.sample import Sample


def _as_g(n: Array, mean: Array, beta: Array) -> Parameters:
    return np.minimum(mean / (beta + 1), 1), beta / (beta + 1), beta + 2


logpmf, sf, rvs = g.in_other_parameters(_as_g)


def estimate(sample: Sample) -> tuple[Parameters, Flags]:
    beta = (sample.count - sample.documents) / np.maximum(sample.documents, 1)
    return (sample.count / sample.total_documents, beta), np.ones(len(sample), bool)


def typical(sample: Sample) -> Floats:
    return g.typical(sample)[:2]


def curve(sample: Sample, terms: Ints) -> Likelihood:
    documents, count = sample.documents[terms], sample.count[terms]
    heads = np.array([documents, count - documents])
    tosses = np.array([np.full(len(terms), sample.total_documents), count])
    return lambda point: coin_tosses(point, heads, tosses)


def parameters_at(point: Floats, sample: Sample) -> Parameters:
    beta = np.exp(point[1])
    return expit(point[0]) * (beta + 1), beta


MODEL = Model(("mean", "beta"), False, logpmf, sf, rvs, estimate, typical, curve, parameters_at)

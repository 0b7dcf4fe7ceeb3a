"""Poisson: occurrences are independent, with the same mean in every document."""

import numpy as np
from scipy.special import gammaln, pdtrc, xlogy

from multiword.arrays import Array, Flags, Floats, Ints
from multiword.distributions.models import Model, Parameters, share_of_documents
from multiword.distributions.newton import Curve, Likelihood
from multiword.distributions.sample import Sample


def logpmf(k: Array, n: Array, mean: Array) -> Array:
    return np.asarray(xlogy(k, mean) - mean - gammaln(k + 1))


def sf(k: Array, n: Array, mean: Array) -> Array:
    return np.asarray(pdtrc(k, mean))


def rvs(generator: np.random.Generator, n: Array, mean: Array) -> Array:
    return generator.poisson(mean)


def estimate(sample: Sample) -> tuple[Parameters, Flags]:
    return (sample.count / sample.total_documents,), np.ones(len(sample), bool)


def typical(sample: Sample) -> Floats:
    return np.log([-1.3 * np.log1p(-share_of_documents(sample))])


def curve(sample: Sample, terms: Ints) -> Likelihood:
    count = sample.count[terms]

    def at(point: Floats) -> Curve:
        expected = sample.total_documents * np.exp(point)
        return Curve((count * point - expected)[0], count - expected, -expected[None])

    return at


def parameters_at(point: Floats, sample: Sample) -> Parameters:
    return (np.exp(point[0]),)


MODEL = Model(("mean",), False, logpmf, sf, rvs, estimate, typical, curve, parameters_at)

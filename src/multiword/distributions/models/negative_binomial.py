"""Negative binomial with exposure: mean m = rate * n, variance m + dispersion * m^2.

Dispersion 0 is the Poisson with exposure. A point is the logarithms of the rate and of
rate * dispersion, which the data estimate almost independently.
"""

from functools import partial

import numpy as np
from scipy.special import betainc, betaln

from multiword.arrays import Array, Flags, Floats, Ints
from multiword.distributions.models import Model, Parameters, log, poisson, share_of_documents
from multiword.distributions.newton import Curve, Likelihood, maximise, tolerance
from multiword.distributions.sample import Sample

# Stands in for zero in the formulas, where it differs from the Poisson by rounding only.
TINY = 1e-30


def logpmf(k: Array, n: Array, rate: Array, dispersion: Array) -> Array:
    size = 1 / np.maximum(dispersion, TINY)
    log_zero = -(size + k) * np.log1p(rate / size * n)
    if not k.any():
        return np.asarray(log_zero)
    some = np.maximum(k, 1)
    ways = -np.log(some) - betaln(size, some)
    return np.asarray(log_zero + np.where(k > 0, ways + some * (log(rate / size) + log(n)), 0))


def sf(k: Array, n: Array, rate: Array, dispersion: Array) -> Array:
    size = 1 / np.where(dispersion > 0, dispersion, 1)
    mixed = betainc(k + 1, size, rate * n / (size + rate * n))
    return np.where(dispersion > 0, mixed, poisson.sf(k, n, rate * n))


def rvs(generator: np.random.Generator, n: Array, rate: Array, dispersion: Array) -> Array:
    size = 1 / np.maximum(dispersion, TINY)
    return np.asarray(generator.poisson(rate * n * generator.gamma(size, 1 / size)))


def estimate(sample: Sample) -> tuple[Parameters, Flags]:
    rate = sample.count / sample.lengths.total_words
    words = sample.sum(sample.weight * sample.words) + 1
    burst = 2 * (sample.count - sample.documents + 0.1) / words
    start = np.log([np.maximum(rate, TINY), burst])
    peak = maximise(partial(curve, sample), start)
    single = sample.count * (start[0] - 1)
    # With unequal lengths the Poisson can be a peak of its own, hiding a higher one further out.
    again = np.flatnonzero(peak.value <= single + tolerance(single))
    second = maximise(lambda some: curve(sample, again[some]), start[:, again] + [[0], [3]])
    peak.point[:, again], peak.value[again], peak.converged[again] = second
    mixed = peak.value > single + tolerance(single)
    mixed_rate, dispersion = parameters_at(peak.point, sample)
    return (np.where(mixed, mixed_rate, rate), dispersion * mixed), peak.converged


def typical(sample: Sample) -> Floats:
    per_word = sample.total_documents / sample.lengths.total_words
    rate = -1.3 * np.log1p(-share_of_documents(sample)) * per_word
    return np.log([rate, np.full_like(rate, 0.5 * per_word)])


def curve(sample: Sample, terms: Ints) -> Likelihood:
    rows, count = sample.exposure, sample.count[terms]
    runs, row = rows.take(terms)
    words, documents, occurrences = rows.words[row], rows.documents[row], rows.occurrences[row]
    # Γ(size + k) / Γ(size) is taken as a product over j < k, which stays exact as size grows.
    steps, cell = sample.cells.take(terms)
    j, running = sample.cells.count[cell], np.cumsum(sample.cells.documents[cell].astype(np.int64))
    beyond = steps.spread(running[steps.starts[1:] - 1]) - running

    def at(point: Floats) -> Curve:
        size = np.exp(point[0] - point[1])
        odds = runs.spread(np.exp(point[1])) * words
        cost, stop = np.log1p(odds), 1 / (1 + odds)
        go = odds * stop
        stop *= go
        all_0, all_1, all_2 = (size * runs.sum(documents * x) for x in (cost, go, stop))
        own_0, own_1, own_2 = (runs.sum(occurrences * x) for x in (cost, go, stop))
        ratio = j / steps.spread(size)
        rising_0 = steps.sum(beyond * np.log1p(ratio))
        rising_1 = steps.sum(beyond * ratio / (1 + ratio))
        rising_2 = steps.sum(beyond * ratio / (1 + ratio) ** 2)
        value = count * point[0] + rising_0 - all_0 - own_0
        gradient = [count - rising_1 - all_0, rising_1 + all_0 - all_1 - own_1]
        ab = all_0 - all_1 - rising_2
        bb = rising_2 - all_0 + 2 * all_1 - all_2 - own_2
        return Curve(value, np.array(gradient), np.array([[rising_2 - all_0, ab], [ab, bb]]))

    return at


def parameters_at(point: Floats, sample: Sample) -> Parameters:
    return np.exp(point[0]), np.exp(point[1] - point[0])


MODEL = Model(
    ("rate", "dispersion"), True, logpmf, sf, rvs, estimate, typical, curve, parameters_at
)

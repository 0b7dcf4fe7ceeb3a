"""G with parameters that follow the document's length, as x = log(n / pivot):

    logit α = alpha_0 + alpha_1 x + alpha_2 x²
    logit γ = gamma_0 + gamma_1 x
    log(B - 2) = B_0 + B_1 x

Exposure assumes that twice the words bring twice the occurrences. Many terms instead belong to
a genre, and so to a band of lengths. A rare term cannot settle seven parameters, so this model
is always shrunk. The pivot is the corpus's typical length, not an estimate.
"""

import numpy as np
from scipy.special import expit

from multiword.arrays import Array, Floats, Ints
from multiword.counting.runs import Runs
from multiword.distributions.models import Model, Parameters, g, softplus
from multiword.distributions.newton import Curve, Likelihood
from multiword.distributions.sample import Sample

# Log-odds are held within this, so that no length makes a count impossible through rounding.
SURE = 30


def _as_g(n: Array, *parameters: Array) -> Parameters:
    a0, a1, a2, g0, g1, b0, b1, pivot = parameters
    x = np.log(np.maximum(n, 1) / pivot)
    alpha, gamma, b = (
        np.clip(odds, -SURE, SURE) for odds in (a0 + (a1 + a2 * x) * x, g0 + g1 * x, b0 + b1 * x)
    )
    return expit(alpha) * (n > 0), expit(gamma), 2 + np.exp(b)


logpmf, sf, rvs = g.in_other_parameters(_as_g)


def typical(sample: Sample) -> Floats:
    alpha, gamma, b = g.typical(sample)
    one = np.ones_like(alpha)
    return np.array([alpha - 0.3, one, -0.1 * one, gamma, 0.5 * one, b, 0.5 * one])


def curve(sample: Sample, terms: Ints) -> Likelihood:
    rows, pivot = sample.exposure, sample.lengths.typical
    row_runs, row = rows.take(terms)
    runs, entry = sample.take(terms)
    row_x = np.log(np.maximum(rows.words[row], 1) / pivot)
    x, k, weight = np.log(sample.words[entry] / pivot), sample.k[entry], sample.weight[entry]
    stages = [
        (slice(0, 3), row_runs, row_x, rows.holding[row], (rows.documents * (rows.words > 0))[row]),
        (slice(3, 5), runs, x, weight * (k > 1), weight),
        (slice(5, 7), runs, x, weight * np.maximum(k - 2, 0), weight * (k - 1)),
    ]

    def at(point: Floats) -> Curve:
        value, gradient = np.zeros(len(terms)), np.zeros_like(point)
        hessian = np.zeros((len(point), *point.shape))
        for part, *data in stages:
            stage = _logistic(point[part], *data)  # type: ignore[arg-type]
            value += stage.value
            gradient[part], hessian[part, part] = stage.gradient, stage.hessian
        return Curve(value, gradient, hessian)

    return at


def _logistic(point: Floats, runs: Runs, x: Floats, heads: Floats, tosses: Floats) -> Curve:
    """Logistic regression on the powers of x."""
    odds = runs.spread(point[-1])
    for coefficient in point[-2::-1]:
        odds = odds * x + runs.spread(coefficient)
    cost = softplus(odds)
    chance = np.exp(odds - cost)

    def moments(weights: Floats, how_many: int) -> Floats:
        sums = []
        for _ in range(how_many):
            sums.append(runs.sum(weights))
            weights = weights * x
        return np.array(sums)

    power = np.arange(len(point))
    curvature = moments(tosses * chance * (chance - 1), 2 * len(point) - 1)
    gradient = moments(heads - tosses * chance, len(point))
    return Curve(
        runs.sum(heads * odds - tosses * cost), gradient, curvature[power[:, None] + power]
    )


def parameters_at(point: Floats, sample: Sample) -> Parameters:
    return (*point, np.full(len(sample), sample.lengths.typical))


NAMES = ("alpha_0", "alpha_1", "alpha_2", "gamma_0", "gamma_1", "B_0", "B_1", "pivot")
MODEL = Model(NAMES, True, logpmf, sf, rvs, None, typical, curve, parameters_at)

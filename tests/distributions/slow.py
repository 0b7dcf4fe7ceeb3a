"""The count models written the obvious way, a document at a time, with `scipy.stats`."""

import numpy as np
from scipy import optimize, stats
from scipy.special import expit

from multiword.counting.document_counts import DocumentCounts


def sparse(matrix, lengths):
    matrix = np.atleast_2d(matrix)
    terms, documents = np.nonzero(matrix)
    return DocumentCounts(
        np.searchsorted(terms, np.arange(len(matrix) + 1)),
        documents.astype(np.int32),
        matrix[terms, documents].astype(np.int32),
        np.asarray(lengths, np.int64),
    )


def g(k, n, alpha, gamma, b):
    tail = stats.geom.pmf(k - 1, 1 / (np.where(np.isnan(b), 2, b) - 1))
    return np.select([k == 0, k == 1], [1 - alpha, alpha * (1 - gamma)], alpha * gamma * tail)


def k_mixture(k, n, mean, beta):
    if beta == 0:
        return stats.bernoulli.pmf(k, mean)
    alpha = mean / beta
    return (1 - alpha) * (k == 0) + alpha / (beta + 1) * (beta / (beta + 1)) ** k


def negative_binomial(k, n, rate, dispersion):
    if dispersion < 1e-7:  # beyond this, SciPy's parameters lose the mean to rounding
        return stats.poisson.pmf(k, rate * n)
    return stats.nbinom.pmf(k, 1 / dispersion, 1 / (1 + dispersion * rate * n))


def g_length(k, n, a0, a1, a2, g0, g1, b0, b1, pivot):
    x = np.log(np.maximum(n, 1) / pivot)
    alpha = expit(a0 + a1 * x + a2 * x * x) * (n > 0)
    return g(k, n, alpha, expit(g0 + g1 * x), 2 + np.exp(b0 + b1 * x))


PMF = {
    "poisson": lambda k, n, mean: stats.poisson.pmf(k, mean),
    "zib": lambda k, n, z, p: z * (k == 0) + (1 - z) * stats.binom.pmf(k, n, p),
    "g": g,
    "k-mixture": k_mixture,
    "two-poisson": lambda k, n, w, low, high: (
        w * stats.poisson.pmf(k, high) + (1 - w) * stats.poisson.pmf(k, low)
    ),
    "negative-binomial": negative_binomial,
    "g-length": g_length,
}
FROM_FREE = {
    "poisson": lambda x: np.exp(x[:1]),
    "zib": lambda x: expit([x[0], x[1] - 4]),
    "g": lambda x: (expit(x[0]), expit(x[1]), 2 + np.exp(x[2])),
    "k-mixture": lambda x: (expit(x[0]) * (1 + np.exp(x[1])), np.exp(x[1])),
    "two-poisson": lambda x: (expit(x[0]), np.exp(x[1]), np.exp(x[2])),
    "negative-binomial": lambda x: np.exp([x[0] - 4, x[1]]),
}


def pmf(fit, term, k, n):
    k, n = np.broadcast_arrays(k, n)
    return PMF[fit.model](k, n, *(values[term] for values in fit.parameters.values()))


def best_log_likelihood(model, counts, lengths, starts=((0, 0, 1), (-3, -2, 2), (2, -3, 0))):
    (k, n), documents = np.unique([counts, lengths], axis=1, return_counts=True)

    def loss(x):
        return -documents @ np.log(np.maximum(PMF[model](k, n, *FROM_FREE[model](x)), 1e-300))

    return -min(
        optimize.minimize(loss, start, bounds=[(-18, 18)] * 3, tol=1e-11).fun for start in starts
    )

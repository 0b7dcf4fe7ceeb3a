"""Zero-inflated binomial: a share z of documents cannot hold the term; in the others each word
starts it with chance p. P(k | n) = z [k = 0] + (1 - z) C(n, k) p^k (1 - p)^(n - k).

A point is the log-odds of 1 - z and the logarithm of the hazard h = -log(1 - p).
"""

from functools import partial

import numpy as np
from scipy.special import betainc, betaln, expit, logit, xlog1py, xlogy

from multiword.arrays import Array, Flags, Floats, Ints
from multiword.distributions.models import Model, Parameters, log, share_of_documents, softplus
from multiword.distributions.newton import Curve, Likelihood, maximise, tolerance
from multiword.distributions.sample import Sample

EM_STEPS = 2


def _log_choose(n: Array, k: Array) -> Array:
    if k.ndim == 2 and k.shape[1] == 1 and n.ndim == 1 and len(k) > k.max(initial=0):
        # Many terms over the same lengths: work out each count's row once.
        return np.asarray(_log_choose(n[None], np.arange(k.max() + 1)[:, None])[k[:, 0]])
    return np.where(k <= n, -np.log1p(n) - betaln(np.maximum(n - k, 0) + 1, k + 1), -np.inf)


def logpmf(k: Array, n: Array, z: Array, p: Array) -> Array:
    miss = np.log1p(-np.minimum(p, 1 - 1e-16))
    if not k.any():
        return np.asarray(np.logaddexp(log(z), log(1 - z) + (n - k) * miss))
    binomial = _log_choose(n, k) + (log(1 - z) + xlogy(k, p)) + (n - k) * miss
    return np.asarray(np.logaddexp(log(z), binomial, out=binomial, where=k == 0))


def sf(k: Array, n: Array, z: Array, p: Array) -> Array:
    return np.where(k < n, (1 - z) * betainc(k + 1, np.where(k < n, n - k, 1), p), 0)


def rvs(generator: np.random.Generator, n: Array, z: Array, p: Array) -> Array:
    return np.asarray((generator.random(n.shape) >= z) * generator.binomial(n.astype(int), p))


def estimate(sample: Sample) -> tuple[Parameters, Flags]:
    """EM, finished by Newton's method: for a rare term EM alone needs thousands of steps."""
    z, p = _first_guess(sample)
    for _ in range(EM_STEPS):
        z, p = _em_step(sample, z, p)
    start = np.array([-logit(z), np.log(-np.log1p(-p))])
    peak = maximise(partial(curve, sample), start)
    z, p = parameters_at(peak.point, sample)
    words = sample.lengths.total_words
    rate = sample.count / words
    single = xlogy(sample.count, rate) + xlog1py(words - sample.count, -rate)
    inflated = peak.value > single + tolerance(single)
    return (z * inflated, np.where(inflated, p, rate)), peak.converged


def _first_guess(sample: Sample) -> tuple[Floats, Floats]:
    """Repeats tell how often the term occurs where it can."""
    words = sample.sum(sample.weight * sample.words) + 1
    repeats = sample.count - sample.documents + 0.1
    p = np.minimum(2 * repeats, sample.count + 0.1) / words
    able = (sample.count + 0.1) / (p * sample.lengths.total_words)
    return 1 - np.minimum(able, 0.9), np.minimum(p, 0.9)


def _em_step(sample: Sample, z: Floats, p: Floats) -> tuple[Floats, Floats]:
    rows = sample.exposure
    odds = rows.spread(1 / z - 1) * np.exp(rows.spread(np.log1p(-p)) * rows.words)
    able = rows.holding + (rows.documents - rows.holding) * odds / (1 + odds)
    z = 1 - rows.sum(able) / sample.total_documents
    p = sample.count / np.maximum(rows.sum(able * rows.words), 1e-9)
    return np.clip(z, 1e-12, 1 - 1e-12), np.clip(p, 1e-30, 1 - 1e-12)


def typical(sample: Sample) -> Floats:
    share = share_of_documents(sample)
    hazard = (0.5 - np.log1p(-share)) * sample.total_documents / sample.lengths.total_words
    return np.array([logit(share) + 1, np.log(hazard)])


def curve(sample: Sample, terms: Ints) -> Likelihood:
    rows = sample.exposure
    runs, row = rows.take(terms)
    words, lacking = rows.words[row], rows.documents[row] - rows.holding[row]
    count, documents, total = sample.count[terms], sample.documents[terms], sample.total_documents
    misses = runs.sum(rows.holding[row] * words) - count

    def at(point: Floats) -> Curve:
        share, hazard = expit(point[0]), np.exp(point[1])
        p = -np.expm1(-hazard)
        # The odds that a document without the term could have held it.
        odds = np.exp(runs.spread(np.minimum(point[0], 300)) - runs.spread(hazard) * words)
        value = runs.sum(lacking * np.log1p(odds)) + documents * point[0]
        value += count * np.log(p) - hazard * misses - total * softplus(point[0])
        unable = 1 / (1 + odds)
        able = lacking * odds * unable
        doubt = able * unable
        exposed = hazard * (misses + runs.sum(able * words))
        hits = count * hazard * np.exp(-hazard) / p
        gradient = [documents + runs.sum(able) - total * share, hits - exposed]
        aa = runs.sum(doubt) - total * share * expit(-point[0])
        doubt *= words
        ab = -hazard * runs.sum(doubt)
        bb = hits * (1 - hazard / p) - exposed + hazard**2 * runs.sum(doubt * words)
        return Curve(value, np.array(gradient), np.array([[aa, ab], [ab, bb]]))

    return at


def parameters_at(point: Floats, sample: Sample) -> Parameters:
    return expit(-point[0]), -np.expm1(-np.exp(point[1]))


MODEL = Model(("z", "p"), True, logpmf, sf, rvs, estimate, typical, curve, parameters_at)

"""Two-Poisson: a share `weight` of documents is about the term, with the higher of two means."""

from itertools import pairwise

import numpy as np
from scipy.special import expit, logit

from multiword.arrays import Array, Flags, Floats, Ints
from multiword.counting.runs import Runs
from multiword.distributions.models import (
    Model,
    Parameters,
    log,
    poisson,
    share_of_documents,
    softplus,
)
from multiword.distributions.newton import Curve, Likelihood, maximise, tolerance
from multiword.distributions.sample import Sample


def logpmf(k: Array, n: Array, weight: Array, low: Array, high: Array) -> Array:
    about = log(weight) + poisson.logpmf(k, n, high)
    return np.asarray(np.logaddexp(about, log(1 - weight) + poisson.logpmf(k, n, low)))


def sf(k: Array, n: Array, weight: Array, low: Array, high: Array) -> Array:
    return np.asarray(weight * poisson.sf(k, n, high) + (1 - weight) * poisson.sf(k, n, low))


def rvs(generator: np.random.Generator, n: Array, weight: Array, low: Array, high: Array) -> Array:
    return generator.poisson(np.where(generator.random(n.shape) < weight, high, low))


def estimate(sample: Sample) -> tuple[Parameters, Flags]:
    """The likelihood has several peaks, so climb from several splits and keep the highest."""
    distinct, twin = _distinct_histograms(sample)
    terms, start = _starts(sample, distinct)
    peaks = maximise(lambda some: curve(sample, terms[some]), start)
    order = np.lexsort((-peaks.value, terms))
    best = order[np.searchsorted(terms[order], distinct)][twin]
    weight, low, high = parameters_at(peaks.point[:, best], sample)

    mean = sample.count / sample.total_documents
    single = sample.count * (np.log(np.where(mean > 0, mean, 1)) - 1)
    mixed = peaks.value[best] > single + tolerance(single)
    parameters = weight * mixed, np.where(mixed, low, mean), np.where(mixed, high, mean)
    return parameters, peaks.converged[best]


def _distinct_histograms(sample: Sample) -> tuple[Ints, Ints]:
    """Rare terms share a few histograms: one term for each, and each term's place among them."""
    cells = sample.cells
    data, edges = cells.documents.tobytes(), (cells.starts * cells.documents.itemsize).tolist()
    first: dict[bytes, int] = {}
    twins = [first.setdefault(data[a:b], term) for term, (a, b) in enumerate(pairwise(edges))]
    return np.unique(np.array(twins, np.int64), return_inverse=True)


def _cuts(sample: Sample, terms: Ints) -> tuple[Ints, Ints]:
    """Where to split a term's counts: at 0, at the mean, and once in each band of counts seen."""
    runs, cell = sample.cells.take(terms)
    k, top = sample.cells.count[cell], runs.spread(runs.sizes - 1)
    mean = runs.spread(sample.count[terms] // sample.total_documents)
    seen = np.flatnonzero((sample.cells.documents[cell] > 0) & (k < top))
    band = runs.owners()[seen] * 100 + (2 * np.log2(k[seen] + 1)).astype(int)
    chosen = (k == 0) | (k == np.minimum(mean, top - 1))
    chosen[seen[np.diff(band, append=-1) != 0]] = True
    return runs.spread(terms)[chosen], k[chosen]


def _starts(sample: Sample, terms: Ints) -> tuple[Ints, Floats]:
    """Start with the documents above some count as the high group, for a few such counts."""
    terms, cut = _cuts(sample, terms)
    runs, cell = sample.cells.take(terms)
    k = sample.cells.count[cell]
    above = sample.cells.documents[cell] * (k > runs.spread(cut))
    documents, count = runs.sum(above), runs.sum(above * k)
    weight = np.clip(documents, 0.5, sample.total_documents - 0.5) / sample.total_documents
    high = np.maximum(count, 1) / np.maximum(documents, 1)
    low = (sample.count[terms] - count + 0.5) / (sample.total_documents - documents + 0.5)
    return terms, np.array([logit(weight), np.log(low), np.log(high)])


def typical(sample: Sample) -> Floats:
    share = share_of_documents(sample)
    return np.array([logit(share / 2), np.log(share / 2), np.zeros_like(share)])


def curve(sample: Sample, terms: Ints) -> Likelihood:
    runs, cell = sample.cells.take(terms)
    seen = sample.cells.documents[cell] > 0
    runs, cell = Runs.of_sizes(runs.sum(seen.astype(np.int64))), cell[seen]
    k, documents = sample.cells.count[cell].astype(float), sample.cells.documents[cell]
    total, count = sample.total_documents, sample.count[terms]

    def at(point: Floats) -> Curve:
        weight, (low, high) = expit(point[0]), np.exp(point[1:])
        odds = runs.spread(point[0] + low - high) + k * runs.spread(point[2] - point[1])
        lift = softplus(odds)
        about = documents * np.exp(odds - lift)
        doubt = about * np.exp(-lift)
        value = runs.sum(documents * lift) + count * point[1] - total * (low + softplus(point[0]))
        members, theirs = runs.sum(about), runs.sum(about * k)
        gradient = [
            members - total * weight,
            count - theirs - (total - members) * low,
            theirs - members * high,
        ]
        under, over = runs.spread(low) - k, k - runs.spread(high)
        d_low, d_high = doubt * under, doubt * over
        wl, wh, lh = runs.sum(d_low), runs.sum(d_high), runs.sum(d_low * over)
        hessian = [
            [runs.sum(doubt) - total * weight * (1 - weight), wl, wh],
            [wl, runs.sum(d_low * under) - (total - members) * low, lh],
            [wh, lh, runs.sum(d_high * over) - members * high],
        ]
        return Curve(value, np.array(gradient), np.array(hessian))

    return at


def parameters_at(point: Floats, sample: Sample) -> Parameters:
    low, high = np.exp(np.sort(point[1:], axis=0))
    return expit(np.where(point[2] >= point[1], point[0], -point[0])), low, high


MODEL = Model(
    ("weight", "low", "high"), False, logpmf, sf, rvs, estimate, typical, curve, parameters_at
)

"""Empirical Bayes: learn how a corpus's terms vary, and pull each term's fit toward the rest.

A term's point (see `Model`) is taken to be normal around the model's typical point plus a
linear trend in log document frequency. EM with Laplace's approximation learns the trend and
the covariance. The same recipe serves every model, so that none is favoured in a comparison.
"""

from dataclasses import dataclass
from functools import partial

import numpy as np

from multiword.arrays import Flags, Floats, Ints
from multiword.counting.document_counts import DocumentCounts
from multiword.distributions.models import Model, Parameters
from multiword.distributions.newton import Curve, Likelihood, maximise
from multiword.distributions.sample import Counts, Sample, map_samples

ROUNDS = 8
TEACHING_TERMS = 2000
# The starting prior counts as this many terms, so that a short list cannot make it collapse.
PRIOR_TERMS = 10


@dataclass(frozen=True, eq=False)
class Prior:
    trend: Floats
    covariance: Floats
    # The least, mean and greatest log document frequency of the terms that taught it.
    span: tuple[float, float, float]


def learn_prior(model: Model, counts: Counts) -> Prior:
    samples = map_samples(lambda sample, _: sample, _teaching_terms(counts))
    points = [model.typical(sample) for sample in samples]
    typical = np.hstack(points)
    size, terms = typical.shape
    x = np.log1p(np.hstack([sample.documents for sample in samples])) if terms else np.zeros(1)
    span = float(x.min()), float(x.mean()), float(x.max())
    features = np.hstack([_features(sample, span) for sample in samples])
    prior = Prior(np.zeros((size, len(features))), np.eye(size), span)
    for _ in range(ROUNDS if terms else 0):
        doubt = np.zeros((size, size))
        for i, sample in enumerate(samples):
            posterior = partial(_posterior, model, sample, prior)
            points[i] = maximise(posterior, points[i]).point
            curve = posterior(np.arange(len(sample)))(points[i])
            doubt += np.linalg.pinv(-curve.hessian.T, hermitian=True).sum(axis=0)
        offset = np.hstack(points) - typical
        ridge = features @ features.T + PRIOR_TERMS * np.eye(len(features))
        trend = np.linalg.solve(ridge, features @ offset.T).T.astype(float)
        residual = offset - trend @ features
        scatter = residual @ residual.T + doubt + PRIOR_TERMS * np.eye(size)
        prior = Prior(trend, scatter / (terms + PRIOR_TERMS), span)
    return prior


def shrunk_estimate(model: Model, prior: Prior, sample: Sample) -> tuple[Parameters, Flags]:
    """Each term's most probable parameters, given its counts and the prior."""
    peak = maximise(partial(_posterior, model, sample, prior), _centre(model, sample, prior))
    return model.parameters_at(peak.point, sample), peak.converged


def _features(sample: Sample, span: tuple[float, float, float]) -> Floats:
    """The trend stays level outside the frequencies that it was learnt on."""
    least, mean, greatest = span
    x = np.clip(np.log1p(sample.documents), least, greatest)
    return np.array([np.ones(len(sample)), x - mean])


def _centre(model: Model, sample: Sample, prior: Prior) -> Floats:
    offset = np.einsum("ij,jt", prior.trend, _features(sample, prior.span))
    return np.asarray(model.typical(sample) + offset)


def _posterior(model: Model, sample: Sample, prior: Prior, terms: Ints) -> Likelihood:
    likelihood, centre = model.curve(sample, terms), _centre(model, sample, prior)[:, terms]
    precision = np.linalg.inv(prior.covariance)

    def at(point: Floats) -> Curve:
        value, gradient, hessian = likelihood(point)
        pull = np.einsum("ij,jt", precision, point - centre)
        penalty = (pull * (point - centre)).sum(axis=0) / 2
        return Curve(value - penalty, gradient - pull, hessian - precision[:, :, None])

    return at


def _teaching_terms(counts: Counts) -> Counts:
    """Terms evenly spaced from rare to common, whatever the order of the list."""
    if not isinstance(counts, DocumentCounts) or len(counts) <= TEACHING_TERMS:
        return counts
    places = counts.sum(counts.documents.astype(np.int64))
    order = np.lexsort((counts.sum(counts.counts), places, counts.sizes))
    # Spacing by the root of document frequency spends few places on terms seen once or twice,
    # which fill a long list and say little about bursts.
    say = np.cumsum(np.sqrt(counts.sizes[order]))
    marks = (np.arange(TEACHING_TERMS) + 0.5) * say[-1] / TEACHING_TERMS
    runs, entry = counts.take(order[np.unique(np.searchsorted(say, marks))])
    documents, occurrences = counts.documents[entry], counts.counts[entry]
    return DocumentCounts(runs.starts, documents, occurrences, counts.lengths)

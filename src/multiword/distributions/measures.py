"""How strongly a term clusters. The formulas take numbers or whole columns."""

import numpy as np
from numpy.typing import ArrayLike

from multiword.arrays import Floats
from multiword.distributions.sample import Sample

NEWTON_STEPS = 8


def burstiness(count: ArrayLike, documents: ArrayLike) -> Floats:
    """The mean count in the documents that hold the term (Katz 1996): 1 or more; 0 if none do."""
    return np.asarray(np.divide(count, np.maximum(documents, 1)))


def ridf(count: ArrayLike, documents: ArrayLike, total_documents: ArrayLike) -> Floats:
    """Residual IDF, in bits: log2(N / df) + log2(1 - e^(-cf / N)); 0 for an absent term.

    It is near 0 for a term scattered by chance, and grows as the term gathers in fewer documents.
    """
    expected = -np.expm1(-np.divide(count, total_documents)) * np.asarray(total_documents)
    return np.log2(np.where(expected > 0, expected / np.maximum(documents, 1), 1))


def topicality(sample: Sample) -> Floats:
    """Of the documents that hold a term, the share that repeat it beyond chance: 0 to 1.

    Katz calls a use topical when it recurs, so this is G's γ less what a term would reach if it
    were scattered by chance over as many documents. One added document keeps a single burst
    at 1/2.
    """
    nodes = sample.lengths.coarse
    mean = np.outer(_scattered_rate(sample), nodes.words)
    holding = np.einsum("ij,j", -np.expm1(-mean), nodes.documents)
    once = np.einsum("ij,j", mean * np.exp(-mean), nodes.documents)
    by_chance = sample.documents * (1 - once / np.where(holding > 0, holding, 1))
    beyond = np.maximum(sample.repeating - by_chance, 0)
    return np.asarray(beyond / (sample.documents - by_chance + 1))


def _scattered_rate(sample: Sample) -> Floats:
    """The rate a word at which chance fills the term's number of documents, or its own if lower.

    A common term's own rate is swollen by its bursts, and would explain every repeat as chance.
    """
    nodes, words = sample.lengths.coarse, sample.lengths.total_words
    rate = sample.documents / words
    for _ in range(NEWTON_STEPS):  # the curve is concave, so each step stays below the root
        missing = np.exp(-np.outer(rate, nodes.words))
        holding = np.einsum("ij,j", 1 - missing, nodes.documents)
        slope = np.einsum("ij,j", missing, nodes.documents * nodes.words)
        rate = np.minimum(rate + (sample.documents - holding) / slope, sample.count / words)
    return np.asarray(rate)


def deviation_of_proportions(sample: Sample) -> Floats:
    """Gries's DP: half of Σ |share of the term - share of the words|, over documents.

    It is 0 for a term spread as the words are, and near 1 for one in a small part of the corpus.
    Both shares add up to 1, so the documents with more than their due give half of that sum.
    """
    excess = sample.k / sample.spread(sample.count) - sample.words / sample.lengths.total_words
    return sample.sum(sample.weight * np.maximum(excess, 0))


def juilland_d(sample: Sample) -> Floats:
    """1 - V / √(n - 1), where V is the coefficient of variation of the term's rate in n documents.

    It is 1 for the same rate everywhere, and 0 for a term in one document.
    """
    n = sample.lengths.documents[sample.lengths.words > 0].sum()
    rate = sample.k / sample.words
    total, squares = sample.sum(sample.weight * rate), sample.sum(sample.weight * rate**2)
    v_squared = n * squares / np.where(total > 0, total**2, np.inf) - 1
    spread = 1 - np.sqrt(np.clip(v_squared / max(n - 1, 1), 0, 1))
    return np.where(sample.documents > 1, spread, 0)

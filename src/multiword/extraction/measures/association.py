"""The statistical methods of "A Study on Multi-word Extraction from Chinese Documents"."""

from math import ceil

import numpy as np

from multiword.arrays import Array
from multiword.counting.spans import Spans
from multiword.counting.survey import Survey
from multiword.languages.tags import FIRST_NOUN
from multiword.options.extraction import SelectionOptions

_DIGITS = 9
"""Scores are rounded, so that those equal on paper tie whatever the order of their terms."""


def mutual_information(spans: Spans) -> Array:
    """Eq. 3: log2 N + log2 F - log2 F(left) - log2 F(right), at the best split.

    Each half must be a word or a candidate; the split after the first word always qualifies.
    A single word scores 0.
    """
    count = spans["count"]
    least = np.full(len(spans), np.inf)
    for offset, (rows, at) in enumerate(spans.positions()):
        if offset:
            left = spans.counts_of(spans.start.take(rows), at)
            right = spans.counts_of(at, spans.end.take(rows))
            halves = np.maximum(left, count[rows]) * np.maximum(right, count[rows]).astype(float)
            halves[(left == 0) | ((right == 0) & (offset > 1))] = np.inf
            least[rows] = np.minimum(least[rows], halves)
    ratio = np.where(spans.length > 1, spans.totals.words * (count / least), 1)
    return np.log2(ratio).round(_DIGITS)


def augmented_mutual_information(spans: Spans, alpha: float = 3.0, beta: float = 0.0) -> Array:
    """Eq. 8: (n - 1)α + log2 F - Σ log2(Fi - F) + (n - m)β, over the m words with Fi ≠ F."""
    count = spans["count"]
    score: Array = (spans.length - 1) * alpha + np.log2(count)
    for rows, word_count in spans.word_counts():
        apart = word_count - count.take(rows)
        score[rows] += np.where(apart > 0, -np.log2(np.maximum(apart, 1)), beta)
    return score.round(_DIGITS)


def variance(spans: Spans) -> Array:
    """Eq. 9: the population variance of the words' counts."""
    total, squares = np.zeros(len(spans)), np.zeros(len(spans))
    for rows, word_count in spans.word_counts():
        total[rows] += word_count
        squares[rows] += np.square(word_count, dtype=float)
    return np.asarray(np.maximum(spans.length * squares - total**2, 0) / spans.length**2)


def retained(score: Array, eligible: Array, share: float) -> Array:
    """Definition 2: the best `share` of the candidates, and any that tie with the last of them."""
    scores = score[eligible]
    if not len(scores):
        return eligible
    dropped = len(scores) - max(ceil(round(share * len(scores), 9)), 1)
    return np.asarray(eligible & (score >= np.partition(scores, dropped)[dropped]))


def _winners(spans: Spans, eligible: Array, score: Array, spread: Array | None) -> Array:
    """The best candidate of each noun's set, the longer of equals.

    With `spread`, it counts only if no other candidate of the set has less.
    """
    at_noun = spans.shard.tag.take(spans.end - 1) >= FIRST_NOUN
    rows = np.flatnonzero(eligible.take(spans.term) & at_noun)
    term, end, length = spans.term.take(rows), spans.end.take(rows), spans.length.take(rows)
    scores, tokens = score.take(term), len(spans.shard.word)
    best, longest = np.full(tokens, -np.inf), np.zeros(tokens, length.dtype)
    np.maximum.at(best, end, scores)
    wins = scores == best.take(end)
    if spread is not None:
        spreads, least = spread.take(term), np.full(tokens, np.inf)
        np.minimum.at(least, end, spreads)
        wins &= spreads == least.take(end)
    np.maximum.at(longest, end, length * wins)
    wins &= length == longest.take(end)
    return np.asarray(term[wins])


def select(
    survey: Survey,
    score: Array,
    eligible: Array,
    options: SelectionOptions,
    by_variance: bool = False,
) -> Array:
    """The retained candidates that are the best of some noun's set."""
    spread = survey.measure(variance) if by_variance else None
    won = np.zeros(len(survey), bool)
    for terms in survey.visit_occurrences("Selecting", _winners, eligible, score, spread):
        won[terms] = True
    return won & retained(score, eligible, options.retain)

"""Fitting a model: the same code makes the shipped weights and adapts them to a user's."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from multiword.arrays import Array, Columns, stack, take_rows
from multiword.extraction.ranker.evidence import KINDS, SIDES
from multiword.extraction.ranker.features import FEATURES, KNOTS
from multiword.extraction.ranker.model import BIAS, CURVE, Model, Words, basis, best_cut
from multiword.extraction.ranker.regression import Design, logistic_regression, sigmoid

# Regularisation: the penalties on large weights, on bends in a curve, and on a corpus's bias.
_SIZE_PENALTY, _BEND_PENALTY, _BIAS_PENALTY = 2.0, 12.0, 0.5
_WORD_PENALTY, _LISTING_PENALTY = 2.0, 0.1
_PRIOR_STRENGTH = 4.0
"""Multiplies the curves' penalties when adapting a model, so that few labels move it little."""
_MOST_CURVATURE = 1.5
"""Caps how much one corpus counts towards an edge word's weight."""
_LEAST_WORD_WEIGHT, _LEAST_SCORE = 0.25, 1e-4


@dataclass(frozen=True, eq=False)
class Examples:
    """Labelled candidates of one corpus."""

    bins: Columns
    """By name, for the features that are to be fitted."""
    edges: Array
    """Each candidate's first and last word, as text."""
    kind: Array
    is_term: Array
    weight: Array
    offset: Array
    """Log-odds that the model is to add to, such as those of an earlier model."""
    complete: bool = True
    """Whether the labels say how common terms are, so that they may set the probabilities."""
    score: Array | None = None
    """The shipped ranker's score, given if a candidate that is not `is_term` may yet be a term."""


def fit_model(corpora: Sequence[Examples], prior: Model | None = None) -> Model:
    """Regularised logistic regression for each kind of candidate, drawn towards `prior`.

    A kind for which the labels hold no term, or nothing else, keeps the prior's weights.
    """
    weights, words = {}, {}
    for number, kind in enumerate(KINDS):
        of_kind = [(examples, np.flatnonzero(examples.kind == number)) for examples in corpora]
        useful = [(e, rows) for e, rows in of_kind if 0 < e.is_term[rows].sum() < len(rows)]
        before = (prior.weights[kind], prior.words[kind]) if prior else ({}, {s: {} for s in SIDES})
        weights[kind], words[kind] = _fit_kind(useful, *before) if useful else before
        if kind.endswith("_word") and not prior:  # that would only list the training sets' terms
            words[kind] = before[1]
    return Model(weights, words)


def _penalty(sizes: list[int], corpora: int, strength: float) -> Array:
    """The regularisation matrix for the features' weights, and then the corpora's biases."""
    penalty = np.diag([_SIZE_PENALTY * strength] * sum(sizes) + [_BIAS_PENALTY] * corpora)
    bends = np.diff(np.eye(KNOTS), 2, axis=0)
    for end, size in zip(np.cumsum(sizes), sizes, strict=True):
        if size == KNOTS:
            penalty[end - size : end, end - size : end] += (
                _BEND_PENALTY * strength * bends.T @ bends
            )
    return penalty


def _fit_kind(
    corpora: Sequence[tuple[Examples, Array]], before: Columns, words_before: Words
) -> tuple[Columns, Words]:
    bins = stack(take_rows(examples.bins, rows) for examples, rows in corpora)
    edges, is_term, weight, offset = (
        np.concatenate([getattr(examples, name)[rows] for examples, rows in corpora])
        for name in ("edges", "is_term", "weight", "offset")
    )
    sizes = {feature.name: feature.binning.size for feature in FEATURES if feature.name in bins}
    ends = np.cumsum(list(sizes.values()))
    # Corpora differ in how densely they are labelled, so each has a bias of its own.
    corpus = np.repeat(np.arange(len(corpora)), [len(rows) for _, rows in corpora])
    bases = [*map(basis, sizes.values()), np.eye(len(corpora))]
    design = Design(bases, [*(bins[name] for name in sizes), corpus])
    penalty = _penalty(list(sizes.values()), len(corpora), _PRIOR_STRENGTH if before else 1)
    curves = [before.get(name, np.zeros(size)) for name, size in sizes.items()]
    centre = np.concatenate([*curves, np.repeat(before.get(BIAS, 0.0), len(corpora))])
    known = offset + _edge_effects(edges, words_before)
    score = corpora[0][0].score
    if score is not None:
        score = score[corpora[0][1]]
        log_odds_before = known + design.times(centre)
        known += _log_odds_of_listing(score, bins["count"], is_term, weight) - log_odds_before
    fitted, log_odds = logistic_regression(design, known, is_term, weight, centre, penalty)
    # A sample that is blind to the label needs no weights to keep each word's share of terms.
    stands_for = np.ones(len(weight)) if score is None else weight
    words = {}
    for side, edge in zip(SIDES, edges.T, strict=True):
        words[side], moved = _fit_words(
            edge, corpus, log_odds, is_term, stands_for, words_before[side]
        )
        log_odds = log_odds + moved

    # Each curve is shifted to be nought for the typical candidate, which makes it an explanation.
    *curves, biases = np.split(fitted, ends)
    typical = np.split(design.column_sums(weight) / weight.sum(), ends)
    means = [share @ curve for share, curve in zip(typical, curves, strict=False)]
    bias = biases[[examples.complete for examples, _ in corpora]].mean() + sum(means)
    if score is not None:
        log_odds = offset + design.times(fitted) + _edge_effects(edges, words)
        bias += _shift_keeping_length(score, log_odds_before, log_odds, weight)
    shifted = {name: curve - mean for name, curve, mean in zip(sizes, curves, means, strict=True)}
    weights = {BIAS: np.array([bias]), **shifted}
    return {name: curve.round(2) + 0.0 for name, curve in weights.items()}, words


def _edge_effects(edges: Array, words: Words) -> Array:
    first, last = (words[side] for side in SIDES)
    return np.array([first.get(a, 0.0) + last.get(b, 0.0) for a, b in zip(*edges.T, strict=True)])


def _log_odds_of_listing(score: Array, count: Array, is_listed: Array, weight: Array) -> Array:
    """Of each candidate's being in a partial list, from its score and its bin of count alone.

    It starts from a random share of the terms (Elkan and Noto 2008), and then allows for people's
    listing the frequent and obvious ones first. What that leaves unexplained is the user's taste.
    """
    score = score.clip(_LEAST_SCORE, 1 - _LEAST_SCORE)
    chance = score * min(weight[is_listed].sum() / (weight * score).sum(), 1)
    design = Design([CURVE, CURVE], [(score * 255).astype(np.uint8), count])
    centre, penalty = np.zeros(2 * KNOTS), np.eye(2 * KNOTS) * _LISTING_PENALTY
    offset = np.log(chance / (1 - chance))
    return logistic_regression(design, offset, is_listed, weight, centre, penalty)[1]


def _shift_keeping_length(score: Array, before: Array, after: Array, weight: Array) -> float:
    """What to add to the log-odds `after` for a default list as long as with those `before`.

    A partial list does not say how common terms are.
    """
    rules = np.minimum(score / sigmoid(before), 1)
    copies = np.diff(np.cumsum(weight).round(), prepend=0).astype(np.intp)

    def length(log_odds: Array) -> int:
        scores = np.repeat(rules * sigmoid(log_odds), copies)
        return int((scores >= best_cut(scores)).sum())

    # The length moves in jumps, and not always upwards, so the nearest shift that fits is best.
    wanted, shifts = length(before), sorted(np.arange(-40, 41) / 10, key=abs)
    return float(
        min(shifts, key=lambda shift: abs(length(after + shift) - wanted) // (wanted / 50 + 1))
    )


def _fit_words(
    edge: Array,
    corpus: Array,
    log_odds: Array,
    is_term: Array,
    weight: Array,
    before: dict[str, float],
) -> tuple[dict[str, float], Array]:
    """One regularised Newton step for each word, from what the curves leave unexplained.

    Each corpus's part in a step is capped, so that the words that count are those, like
    "analysis" or 方法, that behave alike in many. Also returns each candidate's change.
    """
    words, word = np.unique(edge, return_inverse=True)
    cells, cell = np.unique(word * (corpus[-1] + 1) + corpus, return_inverse=True)
    probability = sigmoid(log_odds)
    slope = np.bincount(cell, weight * (is_term - probability))
    curvature = np.bincount(cell, weight * probability * (1 - probability))
    cap, owner = 1 / (1 + curvature / _MOST_CURVATURE), cells // (corpus[-1] + 1)
    step = np.bincount(owner, slope * cap) / (np.bincount(owner, curvature * cap) + _WORD_PENALTY)
    after = dict(before)
    for text, change in zip(words.tolist(), step.tolist(), strict=True):
        after[text] = before.get(text, 0) + change
    kept = {text: round(w, 1) for text, w in sorted(after.items()) if abs(w) >= _LEAST_WORD_WEIGHT}
    return kept, step[word]

"""Fitting a model: the same code makes the shipped weights and adapts them to a user's."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from multiword.arrays import Array, Columns, take_rows
from multiword.extraction.ranker.evidence import KINDS, SIDES
from multiword.extraction.ranker.features import FEATURES, KNOTS, Feature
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
    """By feature."""
    edges: Array
    """Each candidate's word on each of `SIDES`, as text; a mark is empty."""
    kind: Array
    is_term: Array
    weight: Array
    offset: Array
    """Log-odds that the model is to add to, such as those of an earlier model."""
    complete: bool = True
    """Whether the labels say how common terms are, so that they may set the probabilities."""
    score: Array | None = None
    """The shipped ranker's score, given if a candidate that is not `is_term` may yet be a term."""

    def where(self, chosen: Array) -> "Examples":
        rows = np.flatnonzero(chosen)
        columns = {name: at for name, at in vars(self).items() if isinstance(at, np.ndarray)}
        changed: dict[str, Any] = take_rows(columns, rows)
        return replace(self, bins=take_rows(self.bins, rows), **changed)


Features = Sequence[Feature[Any]]


def fit_model(corpora: Sequence[Examples], prior: Model) -> Model:
    """Adapt the first pass by regularised logistic regression, drawn towards `prior`.

    A kind for which the labels hold no term, or nothing else, keeps the prior's weights.
    """
    weights, words = dict(prior.weights), dict(prior.words)
    for kind in KINDS:
        if useful := of_kind(corpora, kind):
            features = [feature for feature in FEATURES if feature.name in weights[kind]]
            curves, words[kind] = fit_first_pass(useful, features, weights[kind], words[kind])
            weights[kind] = weights[kind] | curves
    return replace(prior, weights=weights, words=words)


def of_kind(corpora: Sequence[Examples], kind: str) -> list[Examples]:
    """The examples of one kind, from the corpora that have both terms and others of it."""
    found = (examples.where(examples.kind == KINDS.index(kind)) for examples in corpora)
    return [examples for examples in found if 0 < examples.is_term.sum() < len(examples.is_term)]


class Problem:
    """The examples of some corpora as one regression on some features."""

    def __init__(self, corpora: Sequence[Examples], features: Features) -> None:
        self.sizes = {feature.name: feature.binning.size for feature in features}
        self._complete = [examples.complete for examples in corpora]
        self.is_term, self.weight, self.offset = (
            np.concatenate([getattr(examples, name) for examples in corpora])
            for name in ("is_term", "weight", "offset")
        )
        bins = [
            np.concatenate([examples.bins[name] for examples in corpora]) for name in self.sizes
        ]
        # Corpora differ in how densely they are labelled, so each has a bias of its own.
        self.corpus = np.repeat(np.arange(len(corpora)), [len(e.is_term) for e in corpora])
        bases = [*map(basis, self.sizes.values()), np.eye(len(corpora))]
        self.design = Design(bases, [*bins, self.corpus])

    def centre(self, before: Columns) -> Array:
        """The coefficients of the curves `before`, which may lack any."""
        curves = [before.get(name, np.zeros(size)) for name, size in self.sizes.items()]
        return np.concatenate([*curves, np.repeat(before.get(BIAS, 0.0), len(self._complete))])

    def solve(self, offset: Array, before: Columns, strength: float) -> tuple[Array, Array]:
        """The coefficients and the examples' log-odds."""
        penalty = _penalty(list(self.sizes.values()), len(self._complete), strength)
        outcome = self.is_term, self.weight
        return logistic_regression(self.design, offset, *outcome, self.centre(before), penalty)

    def curves(self, fitted: Array, shift: float = 0) -> Columns:
        """Each is made nought for the typical candidate, which makes it an explanation."""
        ends = np.cumsum(list(self.sizes.values()))
        *curves, biases = np.split(fitted, ends)
        typical = np.split(self.design.column_sums(self.weight) / self.weight.sum(), ends)
        means = [share @ curve for share, curve in zip(typical, curves, strict=False)]
        weights = {BIAS: np.array([biases[self._complete].mean() + sum(means) + shift])}
        weights |= {
            n: curve - mean for n, curve, mean in zip(self.sizes, curves, means, strict=True)
        }
        return {name: curve.round(2) + 0.0 for name, curve in weights.items()}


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


def fit_first_pass(
    corpora: Sequence[Examples], features: Features, before: Columns, words_before: Words
) -> tuple[Columns, Words]:
    """The curves and edge words of one kind of candidate. `before` is empty for a first fit."""
    problem, score = Problem(corpora, features), corpora[0].score
    edges = np.concatenate([examples.edges for examples in corpora])
    is_term, weight = problem.is_term, problem.weight
    known = problem.offset + _edge_effects(edges, words_before)
    if score is not None:
        log_odds_before = known + problem.design.times(problem.centre(before))
        listing = _log_odds_of_listing(score, corpora[0].bins["count"], is_term, weight)
        known += listing - log_odds_before
    fitted, log_odds = problem.solve(known, before, _PRIOR_STRENGTH if before else 1)
    # A sample that is blind to the label needs no weights to keep each word's share of terms.
    stands_for = np.ones(len(weight)) if score is None else weight
    words = {}
    for side, edge in zip(SIDES, edges.T, strict=True):
        words[side], moved = _fit_words(
            edge, problem.corpus, log_odds, is_term, stands_for * (edge != ""), words_before[side]
        )
        log_odds = log_odds + moved
    shift = 0.0
    if score is not None:
        log_odds = problem.offset + problem.design.times(fitted) + _edge_effects(edges, words)
        shift = _shift_keeping_length(score, log_odds_before, log_odds, weight)
    return problem.curves(fitted, shift), words


def _edge_effects(edges: Array, words: Words) -> Array:
    sides = zip(SIDES, edges.T, strict=True)
    return np.asarray(np.sum([[words[side].get(w, 0.0) for w in edge] for side, edge in sides], 0))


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
    factor = np.minimum(score / sigmoid(before), 1)
    copies = np.diff(np.cumsum(weight).round(), prepend=0).astype(np.intp)

    def length(log_odds: Array) -> int:
        scores = np.repeat(factor * sigmoid(log_odds), copies)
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

"""Fitting the ranker: the same code makes the shipped weights and adapts them to a user's."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from multiword.arrays import Array, scramble
from multiword.corpus.stored import ShardedCorpus
from multiword.counting.spans import Spans
from multiword.errors import InputError
from multiword.extraction.combined import COMBINED, LOWEST_CUT, best_cut
from multiword.extraction.evidence import KINDS, SIDES, clues, edge_words, kinds
from multiword.extraction.pipeline import among, survey_candidates
from multiword.extraction.ranker import BIAS, CURVE, KNOTS, Ranker, basis, size_of
from multiword.extraction.regression import Design, logistic_regression, sigmoid
from multiword.extraction.settings import Settings
from multiword.languages.lexicon import lemma_of

_MOST_EXAMPLES = 150_000
"""Of one corpus. Above this, the rarer candidates are sampled, and weighted to match."""
_SIZE_PENALTY, _BEND_PENALTY = 2.0, 12.0
_WORD_PENALTY, _MOST_SAY, _LEAST_WEIGHT = 2.0, 1.5, 0.25
_LEAST_SCORE, _LISTING_PENALTY = 1e-4, 0.1
_Words = dict[str, dict[str, float]]
_LOYALTY = 4.0
"""How many times more an adapted ranker pays for moving than the shipped one paid for growing."""


@dataclass(frozen=True, eq=False)
class Examples:
    """Labelled candidates of one corpus."""

    sizes: dict[str, int]
    """Each clue's number of weights."""
    levels: Array
    edges: Array
    """Each candidate's first and last word, as text."""
    kind: Array
    is_term: Array
    weight: Array
    complete: bool = True
    """Whether the labels say how common terms are, so that they may set the probabilities."""
    score: Array | None = None
    """The shipped ranker's score, given if a candidate that is not `is_term` may yet be a term."""

    def weighted(self, factor: float, complete: bool) -> "Examples":
        return replace(self, weight=self.weight * factor, complete=complete)


class _Found(NamedTuple):
    sizes: dict[str, int]
    term: Array
    kind: Array
    levels: Array
    edges: Array


def _evidence(spans: Spans, chosen: Array) -> _Found:
    spans = spans.where(chosen.take(spans.term))
    found = list(clues(spans))
    sizes = {clue.name: size_of(clue) for clue in found}
    levels = np.array([clue.level for clue in found]).T
    used, edges = np.unique(edge_words(spans), return_inverse=True)
    lemmas = np.array([lemma_of(spans.shard.written[word]) for word in used.tolist()], object)
    return _Found(sizes, spans.term, kinds(spans), levels, lemmas[edges.reshape(2, -1).T])


def label(
    corpus: ShardedCorpus,
    accepted: Sequence[str],
    rejected: Sequence[str] | None,
    settings: Settings,
    partial: bool = False,
) -> Examples:
    """The candidates among `accepted` are terms; `rejected`, or else all the others, are not.

    If the list is `partial`, the others are unlabelled instead.
    """
    survey, eligible = survey_candidates(corpus, settings)
    is_term = among(survey, accepted)
    labelled = eligible if rejected is None else eligible & (is_term | among(survey, rejected))
    # Sampling is blind to the label, so that each word's share of terms stays true.
    claim = np.minimum(survey.count, 8) * labelled
    chance = np.minimum(claim * _MOST_EXAMPLES / max(claim.sum(), 1), 1)
    if partial:  # its few terms are all that there is to learn from
        chance[is_term & labelled] = 1
    chosen = scramble(survey.totals.table.keys) / 2.0**64 < chance
    found = list(survey.visit_terms("Gathering evidence", _evidence, chosen))
    if not found:
        raise InputError("The corpus has no candidate terms to learn from.")
    term, kind, levels, edges = (np.concatenate([p[at] for p in found]) for at in range(1, 5))
    order = np.argsort(term)
    term = term[order]
    return Examples(
        found[0].sizes,
        levels[order],
        edges[order],
        kind[order],
        is_term[term],
        1 / chance[term],
        score=COMBINED.score(survey, settings)[term] if partial else None,
    )


def fit_ranker(corpora: Sequence[Examples], prior: Ranker | None = None) -> Ranker:
    """Penalised logistic regression for each kind of candidate, drawn towards `prior`.

    A kind for which the labels hold no term, or nothing else, keeps the prior's weights.
    """
    weights, words = {}, {}
    for number, kind in enumerate(KINDS):
        rows = [examples.kind == number for examples in corpora]
        useful = [
            (examples, chosen)
            for examples, chosen in zip(corpora, rows, strict=True)
            if examples.is_term[chosen].any() and not examples.is_term[chosen].all()
        ]
        before = (prior.weights[kind], prior.words[kind]) if prior else ({}, {s: {} for s in SIDES})
        weights[kind], words[kind] = _fit_kind(useful, *before) if useful else before
        if kind.endswith("_word") and not prior:  # that would only list the training sets' terms
            words[kind] = before[1]
    return Ranker(weights, words)


def _fit_kind(
    corpora: Sequence[tuple[Examples, Array]], before: dict[str, Array], words_before: _Words
) -> tuple[dict[str, Array], _Words]:
    sizes = corpora[0][0].sizes
    levels, edges, is_term, weight = (
        np.concatenate([getattr(examples, name)[rows] for examples, rows in corpora])
        for name in ("levels", "edges", "is_term", "weight")
    )
    # Corpora differ in how densely they are labelled, so each has a bias of its own.
    corpus = np.repeat(np.arange(len(corpora)), [rows.sum() for _, rows in corpora])
    bases = [*map(basis, sizes.values()), np.eye(len(corpora))]
    design = Design(bases, [*np.ascontiguousarray(levels.T), corpus])
    ends = np.cumsum(list(sizes.values()))
    penalty = np.eye(ends[-1] + len(corpora)) * _SIZE_PENALTY
    bends = np.diff(np.eye(KNOTS), 2, axis=0)
    for end, size in zip(ends, sizes.values(), strict=True):
        if size == KNOTS:
            penalty[end - size : end, end - size : end] += _BEND_PENALTY * bends.T @ bends
    penalty *= _LOYALTY if before else 1
    penalty[ends[-1] :, ends[-1] :] = np.eye(len(corpora)) * 0.5
    centre = np.concatenate(
        [
            *(before.get(name, np.zeros(size)) for name, size in sizes.items()),
            np.repeat(before.get(BIAS, 0.0), len(corpora)),
        ]
    )
    known = _edge_effects(edges, words_before)
    score = corpora[0][0].score
    if score is not None:
        score = score[corpora[0][1]]
        log_odds_before = known + design.times(centre)
        count = levels[:, list(sizes).index("count")]
        known += _log_odds_of_listing(score, count, is_term, weight) - log_odds_before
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
        log_odds = design.times(fitted) + _edge_effects(edges, words)
        bias += _shift_keeping_length(score, log_odds_before, log_odds, weight)
    shifted = {name: curve - mean for name, curve, mean in zip(sizes, curves, means, strict=True)}
    weights = {BIAS: np.array([bias]), **shifted}
    return {name: curve.round(2) + 0.0 for name, curve in weights.items()}, words


def _edge_effects(edges: Array, words: _Words) -> Array:
    effects: Array = np.sum(
        [[words[side].get(word, 0.0) for word in edges[:, at]] for at, side in enumerate(SIDES)], 0
    )
    return effects


def _log_odds_of_listing(score: Array, count: Array, is_listed: Array, weight: Array) -> Array:
    """Of each candidate's being in a partial list, from its score and its level of count alone.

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
        return int((scores >= max(best_cut(scores), LOWEST_CUT)).sum())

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
    """One penalised Newton step for each word, from what the curves leave unexplained.

    One corpus has only so much say on a word, so that the words that count are those, like
    "analysis" or 方法, that behave alike in many. Also returns each candidate's change.
    """
    words, word = np.unique(edge, return_inverse=True)
    cells, cell = np.unique(word * (corpus[-1] + 1) + corpus, return_inverse=True)
    probability = sigmoid(log_odds)
    slope = np.bincount(cell, weight * (is_term - probability))
    curvature = np.bincount(cell, weight * probability * (1 - probability))
    say, owner = 1 / (1 + curvature / _MOST_SAY), cells // (corpus[-1] + 1)
    step = np.bincount(owner, slope * say) / (np.bincount(owner, curvature * say) + _WORD_PENALTY)
    after = before | {
        w: before.get(w, 0) + s for w, s in zip(words.tolist(), step.tolist(), strict=True)
    }
    kept = {
        w: round(weight, 1) for w, weight in sorted(after.items()) if abs(weight) >= _LEAST_WEIGHT
    }
    return kept, step[word]

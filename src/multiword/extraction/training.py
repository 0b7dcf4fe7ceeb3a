"""Fitting the ranker: the same code makes the shipped weights and adapts them to a user's."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from multiword.arrays import Array, scramble
from multiword.corpus.building import ShardedCorpus
from multiword.counting.spans import Spans
from multiword.errors import InputError
from multiword.extraction.evidence import KINDS, SIDES, clues, edge_words, kinds
from multiword.extraction.pipeline import among, survey_candidates
from multiword.extraction.ranker import BIAS, KNOTS, Ranker, basis, size_of
from multiword.extraction.settings import Settings
from multiword.languages.lexicon import lemma_of

_MOST_EXAMPLES = 150_000
"""Of one corpus. Above this, the rarer candidates are sampled, and weighted to match."""
_SIZE_PENALTY, _BEND_PENALTY = 2.0, 12.0
_WORD_PENALTY, _MOST_SAY, _LEAST_WEIGHT = 2.0, 1.5, 0.25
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
) -> Examples:
    """The candidates among `accepted` are terms; `rejected`, or else all the others, are not."""
    survey, eligible = survey_candidates(corpus, settings)
    is_term = among(survey, accepted)
    labelled = eligible if rejected is None else eligible & (is_term | among(survey, rejected))
    # Sampling is blind to the label, so that each word's share of terms stays true.
    claim = np.minimum(survey.count, 8) * labelled
    chance = np.minimum(claim * _MOST_EXAMPLES / max(claim.sum(), 1), 1)
    chosen = scramble(survey.totals.table.keys) / 2.0**64 < chance
    found = list(survey.visit_terms("Gathering evidence", _evidence, chosen))
    if not found:
        raise InputError("The corpus has no candidate terms to learn from.")
    term, kind, levels, edges = (np.concatenate([p[at] for p in found]) for at in range(1, 5))
    order = np.argsort(term)
    term = term[order]
    return Examples(
        found[0].sizes, levels[order], edges[order], kind[order], is_term[term], 1 / chance[term]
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
    design = np.hstack(
        [b.astype(np.float32)[level] for b, level in zip(bases, [*levels.T, corpus], strict=True)]
    )
    ends = np.cumsum(list(sizes.values()))
    penalty = np.eye(design.shape[1]) * _SIZE_PENALTY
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
    known = np.sum(
        [[words_before[s].get(word, 0.0) for word in edges[:, at]] for at, s in enumerate(SIDES)], 0
    )
    fitted, log_odds = _logistic_regression(design, known, is_term, weight, centre, penalty)
    words = {}
    for side, edge in zip(SIDES, edges.T, strict=True):
        words[side], moved = _fit_words(edge, corpus, log_odds, is_term, words_before[side])
        log_odds = log_odds + moved

    # Each curve is shifted to be nought for the typical candidate, which makes it an explanation.
    *curves, biases = np.split(fitted, ends)
    typical = np.split(weight @ design / weight.sum(), ends)
    means = [share @ curve for share, curve in zip(typical, curves, strict=False)]
    bias = biases[[examples.complete for examples, _ in corpora]].mean() + sum(means)
    shifted = {name: curve - mean for name, curve, mean in zip(sizes, curves, means, strict=True)}
    weights = {BIAS: np.array([bias]), **shifted}
    return {name: curve.round(2) + 0.0 for name, curve in weights.items()}, words


def _fit_words(
    edge: Array, corpus: Array, log_odds: Array, is_term: Array, before: dict[str, float]
) -> tuple[dict[str, float], Array]:
    """One penalised Newton step for each word, from what the curves leave unexplained.

    One corpus has only so much say on a word, so that the words that count are those, like
    "analysis" or 方法, that behave alike in many. Also returns each candidate's change.
    """
    words, word = np.unique(edge.astype(str), return_inverse=True)
    cells, cell = np.unique(word * (corpus[-1] + 1) + corpus, return_inverse=True)
    probability = np.exp(-np.logaddexp(0, -log_odds))
    slope = np.bincount(cell, is_term - probability)
    curvature = np.bincount(cell, probability * (1 - probability))
    say, owner = 1 / (1 + curvature / _MOST_SAY), cells // (corpus[-1] + 1)
    step = np.bincount(owner, slope * say) / (np.bincount(owner, curvature * say) + _WORD_PENALTY)
    after = before | {
        w: before.get(w, 0) + s for w, s in zip(words.tolist(), step.tolist(), strict=True)
    }
    kept = {
        w: round(weight, 1) for w, weight in sorted(after.items()) if abs(weight) >= _LEAST_WEIGHT
    }
    return kept, step[word]


def _logistic_regression(
    design: Array, offset: Array, outcome: Array, weight: Array, centre: Array, penalty: Array
) -> tuple[Array, Array]:
    """Newton's method, halving a step that does not help. Returns the weights and the log-odds."""

    def loss(at: Array) -> tuple[float, Array]:
        log_odds = offset + np.einsum("ij,j->i", design, at)
        misfit = weight @ (np.logaddexp(0, log_odds) - outcome * log_odds)
        return misfit + (at - centre) @ penalty @ (at - centre) / 2, log_odds

    fitted = centre
    least, log_odds = loss(fitted)
    for _ in range(100):
        probability = np.exp(-np.logaddexp(0, -log_odds))
        slope = np.einsum("ij,i->j", design, weight * (probability - outcome))
        scaled = (
            design * np.sqrt(weight * probability * (1 - probability), dtype=np.float32)[:, None]
        )
        step = np.linalg.solve(scaled.T @ scaled + penalty, slope + penalty @ (fitted - centre))
        while (tried := loss(fitted - step))[0] > least and np.abs(step).max() > 1e-7:
            step /= 2
        fitted, (least, log_odds) = fitted - step, tried
        if np.abs(step).max() < 1e-5:
            break
    return fitted, log_odds

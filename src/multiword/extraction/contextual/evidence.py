"""What the head is shown of each candidate: the encoder's vector, and a few figures."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from multiword.arrays import Array, Columns
from multiword.counting.survey import Survey
from multiword.extraction.contextual.encoder import Encoder
from multiword.extraction.contextual.models import PRETRAINED, WIDTH
from multiword.extraction.contextual.passages import choose_passages
from multiword.extraction.contextual.vectors import mean_vectors
from multiword.extraction.listing import rank
from multiword.extraction.ranker.regression import sigmoid
from multiword.options import StrPath
from multiword.runtime.memory import cores

FIGURES = ("bias", "term", "key", "count", "words", "one word", "occurrences read", "subject")
_MOST_CANDIDATES, _LEAST_SCORE = 60_000, 0.01
_PIECES_PER_TERM, _LEAST_PIECES, _MOST_PIECES = 25, 40_000, 320_000
_LEAST_SHARE = 0.05
"""A language with a smaller share of the occurrences is not worth its encoder's download."""
_LEADING_TERMS, _NEAREST = 300, 10


@dataclass(frozen=True, eq=False)
class Evidence:
    """The candidates of one language that were read."""

    language: str
    terms: Array
    vectors: Array
    figures: Array
    """A column for each of `FIGURES`."""

    def where(self, chosen: Array) -> "Evidence":
        columns = self.terms, self.vectors, self.figures
        return Evidence(self.language, *(column[chosen] for column in columns))


def default_score(parts: Columns) -> Array:
    """From the default method's `parts`."""
    factor = parts["base"] + parts["bonus"] * sigmoid(parts["key"])
    return np.asarray(sigmoid(parts["term"].astype(np.float64)) * factor)


def shortlist(survey: Survey, default: Array, eligible: Array) -> Array:
    """The candidates that are worth reading, best first by the default method."""
    return rank(survey, default, eligible & (default >= _LEAST_SCORE))[:_MOST_CANDIDATES]


def budget_for(default: Array) -> int:
    """How many pieces to read: it follows the number of terms that these probabilities expect."""
    return int(np.clip(default.sum() * _PIECES_PER_TERM, _LEAST_PIECES, _MOST_PIECES))


def read(
    survey: Survey, parts: Columns, terms: Array, budget: int, folder: StrPath | None
) -> Iterator[Evidence]:
    """Evidence on as many of the terms as the budget allows, from the first onwards."""
    if not len(terms):
        return
    default, workers = default_score(parts), survey.corpus.workers
    occurrences = choose_passages(survey, terms, default, budget)
    threads = cores() if workers.remote else workers.threads
    for language, model in PRETRAINED.items():
        own = occurrences.filter(language=language)
        if len(own) <= _LEAST_SHARE * len(occurrences):
            continue
        found, vectors, seen = mean_vectors(
            own, Encoder(model, folder, threads), threads, workers.progress
        )
        if not len(found):
            continue
        count, words = survey.count.take(found), survey.words.take(found).astype(float)
        leading = np.argsort(-(default.take(found) ** 2) * np.log1p(count), kind="stable")
        figures = {
            "bias": np.ones(len(found)),
            "term": parts["term"].take(found),
            "key": parts["key"].take(found),
            "count": np.log(count),
            "words": np.log(words),
            "one word": words == 1,
            "occurrences read": 1 / seen,
            "subject": _nearness(vectors[:, -WIDTH:], leading[:_LEADING_TERMS]),
        }
        columns = np.column_stack([figures[name] for name in FIGURES]).astype(np.float32)
        yield Evidence(language, found, vectors, columns)


def _nearness(vectors: Array, leading: Array) -> Array:
    """How like the nearest of the corpus's leading terms each candidate is, as a standard score."""
    points = vectors.astype(np.float32)
    points -= points.mean(axis=0)
    points /= points.std(axis=0) + 1e-6
    points /= np.linalg.norm(points, axis=1, keepdims=True) + 1e-6
    cosines = points @ points[leading].T
    cosines[leading, np.arange(len(leading))] = 0
    cosines.sort(axis=1)
    nearness = cosines[:, -_NEAREST:].mean(axis=1)
    trust = len(leading) / _LEADING_TERMS  # a few lines do not show their subject
    return np.asarray(trust * (nearness - nearness.mean()) / (nearness.std() + 1e-6))

"""The default ranker's opinion of a run of units, which knows where terms begin and end."""

from dataclasses import dataclass

import numpy as np

from multiword.alignment.units import ShardUnits, Units
from multiword.arrays import Array, stable_sort
from multiword.corpus.stored import ShardedCorpus
from multiword.counting.spans import Spans
from multiword.extraction.methods import METHODS
from multiword.extraction.pipeline import survey_candidates
from multiword.extraction.settings import Settings

_UNCOUNTED = 0.02
"""Stands in for the score of a phrase that is too rare to be a candidate in a large corpus."""


@dataclass(frozen=True, eq=False)
class Termhood:
    phrases: Array
    """The keys of the ranker's candidates, ascending."""
    scores: Array
    min_count: int

    @classmethod
    def of(cls, corpus: ShardedCorpus, units: Units) -> "Termhood":
        settings = Settings(min_words=1)
        survey, _ = survey_candidates(corpus, settings)
        score = METHODS[settings.method].score(survey, settings)
        nothing = np.zeros(1, np.uint64), np.full(1, len(survey))
        found = zip(nothing, *survey.visit_terms("Scoring", _keys, units), strict=True)
        keys, terms = map(np.concatenate, found)
        keys, order = stable_sort(keys)
        scores = np.append(score, 0).take(terms.take(order))
        # Of candidates that differ only in what a unit's form leaves out, the best speaks for all.
        starts = np.unique(keys, return_index=True)[1]
        best = np.maximum.reduceat(scores, starts).astype(np.float32)
        return cls(keys.take(starts), best, settings.min_count_for(corpus.words))

    def scores_of(self, phrases: Array, counts: Array) -> Array:
        """0 for what is no candidate."""
        at = np.searchsorted(self.phrases, phrases).clip(0, len(self.phrases) - 1)
        otherwise = np.where(counts < self.min_count, _UNCOUNTED, 0)
        return np.where(self.phrases.take(at) == phrases, self.scores.take(at), otherwise)


def _keys(spans: Spans, units: Units) -> tuple[Array, Array]:
    places = ShardUnits(spans.shard).of_token + units.shard_starts[spans.shard.number]
    return units.phrase_keys(places.take(spans.start), places.take(spans.end)), spans.term

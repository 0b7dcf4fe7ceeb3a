"""Choosing the sentence in which a text introduces or defines a term, by a logistic model."""

import json
from functools import cache
from pathlib import Path

import numpy as np

from multiword.arrays import Array, Columns, changes
from multiword.concordance.cues import Cue
from multiword.concordance.introductions import DEFINING, introductions
from multiword.counting.survey import Survey

WEIGHTS = Path(__file__).with_name("definitions.json")
"""The log-odds for each value of each feature, and for each cue. See training/definitions.py."""
_LEAST_LOG_ODDS = -2.6
"""Low, because the model learns from key terms, and authors define many others."""
_STIPULATING = (Cue.QUOTED | Cue.MEANS, Cue.CALLED | Cue.MEANS)
"""As a statute does, wherever it stands in the text: "X" means, 所称X是指."""


def find_definitions(survey: Survey, row: Array) -> Array:
    """For each row of the list, the `Survey.place` of its term's defining occurrence, or -1."""
    best = np.full(row.max(initial=-1) + 1, _LEAST_LOG_ODDS)
    place = np.full(len(best), -1)
    for rows, places, features in introductions(survey, row):
        odds = sum(_weights()[name].take(column) for name, column in features.items())
        before = best.take(rows)
        np.maximum.at(best, rows, odds)
        better = np.flatnonzero((odds > before) & (odds == best.take(rows)))
        better = better[changes(rows.take(better))]  # the earliest of equals
        place[rows.take(better)] = places.take(better)
    return place


@cache
def _weights() -> Columns:
    stored = json.loads(WEIGHTS.read_bytes())
    cues = np.arange(1 << len(Cue))
    by_cues = sum(stored["cues"][cue.name] * ((cues & cue.value) > 0) for cue in Cue)
    # Authors may mark a mere first mention, but a glossary wants the sentence that defines.
    by_cues += (cues & DEFINING.value) > 0
    for both in _STIPULATING:
        by_cues += 10 * (cues & both.value == both.value)
    return {"cues": by_cues} | {name: np.array(odds) for name, odds in stored["features"].items()}

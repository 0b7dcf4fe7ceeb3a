"""Scoring with the head, and saying what it changed."""

import numpy as np
import polars as pl

from multiword.arrays import Array
from multiword.counting.survey import Survey
from multiword.extraction import combined
from multiword.extraction.contextual.evidence import budget_for, log_odds, read, shortlist
from multiword.extraction.contextual.head import shipped_head
from multiword.extraction.contextual.network import KEY, TERM
from multiword.extraction.ranker.regression import sigmoid
from multiword.extraction.settings import Settings

_KEY_SHARE = 0.3
"""The part of a term's score that it earns by being a key term."""


def score(survey: Survey, settings: Settings) -> Array:
    """The default method's scores, with those of its best candidates made anew."""
    default, head = combined.score(survey, settings), settings.head or shipped_head()
    terms = shortlist(survey, default, survey.words >= settings.min_words)
    scores = default * (1 - _KEY_SHARE)
    for found in read(survey, default, terms, budget_for(default.take(terms)), settings.encoder):
        outputs = head.networks[found.language].outputs(found.vectors, found.figures)
        scores[found.terms] = score_of(outputs)
    return scores


def score_of(outputs: Array) -> Array:
    term, key = sigmoid(outputs[:, TERM]), sigmoid(outputs[:, KEY])
    return np.asarray((term * (1 - _KEY_SHARE + _KEY_SHARE * key)).round(6))


def explain(survey: Survey, terms: Array, settings: Settings, scores: Array) -> pl.Series:
    """What reading each term's sentences added to its log-odds, and then the default's reasons."""
    unread = combined.score(survey, settings).take(terms) * (1 - _KEY_SHARE)
    change = pl.lit(pl.Series(log_odds(scores.take(terms)) - log_odds(unread))).round(1)
    sign = pl.when(change > 0).then(pl.lit("+")).otherwise(pl.lit(""))
    reading = pl.when(change != 0).then(pl.format("reading in context {}{}", sign, change))
    others = pl.lit(combined.explain(survey, terms, settings)).replace("", None)
    reasons = pl.concat_str(reading, others, separator="; ", ignore_nulls=True)
    return pl.select(explanation=reasons).to_series()

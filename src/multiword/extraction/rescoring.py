"""The contextual method: the default's best candidates, scored anew from their sentences."""

import numpy as np
import polars as pl

from multiword.arrays import Array, Columns, take_rows
from multiword.counting.survey import Survey
from multiword.extraction import combined
from multiword.extraction.contextual.evidence import budget_for, default_score, read, shortlist
from multiword.extraction.contextual.head import shipped_head
from multiword.extraction.contextual.network import KEY, TERM
from multiword.extraction.ranker.regression import sigmoid
from multiword.extraction.settings import Settings

_DOUBT = 2
"""The weight in the log-odds of the default method's factors, such as "fragment"."""


def score(survey: Survey, settings: Settings) -> Array:
    """The default method's scores, with those of its best candidates made anew."""
    parts, head = combined.parts(survey, settings), settings.head or shipped_head()
    scores, choosy = default_score(parts), combined.choosiness(survey.totals)
    terms = shortlist(survey, scores, survey.words >= settings.min_words)
    for found in read(survey, parts, terms, budget_for(scores.take(terms)), settings.encoder):
        outputs = head.networks[found.language].outputs(found.vectors, found.figures)
        scores[found.terms] = _score(outputs, take_rows(parts, found.terms), choosy).round(6)
    return scores


def _score(outputs: Array, parts: Columns, choosy: float) -> Array:
    """The chance of being in a list that takes every term or, if it is choosy, the key ones.

    The default method's factors lower the log-odds and not the probability, so that clear
    evidence from the encoder can outweigh them.
    """
    term, factor = outputs[:, TERM], parts["base"].clip(1e-9) / (1 - choosy)
    as_term = (1 - choosy) * sigmoid(term + _DOUBT * np.log(factor))
    return np.asarray(as_term + parts["bonus"] * sigmoid(term) * sigmoid(outputs[:, KEY]))


def explain(survey: Survey, terms: Array, settings: Settings, scores: Array) -> pl.Series:
    """What reading each term's sentences added to its log-score, and then the default's reasons."""
    after, before = (s.take(terms).clip(1e-6) for s in (scores, combined.score(survey, settings)))
    change = pl.lit(pl.Series(after / before)).log().round(1)
    sign = pl.when(change > 0).then(pl.lit("+")).otherwise(pl.lit(""))
    reading = pl.when(change != 0).then(pl.format("read in context {}{}", sign, change))
    others = pl.lit(combined.explain(survey, terms, settings)).replace("", None)
    reasons = pl.concat_str(reading, others, separator="; ", ignore_nulls=True)
    return pl.select(explanation=reasons).to_series()

"""Scoring with the head, and saying what it changed."""

import polars as pl

from multiword.arrays import Array, take_rows
from multiword.counting.survey import Survey
from multiword.extraction import combined
from multiword.extraction.contextual.evidence import budget_for, read, score_of, shortlist
from multiword.extraction.contextual.head import shipped_head
from multiword.extraction.contextual.network import KEY, TERM
from multiword.extraction.settings import Settings


def score(survey: Survey, settings: Settings) -> Array:
    """The default method's scores, with the log-odds of its best candidates made anew."""
    parts, head = combined.parts(survey, settings), settings.head or shipped_head()
    scores = score_of(parts)
    terms = shortlist(survey, scores, survey.words >= settings.min_words)
    for found in read(survey, parts, terms, budget_for(scores.take(terms)), settings.encoder):
        outputs = head.networks[found.language].outputs(found.vectors, found.figures)
        anew = {"term": outputs[:, TERM], "key": outputs[:, KEY]}
        scores[found.terms] = score_of(take_rows(parts, found.terms) | anew).round(6)
    return scores


def explain(survey: Survey, terms: Array, settings: Settings, scores: Array) -> pl.Series:
    """What reading each term's sentences added to its log-score, and then the default's reasons."""
    after, before = (s.take(terms).clip(1e-6) for s in (scores, combined.score(survey, settings)))
    change = pl.lit(pl.Series(after / before)).log().round(1)
    sign = pl.when(change > 0).then(pl.lit("+")).otherwise(pl.lit(""))
    reading = pl.when(change != 0).then(pl.format("read in context {}{}", sign, change))
    others = pl.lit(combined.explain(survey, terms, settings)).replace("", None)
    reasons = pl.concat_str(reading, others, separator="; ", ignore_nulls=True)
    return pl.select(explanation=reasons).to_series()

"""The default method: wide candidates, ranked by statistics and syntax together."""

import numpy as np
import polars as pl

from multiword.arrays import Array
from multiword.counting.spans import Spans
from multiword.counting.survey import Survey
from multiword.extraction.candidates import content_words
from multiword.extraction.contexts import CONTEXTS
from multiword.extraction.methods import Method
from multiword.extraction.ranker import BIAS, shipped_ranker
from multiword.extraction.settings import Settings

WORDS_PER_STRAY = 200_000
"""A phrase seen once in this many words is as likely a stray as not."""
LOWEST_CUT = 0.1
"""A text with no likely term gives an empty list, not its least unlikely phrases."""
_STEPS = 1000
_WORTH_SAYING = 0.05


def _standing(spans: Spans, settings: Settings) -> Array:
    """The chance that a well-formed term belongs in this corpus's list.

    The ranker is fitted on small corpora of one subject, where every term does. In a large
    one, a few mentions are more likely a passing name or a stray from another subject.
    """
    count = spans["count"]
    standing: Array = count / (count + spans.totals.words / WORDS_PER_STRAY)
    # Hyphenated, a phrase is one word: mostly a name or a modifier.
    return standing * spans["spaced"] if settings.min_words > 1 else standing


def _probability(spans: Spans, settings: Settings) -> Array:
    log_odds = (settings.ranker or shipped_ranker()).effects(spans)[BIAS].astype(np.float64)
    probability: Array = _standing(spans, settings) / (1 + np.exp(-log_odds.clip(-50, 50)))
    return probability


def _score(survey: Survey, settings: Settings) -> Array:
    return survey.measure(_probability, settings)


def best_cut(probability: Array) -> float:
    """The threshold with the best expected F1, taking the probabilities at their word."""
    step = (probability * _STEPS).astype(np.intp)
    listed = np.cumsum(np.bincount(step, minlength=_STEPS + 1)[::-1])
    right = np.cumsum(np.bincount(step, probability, _STEPS + 1)[::-1])
    return 1 - int(np.argmax(right / np.maximum(listed + right[-1], 1e-9))) / _STEPS


def _select(survey: Survey, score: Array, eligible: Array, settings: Settings) -> Array:
    cut = max(best_cut(score[eligible]), LOWEST_CUT)
    selected: Array = eligible & (score >= cut - 1e-12)
    return selected


COMBINED = Method(content_words, _score, _select, (CONTEXTS,))


def _reasons(spans: Spans, settings: Settings, listed: Array) -> pl.DataFrame:
    spans = spans.where(listed.take(spans.term))
    effects = (settings.ranker or shipped_ranker()).effects(spans, by_topic=True)
    odds = np.exp(np.sum(list(effects.values()), axis=0).clip(-50, 50))
    standing = _standing(spans, settings)
    effects["standing"] = np.log(standing / (1 + odds * (1 - standing)))
    del effects[BIAS]
    return pl.DataFrame({"term": spans.term, **effects})


def explain(survey: Survey, terms: Array, settings: Settings) -> pl.Series:
    """For each term, the log-odds that each topic adds to a typical candidate's, largest first."""
    if not len(terms):
        return pl.Series("explanation", [], pl.String)
    listed = np.zeros(len(survey), bool)
    listed[terms] = True
    table = pl.concat(survey.visit_terms("Explaining", _reasons, settings, listed)).sort("term")
    table = table[np.searchsorted(table["term"].to_numpy(), terms)].drop("term")
    effects = table.to_numpy()
    order = np.argsort(-np.abs(effects), axis=1, kind="stable")
    topics = pl.Series(table.columns)
    reasons = []
    for topic, effect in zip(order.T, np.take_along_axis(effects, order, 1).T, strict=True):
        amount = pl.lit(pl.Series(effect, dtype=pl.Float64))
        sign = pl.when(amount > 0).then(pl.lit(" +")).otherwise(pl.lit(" "))
        said = pl.concat_str(pl.lit(topics.gather(topic)), sign, amount.round(1))
        reasons.append(pl.when(amount.abs() > _WORTH_SAYING).then(said))
    return pl.select(
        explanation=pl.concat_str(reasons, separator="; ", ignore_nulls=True)
    ).to_series()

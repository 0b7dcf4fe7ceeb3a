"""The default method: wide candidates, ranked by statistics and syntax together."""

from math import prod

import numpy as np
import polars as pl

from multiword.arrays import Array
from multiword.counting.spans import Spans
from multiword.counting.survey import Survey
from multiword.extraction.listing import row_of_each
from multiword.extraction.ranker.contexts import SAMPLE, tally
from multiword.extraction.ranker.evidence import Evidence
from multiword.extraction.ranker.model import BIAS, best_cut
from multiword.extraction.ranker.stored import shipped_ranker
from multiword.extraction.settings import Settings

WORDS_PER_DOUBT = 200_000
_WORTH_SAYING = 0.05


def _rules(spans: Spans, settings: Settings, proposed: Array) -> dict[str, Array]:
    """What the ranker's probability is multiplied by, for reasons that it cannot learn.

    Its training corpora are small and tidy.
    """
    count = spans["count"]
    sample = np.minimum(count, SAMPLE)
    usual_neighbour = np.maximum(spans["usual_left_word"], spans["usual_right_word"])
    alone = np.minimum(tally(spans, "after_mark"), tally(spans, "before_mark"))
    doubt = max(spans.totals.words / WORDS_PER_DOUBT, 1)
    return {
        # Laplace's rule of succession, with more doubt in a large corpus, where a few mentions
        # are likely a passing name or a stray from another subject.
        "few mentions": (count + 1) / (count + 1 + doubt),
        # It nearly always has the same word beside it.
        "fragment": 1 - (usual_neighbour / (sample - 0.5)) ** 4,
        # It always stands alone between marks, as a heading or a signature does.
        "label": 1 - (alone / (sample + 3)) ** 4,
        # One "mln-dlr" makes every "mln dlrs" a candidate.
        "odd form": np.minimum(2 * proposed.take(spans.term) / count, 1),
        # Hyphenated, a phrase is one word: mostly a name or a modifier.
        "one word": spans["spaced"] if settings.min_words > 1 else np.ones(len(spans)),
    }


def _probability(spans: Spans, settings: Settings, proposed: Array) -> Array:
    log_odds = (settings.ranker or shipped_ranker()).model.effects(Evidence(spans))[BIAS]
    odds = np.exp(log_odds.astype(np.float64).clip(-50, 50))
    return prod(_rules(spans, settings, proposed).values(), start=odds / (1 + odds))


def score(survey: Survey, settings: Settings) -> Array:
    return survey.measure(_probability, settings, survey.proposed)


def select(survey: Survey, score: Array, eligible: Array, settings: Settings) -> Array:
    return eligible & (score >= best_cut(score[eligible]) - 1e-12)


def _reasons(spans: Spans, settings: Settings, proposed: Array, row: Array) -> pl.DataFrame:
    spans = spans.where(row.take(spans.term) >= 0)
    effects = (settings.ranker or shipped_ranker()).model.effects(Evidence(spans), by_topic=True)
    for rule, factor in _rules(spans, settings, proposed).items():
        effects[rule] = np.log(np.maximum(factor, 1e-9), dtype=np.float32)
    del effects[BIAS]
    return pl.DataFrame({"row": row.take(spans.term), **effects})


def explain(survey: Survey, terms: Array, settings: Settings) -> pl.Series:
    """For each term, what each topic adds to the log-odds and each rule to the log-probability."""
    if not len(terms):
        return pl.Series("explanation", [], pl.String)
    shared = settings, survey.proposed, row_of_each(survey, terms)
    table = pl.concat(survey.visit_terms("Explaining", _reasons, *shared)).sort("row").drop("row")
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

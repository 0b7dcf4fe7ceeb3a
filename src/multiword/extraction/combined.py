"""The default method: wide candidates, ranked by statistics and syntax together."""

from collections.abc import Iterator
from math import log, prod
from weakref import WeakKeyDictionary

import numpy as np
import polars as pl

from multiword.arrays import Array, Columns
from multiword.counting.spans import Spans, Totals
from multiword.counting.survey import Survey
from multiword.extraction.listing import row_of_each
from multiword.extraction.ranker.evidence import Evidence
from multiword.extraction.ranker.features import FEATURES, FLAWS, PROMINENCE
from multiword.extraction.ranker.model import BIAS, Effect, Model, best_cut
from multiword.extraction.ranker.regression import sigmoid
from multiword.extraction.ranker.relatives import RELATIVES, Families, Relatives, family_of
from multiword.extraction.ranker.stored import shipped_ranker
from multiword.extraction.settings import Settings
from multiword.runtime.threads import in_threads

WORDS_PER_DOUBT = 200_000
_LONGEST_FITTED, _MOST_DISCOUNT = 500_000, 6
_LEAST_DOUBT = np.array([1, 0.5, 1, 0.5], np.float32)
"""By kind. A Chinese phrase that is seen once is more often a term than an English one."""
_CHOOSINESS = {50_000: 0.05, 250_000: 0.5}
"""By a corpus's words: the chance that its list takes only the key terms."""
_SURROUNDINGS = {"boundaries", "setting", "words' habits", "fragment", "label"}
_WORTH_SAYING = 0.05
_explained: WeakKeyDictionary[Survey, Families] = WeakKeyDictionary()
"""A long list is explained a batch at a time, and its first pass need not be repeated."""


def _model(settings: Settings) -> Model:
    return (settings.ranker or shipped_ranker()).model


def _effects(evidence: Evidence, model: Model) -> Iterator[Effect]:
    yield from model.biases(evidence)
    # What stands around a term in a line that is repeated for ever says nothing about it.
    repeated = np.flatnonzero(evidence.in_template())
    features = *FEATURES, *PROMINENCE, *FLAWS
    for part, topic, effect in model.effects(features, evidence, evidence.kind):
        if topic in _SURROUNDINGS:
            effect[repeated] = 0
        yield part, topic, effect


def choosiness(totals: Totals) -> float:
    return float(np.interp(totals.words, list(_CHOOSINESS), list(_CHOOSINESS.values())))


def _factors(evidence: Evidence, key: Array, settings: Settings) -> Columns:
    """What turns the chance of being a term into that of belonging in this corpus's list."""
    spans, count, choosy = evidence.spans, evidence.count, choosiness(evidence.spans.totals)
    # Laplace's rule of succession, with more doubt in a large corpus, where a few mentions are
    # likely a passing name or a stray from another subject.
    doubt = np.maximum(spans.totals.words / WORDS_PER_DOUBT, _LEAST_DOUBT.take(evidence.kind))
    established = (count + 1) / (count + 1 + doubt)
    return {
        "few mentions": established,
        "key term": 1 - choosy + choosy * sigmoid(key) / established,
        # Hyphenated, a phrase is one word: mostly a name or a modifier.
        "one word": np.minimum(2 * spans["spaced"] + (settings.min_words == 1), 1),
    }


def _first_pass(spans: Spans, settings: Settings, apart: bool) -> Columns:
    evidence = Evidence(spans)
    totals = {part: np.zeros(len(spans), np.float32) for part in ("term", "key", "flaws")}
    for part, _, effect in _effects(evidence, _model(settings)):
        totals[part] += effect
    factors, sound = _factors(evidence, totals["key"], settings), np.exp(totals["flaws"])
    factor = prod(factors.values(), start=sound)
    found = {"log_odds": totals["term"], "factor": factor, "kind": evidence.kind.astype(np.uint8)}
    if apart:
        bonus = sound * factors["one word"] * choosiness(spans.totals)
        found |= {"key": totals["key"], "bonus": bonus}
    return found | family_of(evidence, sigmoid(totals["term"]))


def first_pass(survey: Survey, settings: Settings, apart: bool = False) -> Families:
    return Families(survey.gather(_first_pass, settings, apart), survey.totals)


def _for_size(totals: Totals) -> float:
    """In a corpus longer than any that was fitted on, everyday phrases recur as terms do."""
    return -log(min(max(totals.words / _LONGEST_FITTED, 1), _MOST_DISCOUNT))


def second_pass(relatives: Relatives, settings: Settings) -> tuple[Array, Array]:
    """What relatives and the corpus's size add to some candidates' log-odds; and their scores."""
    added = np.full(len(relatives.count), _for_size(relatives.families.totals))
    for *_, effect in _model(settings).effects(RELATIVES, relatives, relatives["kind"]):
        added += effect
    return added, sigmoid(relatives["log_odds"] + added) * relatives["factor"]


def _scores(block: Relatives, settings: Settings) -> tuple[slice | Array, Array]:
    return block.rows, second_pass(block, settings)[1]


def score(survey: Survey, settings: Settings) -> Array:
    scores = np.zeros(len(survey))
    if survey.count.any():
        blocks, threads = first_pass(survey, settings).blocks(), survey.corpus.workers.threads
        for rows, found in in_threads(threads, _scores, blocks, settings):
            scores[rows] = found
    return scores


def parts(survey: Survey, settings: Settings) -> Columns:
    """`score` is sigmoid(term) * (base + bonus * sigmoid(key))."""
    if not survey.count.any():
        return {name: np.zeros(len(survey)) for name in ("term", "key", "base", "bonus")}
    every = Relatives(first_pass(survey, settings, apart=True), slice(None))
    term, key, bonus = (
        every["log_odds"] + second_pass(every, settings)[0],
        every["key"],
        every["bonus"],
    )
    return {
        "term": term,
        "key": key,
        "base": every["factor"] - bonus * sigmoid(key),
        "bonus": bonus,
    }


def select(survey: Survey, score: Array, eligible: Array, settings: Settings) -> Array:
    return eligible & (score >= best_cut(score[eligible]) - 1e-12)


def _reasons(spans: Spans, settings: Settings, row: Array) -> pl.DataFrame:
    evidence = Evidence(spans.where(row.take(spans.term) >= 0))
    effects: Columns = {}
    for part, topic, effect in _effects(evidence, _model(settings)):
        name = "key" if part == "key" else topic
        effects[name] = effects.get(name, 0) + effect
    del effects[BIAS]
    for name, factor in _factors(evidence, effects.pop("key"), settings).items():
        effects[name] = np.log(np.maximum(factor, 1e-9), dtype=np.float32)
    return pl.DataFrame({"row": row.take(evidence.spans.term), **effects})


def explain(survey: Survey, terms: Array, settings: Settings) -> pl.Series:
    """For each term, what each topic adds to the log-odds and each factor to the log-score."""
    if not len(terms):
        return pl.Series("explanation", [], pl.String)
    shared = settings, row_of_each(survey, terms)
    table = pl.concat(survey.visit_terms("Explaining", _reasons, *shared)).sort("row").drop("row")
    if survey not in _explained:
        _explained[survey] = first_pass(survey, settings)
    added, _ = second_pass(Relatives(_explained[survey], terms), settings)
    size = _for_size(survey.totals)
    related = pl.Series(RELATIVES[0].topic, added - size)
    return _in_words(table.with_columns(related, pl.lit(size).alias("corpus size")))


def _in_words(table: pl.DataFrame) -> pl.Series:
    """Each row's effects, largest first."""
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

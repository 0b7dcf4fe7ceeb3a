"""From a corpus and settings to the ranked table of terms."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl

from multiword.arrays import Array
from multiword.corpus.building import ShardedCorpus
from multiword.counting.matching import Matcher
from multiword.counting.survey import Survey, survey
from multiword.extraction.abbreviations import find_abbreviations
from multiword.extraction.candidates import Candidates
from multiword.extraction.combined import explain
from multiword.extraction.listing import list_terms, rank
from multiword.extraction.methods import find_method
from multiword.extraction.settings import Settings


@dataclass(frozen=True, eq=False)
class Ranking:
    """The outcome of an extraction, before any text is written out."""

    survey: Survey
    settings: Settings
    score: Array
    eligible: Array
    """The candidates of the asked lengths that are not excluded."""
    terms: Array
    """The numbers of the listed terms, best first."""


def survey_candidates(corpus: ShardedCorpus, settings: Settings) -> tuple[Survey, Array]:
    """Count what the method and the further scores need. Also says who may be listed."""
    methods = [find_method(name) for name in (settings.method, *settings.scores)]
    statistics = tuple(dict.fromkeys(s for method in methods for s in method.statistics))
    stop_words = Matcher.of(settings.stop_words, corpus.dictionary) if settings.stop_words else None
    # Shorter phrases are counted even when they are not listed: scores look them up.
    candidates = Candidates(methods[0].pattern, min(settings.min_words, 2), stop_words)
    min_count = settings.min_count_for(corpus.words)
    accepted = Matcher.of(settings.accepted, corpus.dictionary) if settings.accepted else None
    found = survey(corpus, candidates, settings.max_words, min_count, statistics, accepted)
    eligible = (found.words >= settings.min_words) & (
        (found.spaced > 0) | (settings.min_words == 1)
    )
    eligible &= found.words <= settings.max_words
    return found, eligible & ~among(found, settings.exclude)


def among(found: Survey, phrases: Sequence[str]) -> Array:
    """Whether each candidate is a variant of one of the phrases."""
    listed = np.zeros(len(found), bool)
    if phrases:
        terms = found.totals.table.find(Matcher.of(phrases, found.corpus.dictionary).table.keys)
        listed[terms[terms >= 0]] = True
    return listed


def rank_terms(corpus: ShardedCorpus, settings: Settings) -> Ranking:
    method = find_method(settings.method)
    found, eligible = survey_candidates(corpus, settings)
    score = method.score(found, settings)
    chosen = eligible
    if method.select and not settings.all:
        chosen = method.select(found, score, eligible, settings)
    accepted = among(found, settings.accepted) & (found.count > 0)
    terms = rank(found, score, chosen | accepted)
    if settings.top is not None:  # accepted terms take their places first
        others = ~accepted.take(terms)
        terms = terms[~others | (np.cumsum(others) <= settings.top - int(accepted.sum()))]
    return Ranking(found, settings, score, eligible, terms)


def tabulate(ranking: Ranking) -> pl.DataFrame:
    found, settings, terms = ranking.survey, ranking.settings, ranking.terms
    table = list_terms(found, terms, ranking.score).with_columns(
        abbreviation=find_abbreviations(found, ranking.score, terms)
    )
    own = [settings.method] if find_method(settings.method).column else []
    for name in dict.fromkeys([*own, *settings.scores]):
        method = find_method(name)
        values = (method.column or method.score)(found, settings).take(terms)
        table = table.with_columns(pl.Series(name, values))
    if settings.explain:
        table = table.with_columns(explain(found, terms, settings))
    return table

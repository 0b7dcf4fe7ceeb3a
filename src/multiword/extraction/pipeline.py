"""From a corpus and settings to the ranked terms."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import polars as pl

from multiword.arrays import Array
from multiword.corpus.stored import ShardedCorpus
from multiword.counting.matching import Matcher
from multiword.counting.survey import Survey, survey
from multiword.extraction import new_words
from multiword.extraction.abbreviations import abbreviations_of, as_candidates, find_abbreviations
from multiword.extraction.candidates import propose
from multiword.extraction.kinds import of_asked_kind
from multiword.extraction.listing import rank, row_of_each
from multiword.extraction.methods import METHODS
from multiword.extraction.settings import Settings
from multiword.runtime.forking import refuse_if_forked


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
    abbreviations: pl.Series
    """For each of those, the one that the text gives it, or null."""

    def matcher(self, names: tuple[str, ...]) -> Matcher:
        """Finds the listed terms, under these names."""
        words = max(self.settings.max_words, int(self.survey.words.max(initial=0)))
        return Matcher.of_keys(names, self.survey.totals.table.keys.take(self.terms), words)


def survey_candidates(corpus: ShardedCorpus, settings: Settings) -> tuple[Survey, Array]:
    """Count what the method and the further scores need. Also says who may be listed."""
    refuse_if_forked()
    methods = [METHODS[name] for name in settings.methods]
    pattern, needed = methods[0].pattern, [s for method in methods for s in method.statistics]
    if settings.new_words:
        pattern, needed = new_words.ending_in_chinese, [*needed, *new_words.STATISTICS]
    statistics = tuple(dict.fromkeys(needed))
    stop_words = Matcher.of(settings.stop_words, corpus.tokenizer) if settings.stop_words else None
    # Shorter phrases are counted even when they are not listed: scores look them up.
    candidates = partial(propose, pattern, min(settings.min_words, 2), stop_words)
    min_count = settings.min_count_for(corpus.words)
    accepted = Matcher.of(settings.accepted, corpus.tokenizer) if settings.accepted else None
    found = survey(corpus, candidates, settings.max_words, min_count, statistics, accepted)
    eligible = (found.words >= settings.min_words) & (found.words <= settings.max_words)
    eligible &= (found.spaced > 0) | (settings.min_words == 1)
    if settings.new_words:
        eligible &= new_words.are_new_words(found)
    return found, _without(found, eligible, settings.exclude + settings.rejected)


def _without(found: Survey, eligible: Array, unwanted: Sequence[str]) -> Array:
    """Some candidates, less these phrases' variants and abbreviations."""
    if unwanted:
        eligible = eligible & ~among(found, unwanted)
        eligible[abbreviations_of(found, Matcher.of(unwanted, found.corpus.tokenizer))] = False
    return eligible


def among(found: Survey, phrases: Sequence[str]) -> Array:
    """Whether each candidate is a variant of one of the phrases."""
    listed = np.zeros(len(found), bool)
    if phrases:
        terms = found.totals.table.find(Matcher.of(phrases, found.corpus.tokenizer).table.keys)
        listed[terms[terms >= 0]] = True
    return listed


def rank_terms(corpus: ShardedCorpus, settings: Settings) -> Ranking:
    method = METHODS[settings.method]
    # The cut is made before rejected terms leave, or they would pull unseen ones above it.
    found, eligible = survey_candidates(corpus, replace(settings, rejected=()))
    score = method.score(found, settings)
    uncut = settings.all or settings.new_words
    chosen = eligible if uncut else method.select(found, score, eligible, settings)
    eligible = _without(found, eligible, settings.rejected)
    chosen = chosen & eligible
    accepted = among(found, settings.accepted) & (found.count > 0)
    chosen = accepted if settings.accepted_only else chosen | accepted
    if settings.language or settings.kind:
        fitting = of_asked_kind(found, eligible | accepted, settings)
        eligible, chosen, accepted = eligible & fitting, chosen & fitting, accepted & fitting
    terms = rank(found, score, chosen, method.shorter_first)
    shorts = find_abbreviations(found, score, terms)
    rows = _rows_to_list(found, terms, shorts, accepted.take(terms), settings.top)
    return Ranking(found, settings, score, eligible, terms.take(rows), shorts.gather(rows))


def _rows_to_list(
    found: Survey, terms: Array, shorts: pl.Series, accepted: Array, top: int | None
) -> Array:
    """The accepted terms and the best others, up to `top`, less abbreviations of those listed.

    An abbreviation keeps its own row if its term falls below the `top`, or both would be lost.
    """
    # The step at which each row joins the list, and the step at which its full form displaces it.
    joins = np.where(accepted, 0, np.cumsum(~accepted))
    steps = int(joins.max(initial=0)) + 1
    leaves = np.full(len(terms), steps)
    full = shorts.is_not_null().arg_true().to_numpy()
    short = as_candidates(found, shorts.drop_nulls().to_list())
    short = np.where(short < 0, -1, row_of_each(found, terms).take(short))
    repeats = (short >= 0) & (short != full) & ~accepted.take(short)
    full, short = full[repeats], short[repeats]
    np.minimum.at(leaves, short, np.maximum(joins.take(full), joins.take(short)))
    last = steps - 1
    if top is not None:
        gains = np.bincount(joins, minlength=steps) - np.bincount(leaves, minlength=steps)[:steps]
        last = int(np.flatnonzero(np.cumsum(gains) <= top).max(initial=0))
    return np.flatnonzero((joins <= last) & (leaves > last))

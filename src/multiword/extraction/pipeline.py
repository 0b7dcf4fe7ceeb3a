"""From a corpus and settings to the ranked table of terms."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
import polars as pl

from multiword.arrays import Array
from multiword.corpus.stored import ShardedCorpus
from multiword.counting.matching import Matcher
from multiword.counting.survey import Survey, survey
from multiword.extraction.abbreviations import find_abbreviations
from multiword.extraction.candidates import propose
from multiword.extraction.combined import explain
from multiword.extraction.listing import list_in_batches, list_terms, rank
from multiword.extraction.methods import METHODS
from multiword.extraction.settings import Settings
from multiword.runtime.forking import refuse_if_forked
from multiword.runtime.frames import StoredFrame, pack

_BYTES_PER_TERM = 1000
"""For its row, with an example sentence, and the copies made on the way."""
_MOST_BATCHES = 100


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

    def matcher(self, names: tuple[str, ...]) -> Matcher:
        """Finds the listed terms, under these names."""
        words = max(self.settings.max_words, int(self.survey.words.max(initial=0)))
        return Matcher.of_keys(names, self.survey.totals.table.keys.take(self.terms), words)


def survey_candidates(corpus: ShardedCorpus, settings: Settings) -> tuple[Survey, Array]:
    """Count what the method and the further scores need. Also says who may be listed."""
    refuse_if_forked()
    methods = [METHODS[name] for name in settings.methods]
    statistics = tuple(dict.fromkeys(s for method in methods for s in method.statistics))
    stop_words = Matcher.of(settings.stop_words, corpus.tokenizer) if settings.stop_words else None
    # Shorter phrases are counted even when they are not listed: scores look them up.
    candidates = partial(propose, methods[0].pattern, min(settings.min_words, 2), stop_words)
    min_count = settings.min_count_for(corpus.words)
    accepted = Matcher.of(settings.accepted, corpus.tokenizer) if settings.accepted else None
    found = survey(corpus, candidates, settings.max_words, min_count, statistics, accepted)
    eligible = (found.words >= settings.min_words) & (found.words <= settings.max_words)
    eligible &= (found.spaced > 0) | (settings.min_words == 1)
    return found, eligible & ~among(found, settings.exclude + settings.rejected)


def among(found: Survey, phrases: Sequence[str]) -> Array:
    """Whether each candidate is a variant of one of the phrases."""
    listed = np.zeros(len(found), bool)
    if phrases:
        terms = found.totals.table.find(Matcher.of(phrases, found.corpus.tokenizer).table.keys)
        listed[terms[terms >= 0]] = True
    return listed


def rank_terms(corpus: ShardedCorpus, settings: Settings) -> Ranking:
    method = METHODS[settings.method]
    found, eligible = survey_candidates(corpus, settings)
    score = method.score(found, settings)
    chosen = eligible if settings.all else method.select(found, score, eligible, settings)
    accepted = among(found, settings.accepted) & (found.count > 0)
    terms = rank(found, score, chosen | accepted, method.shorter_first)
    if settings.top is not None:  # accepted terms take their places first
        others = ~accepted.take(terms)
        terms = terms[~others | (np.cumsum(others) <= settings.top - int(accepted.sum()))]
    return Ranking(found, settings, score, eligible, terms)


def decisions_as_listed(ranking: Ranking) -> dict[str, bool]:
    """Whether each decided term was accepted, under the list's spelling of it if it has one."""
    found, accepted = ranking.survey, ranking.settings.accepted
    names: dict[int, str] = {}
    if accepted:
        listed = ranking.terms[among(found, accepted).take(ranking.terms)]
        forms = list_terms(found, listed, ranking.score)["term"]
        names = dict(zip(found.totals.table.keys.take(listed).tolist(), forms, strict=True))
    keys = Matcher.of(accepted, found.corpus.tokenizer).given_keys.tolist()
    kept = dict.fromkeys(map(names.get, keys, accepted), True)
    return kept | {term: False for term in ranking.settings.rejected if term not in kept}


def tabulate(ranking: Ranking) -> pl.DataFrame:
    table = list_terms(ranking.survey, ranking.terms, ranking.score)
    return next(_completed(ranking, [table]))


def tabulate_within_budget(ranking: Ranking) -> pl.DataFrame | StoredFrame:
    """The same table, which waits on disk if it is too large for the memory."""
    workers, terms = ranking.survey.corpus.workers, ranking.terms
    if len(terms) * _BYTES_PER_TERM <= workers.memory // 4:
        return tabulate(ranking)
    size = max(workers.memory // 16 // _BYTES_PER_TERM, len(terms) // _MOST_BATCHES, 1)
    tables = _completed(ranking, list_in_batches(ranking.survey, terms, ranking.score, size))
    return StoredFrame(tuple(workers.store.keep({"rows": pack(t)}) for t in tables), len(terms))


def _completed(ranking: Ranking, tables: Iterable[pl.DataFrame]) -> Iterator[pl.DataFrame]:
    """Successive rows of the list, with their abbreviations, further scores and explanations."""
    found, settings, terms = ranking.survey, ranking.settings, ranking.terms
    columns = [find_abbreviations(found, ranking.score, terms)]
    own = [settings.method] if METHODS[settings.method].column else []
    for name in dict.fromkeys([*own, *settings.scores]):
        measure = METHODS[name].column or METHODS[name].score
        columns.append(pl.Series(name, measure(found, settings).take(terms)))
    first = 0
    for table in tables:
        rows = slice(first, first := first + len(table))
        reasons = [explain(found, terms[rows], settings)] if settings.explain else []
        yield table.with_columns(*(column[rows] for column in columns), *reasons)

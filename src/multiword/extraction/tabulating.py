"""From a ranking to its table."""

from collections.abc import Iterable, Iterator

import numpy as np
import polars as pl

from multiword.arrays import Array
from multiword.counting.matching import Matcher
from multiword.extraction import combined, rescoring
from multiword.extraction.kinds import language_and_kind
from multiword.extraction.listing import list_in_batches, list_terms
from multiword.extraction.measures.specificity import against_reference
from multiword.extraction.methods import METHODS
from multiword.extraction.pipeline import Ranking
from multiword.extraction.reviewing import apply_review
from multiword.reading.lists.review import Review
from multiword.runtime.frames import StoredFrame, pack, unpack
from multiword.script import language_of

_BYTES_PER_TERM = 1000
"""For its row, with an example sentence, and the copies made on the way."""
_MOST_BATCHES = 100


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


def tabulate_reviewed(
    ranking: Ranking, review: Review
) -> tuple[pl.DataFrame | StoredFrame, Review]:
    """That table and the review, as `apply_review` leaves them."""
    corpus, accepted_only = ranking.survey.corpus, ranking.settings.accepted_only
    if accepted_only:  # or `apply_review` would take them for terms that the texts lack
        unwanted = _filtered_out(ranking)
        review = {term: entry for term, entry in review.items() if term not in unwanted}
    table = tabulate(ranking) if accepted_only else tabulate_within_budget(ranking)
    if isinstance(table, pl.DataFrame):
        return apply_review(table, review, corpus.tokenizer, accepted_only)
    if not review:
        return table, review
    batches, height = [], 0
    for batch in table.batches:
        rows, review = apply_review(unpack(batch.load()["rows"]), review, corpus.tokenizer)
        batches.append(corpus.workers.store.keep({"rows": pack(rows)}))
        height += len(rows)
    return StoredFrame(tuple(batches), height), review


def _filtered_out(ranking: Ranking) -> set[str]:
    """The accepted terms of another language or kind than was asked for."""
    found, settings = ranking.survey, ranking.settings
    accepted = pl.Series(settings.accepted, dtype=pl.String)
    terms = found.totals.table.find(
        Matcher.of(settings.accepted, found.corpus.tokenizer).given_keys
    )
    unwanted = (found.count.take(terms) > 0) & ~np.isin(terms, ranking.terms)
    if settings.kind and "term" not in settings.kind:  # one that the texts lack counts as a term
        unwanted |= found.count.take(terms) == 0
    if settings.language:
        unwanted |= pl.select(language_of(pl.lit(accepted)) != settings.language).to_numpy()[:, 0]
    return set(accepted.filter(unwanted))


def _explain(ranking: Ranking, terms: Array) -> pl.Series:
    if ranking.settings.method == "contextual":
        return rescoring.explain(ranking.survey, terms, ranking.settings, ranking.score)
    return combined.explain(ranking.survey, terms, ranking.settings)


def _completed(ranking: Ranking, tables: Iterable[pl.DataFrame]) -> Iterator[pl.DataFrame]:
    """Successive rows of the list, with their abbreviations, further scores and explanations."""
    found, settings, terms = ranking.survey, ranking.settings, ranking.terms
    columns = [ranking.abbreviations]
    own = [settings.method] if METHODS[settings.method].column else []
    for name in dict.fromkeys([*own, *settings.scores]):
        measure = METHODS[name].column or METHODS[name].score
        columns.append(pl.Series(name, measure(found, settings).take(terms)))
    if settings.reference is not None:
        beside = against_reference(found, settings).items()
        columns += [pl.Series(name, column.take(terms)) for name, column in beside]
    first = 0
    for table in tables:
        rows = slice(first, first := first + len(table))
        reasons = [_explain(ranking, terms[rows])] if settings.explain else []
        table = table.with_columns(*(column[rows] for column in columns), *reasons)
        table = table.with_columns(language_and_kind(found, terms[rows], table["term"]))
        yield table.select(pl.exclude("definition"), "definition")

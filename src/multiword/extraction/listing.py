"""The table of terms: their written forms, variants, examples and definitions."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
import polars as pl

from multiword.arrays import Array, ranges
from multiword.concordance.definitions import find_definitions
from multiword.concordance.excerpts import Excerpts
from multiword.counting.runs import Runs
from multiword.counting.spans import Spans
from multiword.counting.survey import Survey
from multiword.extraction.headwords import FORMS, entries_of
from multiword.runtime.frames import pack, unpack
from multiword.runtime.storage import Store
from multiword.runtime.tables import Table

_TEXTS = pl.Schema({**FORMS, "definition": pl.String()})
"""A row is either a form or a definition."""


class _Definitions(NamedTuple):
    """Where the defining occurrences are, in ascending order, and their terms' rows."""

    place: Array
    row: Array


def rank(survey: Survey, score: Array, chosen: Array, shorter_first: bool = False) -> Array:
    """The chosen terms, best first; among equals, the more frequent and then the earlier."""
    terms = np.flatnonzero(chosen)
    last = ("words", "place") if shorter_first else ("place", "words")
    columns = {"score": score, "count": survey.count} | {n: getattr(survey, n) for n in last}
    order = pl.DataFrame({name: column.take(terms) for name, column in columns.items()}).select(
        pl.arg_sort_by(*columns, descending=[True, True, False, not shorter_first])
    )
    return terms.take(order.to_series().to_numpy())


def list_terms(survey: Survey, terms: Array, score: Array) -> pl.DataFrame:
    """A row for each of the terms, in their order."""
    found = survey.visit_forms("Writing out", _write_texts, *_wanted(survey, terms))
    return _table(survey, terms, score, found)


def list_in_batches(
    survey: Survey, terms: Array, score: Array, size: int
) -> Iterator[pl.DataFrame]:
    """The same rows, `size` at a time. Each shard is visited once, and its text waits on disk."""
    shared = *_wanted(survey, terms), size, survey.corpus.workers.store
    tables = list(survey.visit_forms("Writing out", _keep_texts, *shared))
    for batch, first in enumerate(range(0, len(terms), size)):
        held = (table.load().get(str(batch)) for table in tables)
        found = (unpack(column) for column in held if column is not None)
        yield _table(survey, terms[first : first + size], score, found)


def row_of_each(survey: Survey, terms: Array) -> Array:
    """Each candidate's place among the terms, or -1."""
    row = np.full(len(survey), -1, np.int32)
    row[terms] = np.arange(len(terms))
    return row


def _wanted(survey: Survey, terms: Array) -> tuple[Array, _Definitions]:
    row = row_of_each(survey, terms)
    place = find_definitions(survey, row)
    defined = np.flatnonzero(place >= 0)
    defined = defined[np.argsort(place[defined])]
    return row, _Definitions(place[defined], defined)


def _keep_texts(
    spans: Spans, row: Array, definitions: _Definitions, size: int, store: Store
) -> Table:
    texts = _write_texts(spans, row, definitions).with_columns(
        batch=pl.col("row") // size, row=pl.col("row") % size
    )
    batches = texts.partition_by("batch", include_key=False, as_dict=True)
    return store.keep({str(batch): pack(frame) for (batch,), frame in batches.items()})


def _table(
    survey: Survey, terms: Array, score: Array, found: Iterable[pl.DataFrame]
) -> pl.DataFrame:
    texts, count = pl.concat([_TEXTS.to_frame(), *found], rechunk=True), survey.count.take(terms)
    entries = entries_of(texts.select(*FORMS).drop_nulls("form"), pl.Series(count))
    defined = texts.drop_nulls("definition")
    blank = pl.repeat(None, len(terms), dtype=pl.String, eager=True)
    return pl.DataFrame(
        {
            "term": entries["term"],
            "score": score.take(terms).astype(np.float64),
            "count": count,
            "documents": survey.documents.take(terms).astype(np.int64),
            "words": survey.words.take(terms).astype(np.int64),
            "variants": entries["variants"],
            "abbreviation": blank,
            "example": entries["example"],
            "source": entries["source"],
            "definition": blank.clone().scatter(defined["row"], defined["definition"]),
        }
    )


def _write_texts(spans: Spans, row: Array, definitions: _Definitions) -> pl.DataFrame:
    spans, shard = spans.where(row.take(spans.term) >= 0), spans.shard
    here = slice(*np.searchsorted(definitions.place, [shard.number << 32, shard.number + 1 << 32]))
    defining = definitions.place[here] & 0xFFFFFFFF
    if not len(spans) and not len(defining):
        return _TEXTS.to_frame()
    start, end = np.append(spans.start, defining), np.append(spans.end, defining + 1)
    excerpts, rows = Excerpts(shard, (start, end)), len(spans)
    sentences, blank = excerpts.sentences(start, end), [None] * len(defining)
    words = shard.word.take(ranges(spans.start, spans.end))
    plural = shard.word_exact.take(words) != shard.word_lemma.take(words)
    parts = shard.part_token.searchsorted(spans.start, "right") - 1

    def padded(column: Array) -> Array:
        return np.append(column, np.zeros(len(defining), column.dtype))

    columns = {
        "row": np.append(row.take(spans.term), definitions.row[here]),
        "count": padded(spans["variant_count"]),
        "form": [*excerpts.runs(spans.start, spans.end), *blank],
        "plurals": padded(Runs.of_sizes(spans.length).sum(plural.astype(np.int32))),
        "example": [*sentences[:rows], *blank],
        "flaw": padded(spans["flaws"]),
        "source": [*map(shard.part_names.__getitem__, parts.tolist()), *blank],
        "definition": [*[None] * rows, *sentences[rows:]],
    }
    return pl.DataFrame(columns, _TEXTS)

"""The table of terms: their written forms, variants and example sentences."""

from collections.abc import Iterable, Iterator

import numpy as np
import polars as pl

from multiword.arrays import Array
from multiword.concordance.excerpts import Excerpts
from multiword.counting.spans import Spans
from multiword.counting.survey import Survey
from multiword.runtime.frames import pack, unpack
from multiword.runtime.storage import Store
from multiword.runtime.tables import Table

_FORMS = pl.Schema(
    {
        "row": pl.Int32,
        "count": pl.Int64,
        "form": pl.String,
        "example": pl.String,
        "source": pl.String,
    }
)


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
    found = survey.visit_forms("Writing out", _write_forms, row_of_each(survey, terms))
    return _table(survey, terms, score, found)


def list_in_batches(
    survey: Survey, terms: Array, score: Array, size: int
) -> Iterator[pl.DataFrame]:
    """The same rows, `size` at a time. Each shard is visited once, and its text waits on disk."""
    shared = row_of_each(survey, terms), size, survey.corpus.workers.store
    tables = list(survey.visit_forms("Writing out", _keep_forms, *shared))
    for batch, first in enumerate(range(0, len(terms), size)):
        held = (table.load().get(str(batch)) for table in tables)
        found = (unpack(column) for column in held if column is not None)
        yield _table(survey, terms[first : first + size], score, found)


def row_of_each(survey: Survey, terms: Array) -> Array:
    """Each candidate's place among the terms, or -1."""
    row = np.full(len(survey), -1, np.int32)
    row[terms] = np.arange(len(terms))
    return row


def _keep_forms(spans: Spans, row: Array, size: int, store: Store) -> Table:
    forms = _write_forms(spans, row).with_columns(
        batch=pl.col("row") // size, row=pl.col("row") % size
    )
    batches = forms.partition_by("batch", include_key=False, as_dict=True)
    return store.keep({str(batch): pack(frame) for (batch,), frame in batches.items()})


def _table(
    survey: Survey, terms: Array, score: Array, found: Iterable[pl.DataFrame]
) -> pl.DataFrame:
    forms = pl.concat([_FORMS.to_frame(), *found], rechunk=True)
    shown = forms.filter(pl.col("count") == 0).sort("row")
    others = forms.filter(pl.col("count") > 0)
    variants = (
        others.filter(others["form"] != shown["form"].gather(others["row"]))
        .sort("row", -pl.col("count"), "form")
        .unique(["row", "form"], keep="first", maintain_order=True)
        .group_by("row", maintain_order=True)
        .agg(variants="form")
    )
    shown = shown.join(variants, "row", "left", maintain_order="left")
    return pl.DataFrame(
        {
            "term": shown["form"],
            "score": score.take(terms).astype(np.float64),
            "count": survey.count.take(terms),
            "documents": survey.documents.take(terms).astype(np.int64),
            "words": survey.words.take(terms).astype(np.int64),
            "variants": shown["variants"].fill_null([]),
            "abbreviation": pl.repeat(None, len(terms), dtype=pl.String, eager=True),
            "example": shown["example"],
            "source": shown["source"],
        }
    )


def _write_forms(spans: Spans, row: Array) -> pl.DataFrame:
    spans = spans.where(row.take(spans.term) >= 0)
    if not len(spans):
        return _FORMS.to_frame()
    shard, excerpts = spans.shard, Excerpts(spans.shard)
    columns = {
        "row": row.take(spans.term),
        "count": spans["variant_count"],
        "form": excerpts.runs(spans.start, spans.end),
        "example": excerpts.sentences(spans.start, spans.end),
        "source": pl.Series(shard.part_names).gather(shard.part.take(spans.start)),
    }
    return pl.DataFrame(columns, _FORMS)

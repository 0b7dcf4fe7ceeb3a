"""The table of terms: their written forms, variants and example sentences."""

import numpy as np
import polars as pl

from multiword.arrays import Array
from multiword.counting.excerpts import Excerpts
from multiword.counting.spans import Spans
from multiword.counting.survey import Survey

_FORMS = pl.Schema(
    {
        "row": pl.Int32,
        "count": pl.Int64,
        "form": pl.String,
        "example": pl.String,
        "source": pl.String,
    }
)


def rank(survey: Survey, score: Array, chosen: Array) -> Array:
    """The chosen terms, best first; among equals, the more frequent and then the earlier."""
    terms = np.flatnonzero(chosen)
    columns = {"score": score, "count": survey.count, "place": survey.place, "words": survey.words}
    order = pl.DataFrame({name: column.take(terms) for name, column in columns.items()}).select(
        pl.arg_sort_by(*columns, descending=[True, True, False, True])
    )
    return terms.take(order.to_series().to_numpy())


def list_terms(survey: Survey, terms: Array, score: Array) -> pl.DataFrame:
    """A row for each of the terms, in their order."""
    row = np.full(len(survey), -1, np.int32)
    row[terms] = np.arange(len(terms))
    found = survey.visit_forms("Writing out", _write_forms, row)
    forms = pl.concat([_FORMS.to_frame(), *found], rechunk=True)
    shown = forms.filter(pl.col("count") == 0).sort("row")
    others = forms.filter(pl.col("count") > 0)
    variants = (
        others.filter(others["form"] != shown["form"].gather(others["row"]))
        .sort("row", -pl.col("count"), "form")
        .unique(["row", "form"], keep="first", maintain_order=True)
        .group_by("row", maintain_order=True)
        .agg("form")
    )
    slot = np.zeros(len(terms), np.uint32)
    slot[variants["row"].to_numpy()] = np.arange(1, len(variants) + 1)
    none = pl.Series([[]], dtype=pl.List(pl.String))
    return pl.DataFrame(
        {
            "term": shown["form"],
            "score": score.take(terms).astype(np.float64),
            "count": survey.count.take(terms),
            "documents": survey.documents.take(terms).astype(np.int64),
            "words": survey.words.take(terms).astype(np.int64),
            "variants": pl.concat([none, variants["form"]], rechunk=True).gather(slot),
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

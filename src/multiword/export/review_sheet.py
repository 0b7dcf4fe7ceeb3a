"""A table of terms as a sheet to review, holding all that earlier rounds decided and typed."""

import polars as pl

from multiword.export.cells import flat
from multiword.reading.lists.review import CHECKSUMS, TEXTS, Entry, Review, checksum

DECISIONS = ["accept", "reject"]
_FIGURES = ["term", "score", "count", "documents"]
_EXTRACTED = ("translation", "definition")


def is_for_review(columns: list[str]) -> bool:
    has_terms = columns[: len(_FIGURES)] == _FIGURES or {"term", "translation"} <= set(columns)
    return has_terms and "decision" not in columns


def review_sheet(cells: pl.DataFrame, review: Review) -> pl.DataFrame:
    """Reviewed terms that the list lacks, such as the rejected ones, come last."""
    rows = [
        (term, None if entry.decision is None else DECISIONS[not entry.decision], *entry[1:])
        for term, entry in review.items()
    ]
    said = pl.LazyFrame(rows, dict.fromkeys(["term", *Entry._fields], pl.String), orient="row")
    names, extracted = cells.columns, [name for name in _EXTRACTED if name in cells.columns]
    sheet = cells.cast({name: pl.String for name in ("term", *TEXTS) if name in names}).join(
        flat(said).collect(), "term", "full", coalesce=True, maintain_order="left_right"
    )
    checksums = [_checksums(sheet[name], sheet[f"{name}_right"]) for name in extracted]
    texts = [pl.coalesce(f"{name}_right", name).alias(name) for name in TEXTS if name in names]
    blank = [name for name in TEXTS if name not in names]
    order = [*names[: len(_FIGURES)], "decision", *names[len(_FIGURES) :], *blank]
    if checksums:
        texts.append(pl.concat_str(checksums, separator=" ", ignore_nulls=True).alias(CHECKSUMS))
        order.append(CHECKSUMS)
    return sheet.with_columns(texts).select(order).with_columns(pl.col(pl.String).replace("", None))


def _checksums(texts: pl.Series, typed: pl.Series) -> pl.Expr:
    """One for each extracted text. Where a reviewer deleted it, one that nothing matches."""
    sums = pl.Series([text and checksum(text) for text in texts.to_list()], dtype=pl.String)
    return f"{texts.name}:" + pl.when(typed.is_null()).then(sums).when(typed == "").then(
        pl.lit("-")
    )

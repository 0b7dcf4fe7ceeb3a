"""Sending a table to a file or a pipe."""

from __future__ import annotations

from codecs import BOM_UTF8
from collections.abc import Iterable
from pkgutil import resolve_name
from typing import TYPE_CHECKING, BinaryIO

from multiword.export.files import plain_text_notes, replacing
from multiword.export.formats import OutputFormat, find_format
from multiword.options import StrPath
from multiword.reading.lists.files import tidy
from multiword.reading.lists.review import TEXTS, Entry, typed_columns
from multiword.reading.lists.review import Review as Review
from multiword.runtime.forking import refuse_if_forked

if TYPE_CHECKING:
    import polars as pl


def save(
    table: pl.DataFrame | pl.LazyFrame,
    path: StrPath,
    format: str | None = None,
    *,
    inputs: Iterable[StrPath] = (),
    review: Review | None = None,
    decisions: StrPath | None = None,
) -> list[str]:
    """Write a file, whole or not at all and never over `inputs`. Return notes for the user.

    `decisions` is the file that the `review` was read from.
    """
    chosen = find_format(path, format, terms="term" in table.collect_schema())
    inputs = tuple(inputs)
    with replacing(path, inputs, _carried(table, chosen, review or {}), decisions) as stream:
        if chosen.byte_order_mark and stream.seekable():
            stream.write(BOM_UTF8)
        notes = write(table, stream, chosen.name, review=review)
    return notes + (plain_text_notes(path, inputs) if chosen.plain else [])


def write(
    table: pl.DataFrame | pl.LazyFrame,
    stream: BinaryIO,
    format: str | None = None,
    *,
    review: Review | None = None,
) -> list[str]:
    """Write to an open stream, with no byte-order mark. Return notes for the user.

    A format for reviews also gets all of the `review`. A pipe that its reader has closed
    raises `BrokenPipeError`.
    """
    refuse_if_forked()
    chosen = find_format(None, format, terms="term" in table.collect_schema())
    writer = resolve_name(f"multiword.export.{chosen.writer}")
    notes: list[str] = writer(table.lazy(), stream, *[review or {}] * chosen.for_review)
    stream.flush()
    return notes


def _carried(table: pl.DataFrame | pl.LazyFrame, format: OutputFormat, review: Review) -> Review:
    """What the file will hold of a reviewer's work: its rows' text, and in a workbook the rest."""
    refuse_if_forked()
    names = table.collect_schema().names()
    carried = {}
    if format.any_table and "term" in names and typed_columns(names):
        fields = [field for field in TEXTS if field in names]
        for row in table.lazy().select("term", *fields).collect().iter_rows():
            term, *texts = (tidy(str(cell or "")) for cell in row)
            carried[term] = Entry(**dict(zip(fields, texts, strict=True)))
    return {**carried, **review} if format.for_review else carried

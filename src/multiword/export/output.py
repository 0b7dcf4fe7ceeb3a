"""Sending a table to a file or a pipe."""

from __future__ import annotations

from codecs import BOM_UTF8
from collections.abc import Iterable
from importlib import import_module
from typing import TYPE_CHECKING, BinaryIO

from multiword.export.formats import Format, find_format
from multiword.export.review import Review
from multiword.files import StrPath, plain_text_notes, replacing
from multiword.forking import refuse_if_forked

if TYPE_CHECKING:
    import polars as pl


def save(
    table: pl.DataFrame | pl.LazyFrame,
    path: StrPath,
    format: Format | str | None = None,
    *,
    inputs: Iterable[StrPath] = (),
    review: Review | None = None,
) -> list[str]:
    """Write a file, whole or not at all and never over `inputs`. Return notes for the user."""
    chosen = _format_for(table, path, format)
    inputs = tuple(inputs)
    carried = review.decisions if review and chosen.name == "xlsx" else {}
    with replacing(path, inputs, carried) as draft, draft.open("wb") as stream:
        if chosen.byte_order_mark and draft.is_file():
            stream.write(BOM_UTF8)
        notes = write(table, stream, chosen, review)
    return notes + (plain_text_notes(path, inputs) if chosen.plain else [])


def write(
    table: pl.DataFrame | pl.LazyFrame,
    stream: BinaryIO,
    format: Format | str | None = None,
    review: Review | None = None,
) -> list[str]:
    """Write to an open stream, with no byte-order mark. Return notes for the user.

    A pipe that its reader has closed raises `BrokenPipeError`.
    """
    refuse_if_forked()
    chosen = _format_for(table, None, format)
    if review and chosen.name == "xlsx":
        table = review.fill_in(table.lazy())
    module, function = chosen.writer.split(":")
    writer = getattr(import_module(f"multiword.export.{module}"), function)
    notes: list[str] = writer(table.lazy(), stream)
    stream.flush()
    return notes


def _format_for(
    table: pl.DataFrame | pl.LazyFrame, path: StrPath | None, format: Format | str | None
) -> Format:
    name = format.name if isinstance(format, Format) else format
    return find_format(path, name, terms="term" in table.collect_schema())

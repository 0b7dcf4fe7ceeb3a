"""Sending a table to a file or a pipe."""

from __future__ import annotations

from codecs import BOM_UTF8
from collections.abc import Iterable, Mapping
from pkgutil import resolve_name
from typing import TYPE_CHECKING, BinaryIO

from multiword.export.files import plain_text_notes, replacing
from multiword.export.formats import find_format
from multiword.options import StrPath
from multiword.runtime.forking import refuse_if_forked

if TYPE_CHECKING:
    import polars as pl


def save(
    table: pl.DataFrame | pl.LazyFrame,
    path: StrPath,
    format: str | None = None,
    *,
    inputs: Iterable[StrPath] = (),
    decisions: Mapping[str, bool] | None = None,
) -> list[str]:
    """Write a file, whole or not at all and never over `inputs`. Return notes for the user."""
    chosen = find_format(path, format, terms="term" in table.collect_schema())
    inputs = tuple(inputs)
    with replacing(path, inputs, decisions if chosen.for_review else None) as stream:
        if chosen.byte_order_mark and stream.seekable():
            stream.write(BOM_UTF8)
        notes = write(table, stream, chosen.name, decisions=decisions)
    return notes + (plain_text_notes(path, inputs) if chosen.plain else [])


def write(
    table: pl.DataFrame | pl.LazyFrame,
    stream: BinaryIO,
    format: str | None = None,
    *,
    decisions: Mapping[str, bool] | None = None,
) -> list[str]:
    """Write to an open stream, with no byte-order mark. Return notes for the user.

    A format for reviews also gets the `decisions` on terms. A pipe that its reader has closed
    raises `BrokenPipeError`.
    """
    refuse_if_forked()
    chosen = find_format(None, format, terms="term" in table.collect_schema())
    writer = resolve_name(f"multiword.export.{chosen.writer}")
    notes: list[str] = writer(table.lazy(), stream, *[decisions or {}] * chosen.for_review)
    stream.flush()
    return notes

"""What the writers share: batches of rows, and cells that are safe to show."""

from collections.abc import Iterator
from typing import BinaryIO

import polars as pl

BATCH_ROWS = 50_000
LIST_SEPARATOR = "; "

# Terminals obey these, XML forbids most of them, and the rest break a line or reorder it.
CONTROLS = r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufffe\uffff]"


def batches(table: pl.LazyFrame) -> Iterator[pl.DataFrame]:
    """The rows in order, a bounded number at a time."""
    return iter(table.collect_batches(chunk_size=BATCH_ROWS))


def one_line(text: pl.Expr) -> pl.Expr:
    """Put a space for each control character."""
    return text.str.replace_all(CONTROLS, " ")


def flat(table: pl.LazyFrame) -> pl.LazyFrame:
    """Leave only numbers, truth values and text on one line; lists are joined."""
    cells = []
    for index, dtype in enumerate(table.collect_schema().dtypes()):
        cell = pl.nth(index)
        if isinstance(dtype, pl.List | pl.Array):
            joined = cell.cast(pl.List(pl.String)).list.join(LIST_SEPARATOR)
            cells.append(pl.when(joined != "").then(one_line(joined)))
        elif not dtype.is_numeric() and dtype != pl.Boolean:
            cells.append(one_line(cell.cast(pl.String)))
    return table.with_columns(cells)


def write_lines(lines: pl.LazyFrame, stream: BinaryIO) -> None:
    """Write the one text column as it is, a row a line."""
    for batch in batches(lines):
        stream.write(batch.write_csv(include_header=False, quote_style="never").encode())

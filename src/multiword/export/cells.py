"""What the writers share: cells that are safe to show, and lines sent out in batches."""

import re
from typing import IO

import polars as pl

from multiword.reading.items import items_of
from multiword.reading.lists.review import TEXTS

BATCH_ROWS = 50_000
LIST_SEPARATOR = "; "

# Terminals obey these, XML forbids most of them, and the rest break a line or reorder it.
CONTROLS = r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufffe\uffff]"


def one_line(text: pl.Expr) -> pl.Expr:
    """Put a space for each control character."""
    return text.str.replace_all(CONTROLS, " ")


def xml_text(text: pl.Expr) -> pl.Expr:
    """Escape text that is already on one line for use inside an XML element."""
    return text.str.replace_many({"&": "&amp;", "<": "&lt;", ">": "&gt;"})


def flat(table: pl.LazyFrame) -> pl.LazyFrame:
    """Leave only numbers, truth values and text on one line; lists are joined."""
    cells: list[pl.Expr] = []
    for index, dtype in enumerate(table.collect_schema().dtypes()):
        cell = pl.nth(index)
        if isinstance(dtype, pl.List | pl.Array):
            joined = cell.cast(pl.List(pl.String)).list.join(LIST_SEPARATOR)
            cells.append(pl.when(joined != "").then(one_line(joined)))
        elif not dtype.is_numeric() and dtype != pl.Boolean:
            cells.append(one_line(cell.cast(pl.String)))
    return table.with_columns(cells).rename(lambda name: re.sub(CONTROLS, " ", name))


def entries(terms: pl.LazyFrame) -> pl.LazyFrame:
    """The columns that glossaries use, as clean text. Blank or absent cells are null."""
    given = terms.collect_schema()

    def column(name: str) -> pl.Expr:
        return pl.col(name) if name in given else pl.lit(None).alias(name)

    def clean(text: pl.Expr) -> pl.Expr:
        return one_line(text.cast(pl.String)).str.strip_chars().replace("", None)

    names = ("term", "count", "documents", "abbreviation", "example", "source", *TEXTS)
    variants = column("variants").cast(pl.List(pl.String)).fill_null([])
    return terms.select(
        *(clean(column(name)) for name in names),
        variants.list.eval(clean(pl.element())).list.drop_nulls(),
    ).drop_nulls("term")


def translations() -> pl.Expr:
    """An entry's, as a list: reviewers part them with semicolons."""
    parts = items_of(pl.col("translation"), ";；")
    return parts.fill_null([]).list.unique(maintain_order=True)


def write_lines(lines: pl.LazyFrame, stream: IO[bytes]) -> int:
    """Write the one text column as it is, a row a line. Return the number of rows."""
    written = 0
    for batch in lines.collect_batches(chunk_size=BATCH_ROWS):
        stream.write(batch.write_csv(include_header=False, quote_style="never").encode())
        written += batch.height
    return written

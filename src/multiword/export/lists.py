"""Formats with one entry a line."""

from typing import BinaryIO

import polars as pl

from multiword.export.cells import one_line, write_lines


def write_txt(table: pl.LazyFrame, stream: BinaryIO) -> list[str]:
    write_lines(table.select(one_line(pl.col("term"))), stream)
    return []

"""TSV, CSV, JSON Lines and Parquet, for any table."""

from typing import BinaryIO

import polars as pl

from multiword.export.cells import flat


def write_tsv(table: pl.LazyFrame, stream: BinaryIO) -> list[str]:
    return _write_separated(table, stream, "\t")


def write_csv(table: pl.LazyFrame, stream: BinaryIO) -> list[str]:
    return _write_separated(table, stream, ",")


def write_jsonl(table: pl.LazyFrame, stream: BinaryIO) -> list[str]:
    table.sink_ndjson(stream)
    return []


def write_parquet(table: pl.LazyFrame, stream: BinaryIO) -> list[str]:
    table.sink_parquet(stream)
    return []


def _write_separated(table: pl.LazyFrame, stream: BinaryIO, separator: str) -> list[str]:
    cells = flat(table).with_columns(pl.col(pl.String).str.replace(r"^[=+\-@]", "'$0"))
    cells.sink_csv(stream, separator=separator)
    return []

"""TSV, CSV, JSON Lines and Parquet, for any table."""

from collections.abc import Callable
from io import RawIOBase
from typing import Any, BinaryIO

import polars as pl

from multiword.export.cells import flat

DIGITS = 6
FORMULA_STARTS = ["=", "+", "-", "@"]


def write_tsv(table: pl.LazyFrame, stream: BinaryIO) -> list[str]:
    return _sink(_spreadsheet_cells(table).sink_csv, stream, separator="\t")


def write_csv(table: pl.LazyFrame, stream: BinaryIO) -> list[str]:
    return _sink(_spreadsheet_cells(table).sink_csv, stream)


def write_jsonl(table: pl.LazyFrame, stream: BinaryIO) -> list[str]:
    return _sink(table.sink_ndjson, stream)


def write_parquet(table: pl.LazyFrame, stream: BinaryIO) -> list[str]:
    return _sink(table.sink_parquet, stream)


def _spreadsheet_cells(table: pl.LazyFrame) -> pl.LazyFrame:
    """Short numbers, and text that a spreadsheet will not take for a formula."""
    cells = flat(table)
    names = cells.collect_schema().names()
    headings = _guarded(pl.Series(names, dtype=pl.String))
    return cells.with_columns(
        pl.col(pl.String).map_batches(_guarded, pl.String, is_elementwise=True),
        pl.col(pl.Float64).map_batches(_rounded, pl.Float64, is_elementwise=True),
    ).rename(dict(zip(names, headings, strict=True)))


def _guarded(texts: pl.Series) -> pl.Series:
    """Put an apostrophe before a formula's first character. Other cells are not copied."""
    risky = texts.str.head(1).is_in(FORMULA_STARTS).arg_true()
    return texts if risky.is_empty() else texts.clone().scatter(risky, "'" + texts.gather(risky))


def _rounded(numbers: pl.Series) -> pl.Series:
    """Six decimals, or six significant digits where that keeps more, as for a p-value."""
    size = numbers.abs()
    rounded = numbers.round(DIGITS).zip_with(size >= 1, numbers.round_sig_figs(DIGITS))
    # Rounding scales by a power of ten, which is exact only up to 1e22. Beyond that it
    # leaves tails such as 1.2299999999999999e-200, so those few go through decimal text.
    tiny = ((size > 0) & (size < 1e-16)).arg_true()
    if tiny.is_empty():
        return rounded
    return rounded.scatter(tiny, [float(f"{x:.{DIGITS}g}") for x in numbers.gather(tiny)])


class _Relay(RawIOBase):
    """Passes writes on and keeps their error, of which Polars reports only the text."""

    def __init__(self, stream: BinaryIO) -> None:
        self.stream = stream
        self.error: OSError | None = None

    def write(self, data: Any) -> int:
        try:
            return self.stream.write(data)
        except OSError as error:
            self.error = error
            raise


def _sink(sink: Callable[..., object], stream: BinaryIO, **options: str) -> list[str]:
    relay = _Relay(stream)
    try:
        sink(relay, **options)
    finally:
        if relay.error:
            raise relay.error
    return []

"""Parquet, a batch of rows at a time."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from multiword.reading.columns import fields_of
from multiword.reading.document import Document
from multiword.reading.file import File, parsing
from multiword.reading.sheets import IsHeading, Sheet, documents_of
from multiword.runtime.forking import refuse_if_forked

_BATCH_BYTES = 1 << 25


def read(file: File) -> Iterator[Document]:
    return documents_of(Sheet([], True, enumerate(map(fields_of, _records(file)), 1)), file)


def sheets(file: File, is_heading: IsHeading = bool) -> list[Sheet]:
    with _scanned(file) as frame:
        return [Sheet(frame.collect_schema().names(), True, enumerate(_records(file), 1), True)]


def _records(file: File) -> Iterator[dict[str, Any]]:
    import polars as pl

    with _scanned(file) as frame:
        rows = frame.select(pl.len()).collect().item()
        # Slices, because Polars' own batches read many row groups ahead.
        step = max(1, rows * _BATCH_BYTES // file.size())
        for start in range(0, rows, step):
            yield from frame.slice(start, step).collect().iter_rows(named=True)


@contextmanager
def _scanned(file: File) -> Iterator[Any]:
    """Without bytes and vectors, and with dates as text, since Python cannot hold them all."""
    import polars as pl
    import polars.selectors as cs

    refuse_if_forked()
    file.stream.seek(0)
    with parsing("Parquet", pl.exceptions.PolarsError, pl.exceptions.PanicException):
        frame = pl.scan_parquet(file.stream).drop(
            cs.binary(), cs.list(cs.float()), cs.array(cs.float())
        )
        yield frame.with_columns(cs.temporal().dt.to_string().str.replace(r"\.0+\b", ""))

"""Parquet, a batch of rows at a time."""

from collections.abc import Iterator, Sequence

import polars as pl

from multiword.reading.columns import SAMPLE, Record, choose_columns
from multiword.reading.document import Document
from multiword.reading.file import File, parsing
from multiword.runtime.forking import refuse_if_forked

_BATCH_BYTES = 1 << 25


def read(file: File) -> Iterator[Document]:
    with parsing("Parquet", pl.exceptions.PolarsError, pl.exceptions.PanicException):
        sample = _scan(file).head(SAMPLE).collect().to_dicts()
    if sample:
        columns = choose_columns(sample, file.options)
        needed = list(dict.fromkeys([*columns.text, *filter(None, [columns.id])]))
        for number, record in enumerate(records(file, needed), 1):
            yield columns.document(file.name, number, record)


def records(file: File, columns: Sequence[str] = ()) -> Iterator[Record]:
    with parsing("Parquet", pl.exceptions.PolarsError, pl.exceptions.PanicException):
        table = _scan(file)
        rows = table.select(pl.len()).collect().item()
        if columns:
            names = table.collect_schema().names()  # by position, as a name may look like a pattern
            table = table.select(pl.nth([names.index(column) for column in columns]))
        # Slices, because Polars' own batches read many row groups ahead.
        step = max(1, rows * _BATCH_BYTES // file.size())
        for start in range(0, rows, step):
            yield from table.slice(start, step).collect().iter_rows(named=True)


def column_names(file: File) -> list[str]:
    with parsing("Parquet", pl.exceptions.PolarsError, pl.exceptions.PanicException):
        return _scan(file).collect_schema().names()


def _scan(file: File) -> pl.LazyFrame:
    refuse_if_forked()
    file.stream.seek(0)
    return pl.scan_parquet(file.stream).select(pl.exclude(pl.Binary))

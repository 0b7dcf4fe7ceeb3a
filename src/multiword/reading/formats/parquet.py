"""Parquet, a batch of rows at a time."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from multiword.reading import decoding
from multiword.reading.columns import SAMPLE, fields_of
from multiword.reading.document import Document
from multiword.reading.file import File, parsing
from multiword.reading.sheets import IsHeading, Sheet, documents_of
from multiword.runtime.forking import refuse_if_forked

_BATCH_BYTES = 1 << 25
_TICKS_A_DAY = {"ms": 86_400e3, "us": 86_400e6, "ns": 86_400e9}
_FARTHEST_DAY = 90_000_000
"""From 1970. Polars cannot write a date much beyond, such as a database's "infinity"."""


def read(file: File) -> Iterator[Document]:
    return documents_of(Sheet([], True, enumerate(map(fields_of, _records(file)), 1)), file)


def sheets(file: File, is_heading: IsHeading = bool) -> list[Sheet]:
    with _scanned(file) as frame:
        return [Sheet(frame.collect_schema().names(), True, enumerate(_records(file), 1), True)]


def _records(file: File) -> Iterator[dict[str, Any]]:
    import polars as pl

    with _scanned(file) as frame:
        encodings = _binary_text(frame, file)
        frame = frame.drop(pl.selectors.binary() - pl.selectors.by_name(*encodings))
        rows = frame.select(pl.len()).collect().item()
        # Slices, because Polars' own batches read many row groups ahead.
        step = max(1, rows * _BATCH_BYTES // file.size())
        for start in range(0, rows, step):
            for record in frame.slice(start, step).collect().iter_rows(named=True):
                for name, encoding in encodings.items():
                    record[name] = _decoded(record[name] or b"", encoding, file)
                yield record


def _binary_text(frame: Any, file: File) -> dict[str, str]:
    """The encoding of each binary column that holds text, as Impala and old Spark write it."""
    import polars as pl

    encodings = {}
    for column in frame.select(pl.selectors.binary()).head(SAMPLE).collect():
        cells = column.drop_nulls().to_list()
        if not any(b"\0" in cell for cell in cells):
            stated = file.options.encoding and decoding.widened(file.options.encoding)
            if encoding := stated or decoding.detect(decoding.sample_of(cells)):
                encodings[column.name] = encoding
    return encodings


def _decoded(cell: bytes, encoding: str, file: File) -> str:
    """Broken bytes are only counted, since the column may be of no use to anyone."""
    text = cell.decode(encoding, "replace")
    file.log.broken_bytes += text.count(decoding.BOUNDARY)
    return text


@contextmanager
def _scanned(file: File) -> Iterator[Any]:
    import polars as pl
    import polars.selectors as cs

    refuse_if_forked()
    # Polars would refuse the whole file for a zone such as +05:30 in any column.
    os.environ.setdefault("POLARS_IGNORE_TIMEZONE_PARSE_ERROR", "1")
    file.stream.seek(0)
    with parsing("Parquet", pl.exceptions.PolarsError, pl.exceptions.PanicException):
        frame = pl.scan_parquet(file.stream).drop(cs.list(cs.float()), cs.array(cs.float()))
        yield frame.select(
            (pl.nth(at) if kind == pl.Binary else _plain(pl.nth(at), kind)).alias(name)
            for at, (name, kind) in enumerate(frame.collect_schema().items())
        )


def _plain(values: Any, kind: Any) -> Any:
    """With dates as ISO text at any depth, since Python cannot hold every year or time zone."""
    import polars as pl

    if isinstance(kind, pl.Struct) and kind.fields:
        inner = {one.name: _plain(values.struct[one.name], one.dtype) for one in kind.fields}
        return pl.struct(**inner)
    if isinstance(kind, pl.List | pl.Array):
        return values.cast(pl.List(kind.inner)).list.eval(_plain(pl.element(), kind.inner))
    if kind == pl.Datetime and kind.time_zone and "/" not in kind.time_zone:
        values = values.to_physical().cast(pl.Datetime(kind.time_unit, "UTC"))
    if kind in (pl.Date, pl.Datetime):
        a_day = _TICKS_A_DAY[kind.time_unit] if kind == pl.Datetime else 1
        values = pl.when((values.to_physical() / a_day).abs() < _FARTHEST_DAY).then(values)
    if kind.is_temporal():
        return values.dt.to_string().str.replace(r"\.0+\b", "").str.replace(" 00:00:00$", "")
    if kind == pl.Binary:  # inside an object, such as a picture beside its path
        return pl.when(values.is_null()).then(pl.lit(""))
    return values

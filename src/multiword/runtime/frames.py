"""Data frames that wait in a store, for results that are larger than the memory budget."""

from collections.abc import Iterator
from dataclasses import dataclass
from io import BytesIO

import numpy as np
import polars as pl
from polars.io.plugins import register_io_source

from multiword.arrays import Array
from multiword.runtime.tables import Table


def pack(frame: pl.DataFrame) -> Array:
    """A frame as one column of bytes."""
    buffer = BytesIO()
    frame.write_ipc(buffer, compression="lz4")
    return np.frombuffer(buffer.getbuffer(), np.uint8)


def unpack(column: Array) -> pl.DataFrame:
    return pl.read_ipc(column.tobytes())


@dataclass(frozen=True, eq=False)
class StoredFrame:
    """The rows of one frame in batches, each packed as the column `rows` of a table."""

    batches: tuple[Table, ...]
    height: int

    def lazy(self) -> pl.LazyFrame:
        """Reads a batch at a time, when it is run by the streaming engine or into a sink."""
        return register_io_source(self._scan, schema=unpack(self.batches[0].load()["rows"]).schema)

    def _scan(
        self, columns: list[str] | None, predicate: pl.Expr | None, rows: int | None, _: int | None
    ) -> Iterator[pl.DataFrame]:
        left = self.height if rows is None else rows
        for table in self.batches:
            batch = unpack(table.load()["rows"]).head(left)
            left -= len(batch)
            batch = batch if predicate is None else batch.filter(predicate)
            yield batch if columns is None else batch.select(columns)
            if not left:
                return

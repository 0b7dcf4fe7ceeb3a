"""Named arrays, in memory or in one file. docs/large-corpora.md describes the file."""

import mmap
import os
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from io import FileIO
from math import prod
from threading import Lock
from typing import Any, Protocol

import numpy as np
import orjson
from xxhash import xxh3_64_hexdigest as checksum

from multiword.arrays import Array, Columns, stack
from multiword.errors import InputError
from multiword.runtime.locations import is_url, open_bytes, write_bytes

_GATHERING = Lock()
_ALIGNMENT = 64
_FENCES = "_fences"
_FENCE_ROWS = 512
"""A sorted table also holds every so-manyth key, so that a range is read without a search."""


class Table(Protocol):
    """Named arrays, somewhere."""

    @property
    def rows(self) -> int:
        """The length of its first column."""

    def load(self) -> Mapping[str, Array]:
        """Its columns, which are read only when they are asked for."""

    def between(self, by: str, low: int, high: int) -> Columns:
        """The rows whose value in `by`, the column it is sorted by, is from `low` to `high`."""


def _bounds(keys: Array, low: int, high: int) -> tuple[int, int]:
    key = keys.dtype.type
    return int(keys.searchsorted(key(low))), int(keys.searchsorted(key(high), "right"))


def _rows(columns: Columns) -> int:
    return len(next(iter(columns.values()), ()))


@dataclass(frozen=True, eq=False)
class MemoryTable:
    columns: Columns

    @property
    def rows(self) -> int:
        return _rows(self.columns)

    def load(self) -> Columns:
        return self.columns

    def between(self, by: str, low: int, high: int) -> Columns:
        start, stop = _bounds(self.columns[by], low, high)
        return {name: column[start:stop] for name, column in self.columns.items()}


@dataclass(frozen=True, eq=False)
class FileTable:
    location: str
    rows: int
    size: int
    checksum: str | None = None
    """Of the header, which then holds one for each column. Only an index's files have it."""

    @property
    def name(self) -> str:
        return self.location.rpartition("/")[2]

    @classmethod
    def write(
        cls, location: str, columns: Columns, by: str | None = None, durable: bool = False
    ) -> "FileTable":
        if by:
            columns = columns | {_FENCES: columns[by][::_FENCE_ROWS]}
        layout, pieces, offset = {}, [], 0
        for name, column in columns.items():
            data = np.ascontiguousarray(column).reshape(-1).view(np.uint8).data
            layout[name] = column.dtype.str, column.shape, offset, durable and checksum(data)
            pieces += [data, memoryview(bytes(-len(data) % _ALIGNMENT))]
            offset += len(data) + len(pieces[-1])
        header = orjson.dumps(layout)
        header += b" " * (-(8 + len(header)) % _ALIGNMENT)
        write_bytes(location, [len(header).to_bytes(8, "little"), header, *pieces], durable)
        size = 8 + len(header) + offset
        return cls(location, _rows(columns), size, checksum(header) if durable else None)

    @classmethod
    def recover(cls, location: str) -> "FileTable | None":
        """The durable table that an earlier run left here, if there is one and it is whole."""
        try:
            with open_bytes(location) as stream:
                size = stream.seek(0, 2)
                header = _header(stream, size)
            table = cls(location, 0, size, checksum(header))
            columns = dict(table.load())
            return cls(location, _rows(columns), size, table.checksum) if columns else None
        except (OSError, ValueError, TypeError, SyntaxError):
            return None

    def load(self) -> Mapping[str, Array]:
        with self.opened() as stream:
            base, layout = self._layout(stream)
            if is_url(self.location):
                return _FileColumns(self, base, layout, None)
            mapped = mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ)
            return _FileColumns(self, base, layout, memoryview(mapped))

    def between(self, by: str, low: int, high: int) -> Columns:
        # Read, not mapped: a partition's slices of a thousand maps would all stay resident.
        with self.opened() as stream:
            base, layout = self._layout(stream)

            def read(name: str, start: int, stop: int) -> Array:
                dtype, shape, offset, _ = layout[name]
                width = np.dtype(dtype).itemsize * prod(shape[1:])
                data = _read(stream, base + offset + start * width, (stop - start) * width)
                return np.ndarray((stop - start, *shape[1:]), dtype, data)

            first, last = _bounds(read(_FENCES, 0, layout[_FENCES][1][0]), low, high)
            first = max(first - 1, 0) * _FENCE_ROWS
            start, stop = _bounds(read(by, first, min(last * _FENCE_ROWS, self.rows)), low, high)
            return {n: read(n, first + start, first + stop) for n in layout if n != _FENCES}

    @contextmanager
    def opened(self) -> Iterator[Any]:
        try:
            with open_bytes(self.location) as stream:
                yield stream
        except OSError as error:
            raise self.fault(f"cannot be read ({error.strerror or error})") from error

    def fault(self, what: str) -> InputError:
        if self.checksum is None:
            return InputError(f"The temporary file {self.location} {what}. Run the command again.")
        index, folder, name = self.location.rsplit("/", 2)
        return damaged(index, f"{folder}/{name} {what}")

    def _layout(self, stream: Any) -> tuple[int, dict[str, Any]]:
        header = _header(stream, self.size)
        if stream.seek(0, 2) != self.size or (self.checksum and checksum(header) != self.checksum):
            raise self.fault("has changed")
        return 8 + len(header), orjson.loads(header)


def gather(tables: Sequence[Table], by: str, low: int, high: int) -> Columns:
    """The rows `between` two values, from all the tables.

    Threads take turns at local files. They would pass the interpreter lock to and fro at every
    small read, which takes longer than the read.
    """
    local = any(isinstance(one, FileTable) and not is_url(one.location) for one in tables)
    with _GATHERING if local else nullcontext():
        return stack(table.between(by, low, high) for table in tables)


class DamagedIndex(InputError):
    pass


def damaged(index: str, what: str) -> DamagedIndex:
    return DamagedIndex(
        f"The index {index} is damaged: {what}. Restore it from a copy, or make it again with "
        "'multiword index'."
    )


def _header(stream: Any, size: int) -> bytes:
    return _read(stream, 8, min(int.from_bytes(_read(stream, 0, 8), "little"), size))


def _read(stream: Any, offset: int, size: int) -> bytes:
    data = b""
    while len(data) < size and (more := _read_some(stream, offset + len(data), size - len(data))):
        data += more
    return data


def _read_some(stream: Any, offset: int, size: int) -> bytes:
    if sys.platform != "win32" and type(stream) is FileIO:  # one system call in place of two
        return os.pread(stream.fileno(), size, offset)
    stream.seek(offset)
    data: bytes = stream.read(size)
    return data


@dataclass(frozen=True, eq=False)
class _FileColumns(Mapping[str, Array]):
    table: FileTable
    base: int
    layout: dict[str, Any]
    mapped: memoryview | None

    def __getitem__(self, name: str) -> Array:
        dtype, shape, offset, expected = self.layout[name]
        start, size = self.base + offset, np.dtype(dtype).itemsize * prod(shape)
        data: bytes | memoryview
        if self.mapped is None:
            with self.table.opened() as stream:
                data = _read(stream, start, size)
        else:
            data = self.mapped[start : start + size]
        if self.table.checksum and checksum(data) != expected:
            raise self.table.fault("has changed")
        return np.frombuffer(data, dtype).reshape(shape)

    def __contains__(self, name: object) -> bool:
        return name in self.layout

    def __iter__(self) -> Iterator[str]:
        return (name for name in self.layout if name != _FENCES)

    def __len__(self) -> int:
        return len(self.layout) - (_FENCES in self.layout)

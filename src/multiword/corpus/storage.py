"""Columns that are kept in memory while there is room, and in a file otherwise."""

import mmap
import os
import shutil
import tempfile
import weakref
from dataclasses import dataclass
from math import prod
from pathlib import Path
from threading import Lock
from typing import Protocol

import numpy as np

from multiword.arrays import Columns


class Table(Protocol):
    """Named arrays, somewhere."""

    def load(self) -> Columns: ...


@dataclass(frozen=True, eq=False)
class MemoryTable:
    columns: Columns

    def load(self) -> Columns:
        return self.columns


@dataclass(frozen=True)
class FileTable:
    """Raw arrays in one file. `layout` gives each one's type, shape and byte offset."""

    path: Path
    layout: dict[str, tuple[str, tuple[int, ...], int]]

    @classmethod
    def write(cls, path: Path, columns: Columns) -> "FileTable":
        layout = {}
        with path.open("wb") as file:
            for name, column in columns.items():
                file.write(bytes(64 - file.tell() % 64))
                layout[name] = column.dtype.str, column.shape, file.tell()
                file.write(np.ascontiguousarray(column).reshape(-1).data)
        return cls(path, layout)

    def load(self) -> Columns:
        """Map the file, so that only the rows that are used are read."""
        with self.path.open("rb") as file:
            data = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        return {
            name: np.frombuffer(data, dtype, prod(shape), offset).reshape(shape)
            for name, (dtype, shape, offset) in self.layout.items()
        }


class Store:
    """Keeps tables in memory up to `room` bytes, and spills the rest to a temporary folder."""

    def __init__(self, room: int) -> None:
        self._room = room
        self._folder: Path | None = None
        self._lock = Lock()

    def keep(self, columns: Columns) -> Table:
        size = sum(column.nbytes for column in columns.values())
        with self._lock:
            if size <= self._room:
                self._room -= size
                table = MemoryTable(columns)
                weakref.finalize(table, self._release, size)
                return table
            if self._folder is None:
                self._folder = Path(tempfile.mkdtemp(prefix="multiword-"))
                weakref.finalize(self, shutil.rmtree, self._folder, ignore_errors=True)
        return FileTable.write(self._folder / os.urandom(8).hex(), columns)

    def _release(self, size: int) -> None:
        self._room += size

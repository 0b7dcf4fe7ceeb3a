"""Keeping tables in memory while there is room, and in temporary files otherwise."""

import os
import platform
import tempfile
import weakref
from contextlib import suppress
from pathlib import Path
from threading import RLock
from typing import Any

from xxhash import xxh32_hexdigest

from multiword.arrays import Columns
from multiword.errors import InputError
from multiword.options import StrPath
from multiword.runtime import locations
from multiword.runtime.locations import is_url
from multiword.runtime.tables import FileTable, MemoryTable, Table


class Store:
    """Keeps tables in memory up to `room` bytes, and spills the rest to a folder in `scratch`.

    A file goes when its table is dropped, and the folder when the last of them and the store are.
    A copy of the store in another process writes to the same folder and deletes nothing.
    """

    def __init__(self, room: int, scratch: StrPath | None = None) -> None:
        self._room = room
        self._scratch = scratch
        self._folder: str | None = None
        self._owner = True
        self._lock = RLock()  # a collection may release a table in the thread that holds it

    def keep(self, columns: Columns, by: str | None = None) -> Table:
        """`by` names the column that the rows are sorted by, if ranges of them will be read."""
        size = sum(column.nbytes for column in columns.values())
        with self._lock:
            if size < self._room:
                self._room -= size
                table = MemoryTable(columns)
                weakref.finalize(table, self._release, size)
                return table
        folder = self.folder()
        try:
            spilt = FileTable.write(f"{folder}/{os.urandom(12).hex()}", columns, by)
        except OSError as error:
            raise _unusable(folder, error) from error
        self.own(spilt)
        return spilt

    def folder(self) -> str:
        with self._lock:
            if self._folder is None:
                parent = locations.locate(self._scratch or _default_scratch())
                try:
                    self._folder, lock = _claim_folder(parent)
                except OSError as error:
                    raise _unusable(parent, error) from error
                weakref.finalize(self, _discard, self._folder, os.getpid(), lock)
            return self._folder

    def own(self, table: FileTable) -> None:
        """Delete the file of a table that this store or a copy wrote, once it is dropped."""
        if self._owner and table.location.rpartition("/")[0] == self._folder:
            weakref.finalize(table, self._delete, table.location, os.getpid()).atexit = False

    def _delete(self, location: str, process: int) -> None:
        """A method, so that the table keeps the store, and with it the folder, alive."""
        _discard(location, process)

    def _release(self, size: int) -> None:
        with self._lock:
            self._room += size

    def __getstate__(self) -> str:
        return self.folder()

    def __setstate__(self, folder: str) -> None:
        self._room, self._folder, self._owner, self._lock = 0, folder, False, RLock()


def _unusable(folder: str, error: OSError) -> InputError:
    return InputError(
        f"Cannot write temporary files in {folder}: {error.strerror or error}. "
        "Make room there, or name another folder with `scratch`."
    )


def _discard(location: str, process: int, lock: Any = None) -> None:
    if os.getpid() == process:  # a forked child leaves its parent's files alone
        if lock:
            lock.release()
        locations.remove(location)


def _default_scratch() -> str:
    """The system's temporary folder, unless that is memory and there is one on a disk."""
    import psutil

    usual = tempfile.gettempdir()
    if "TMPDIR" in os.environ or not os.access("/var/tmp", os.W_OK):
        return usual
    mounts = {mount.mountpoint: mount.fstype for mount in psutil.disk_partitions(all=True)}
    return "/var/tmp" if mounts.get(usual) in ("tmpfs", "ramfs") else usual


def _claim_folder(parent: str) -> tuple[str, Any]:
    """A new folder, locked while this process lives. Those of killed processes are deleted."""
    from filelock import FileLock

    # Another machine's locks may not be visible from here, so its folders are left alone.
    prefix = f".multiword-{xxh32_hexdigest(platform.node().encode())}-"
    if is_url(parent):
        folder = f"{parent}/{prefix}{os.urandom(8).hex()}"
        locations.make_folder(folder)
        return folder, None
    for claimed in list(Path(parent).glob(f"{prefix}*/claimed")):
        with suppress(OSError):  # among them the Timeout of a lock that is held
            with FileLock(claimed.with_name("lock"), blocking=False):
                pass
            locations.remove(str(claimed.parent))
    folder = tempfile.mkdtemp(prefix=prefix, dir=parent)
    lock = FileLock(Path(folder, "lock"), thread_local=False)
    lock.acquire()
    Path(folder, "claimed").touch()
    return folder, lock

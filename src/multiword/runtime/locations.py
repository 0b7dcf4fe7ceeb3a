"""The few file operations that must work alike on a local path and an fsspec URL."""

import os
import re
import shutil
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from multiword.errors import InputError, install_hint
from multiword.options import StrPath

DRAFT = ".draft-"
_URL = re.compile(r"[a-zA-Z][\w+.-]+(::[\w+.-]+)*://")


def is_url(location: str) -> bool:
    return "://" in location and _URL.match(location) is not None


def filesystem_of(url: str) -> tuple[Any, str]:
    try:
        from fsspec.core import url_to_fs
    except ImportError:
        raise InputError(f"A URL needs fsspec. {install_hint('dask')}") from None
    try:
        filesystem, path = url_to_fs(url)
    except (ImportError, ValueError, OSError) as error:
        raise InputError(f"Cannot open {url}: {error}") from error
    return filesystem, path


def locate(given: StrPath) -> str:
    """A location that means the same to a worker in another folder."""
    name = os.fspath(given)
    if name.startswith("file://"):
        name = filesystem_of(name)[1]
    return name.rstrip("/") if is_url(name) else str(Path(name).expanduser().absolute())


def open_bytes(location: str) -> Any:
    """An unbuffered, seekable stream."""
    if is_url(location):
        filesystem, path = filesystem_of(location)
        return filesystem.open(path, "rb", cache_type="none")
    return open(location, "rb", buffering=0)  # noqa: PTH123


def write_bytes(location: str, pieces: Iterable[Any], durable: bool = False) -> None:
    """A `durable` file appears whole or not at all, even if the power fails."""
    folder = location.rpartition("/")[0]
    draft = f"{folder}/{DRAFT}{os.urandom(8).hex()}" if durable else location
    try:
        if is_url(location):
            filesystem, path = filesystem_of(draft)
            with filesystem.open(path, "wb") as stream:
                for piece in pieces:
                    stream.write(bytes(piece))
            if durable:
                filesystem.mv(path, filesystem_of(location)[1])
            return
        with Path(draft).open("wb") as file:
            file.writelines(pieces)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        if durable:
            Path(draft).replace(location)
    except BaseException:
        remove(draft)
        raise


def flush_folder(location: str) -> None:
    """Make the names of a local folder's files durable, where the system allows it."""
    with suppress(OSError):
        descriptor = os.open(location, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def exists(location: str) -> bool:
    if is_url(location):
        filesystem, path = filesystem_of(location)
        filesystem.invalidate_cache()
        return bool(filesystem.exists(path))
    return os.path.exists(location)  # noqa: PTH110


def sizes_in(folder: str) -> dict[str, int]:
    """The name and size of each entry of a folder, which need not exist."""
    with suppress(FileNotFoundError):
        if not is_url(folder):
            with os.scandir(folder) as entries:
                return {entry.name: entry.stat().st_size for entry in entries}
        filesystem, path = filesystem_of(folder)
        filesystem.invalidate_cache()
        listed = filesystem.ls(path, detail=True)
        return {one["name"].rstrip("/").rpartition("/")[2]: one["size"] for one in listed}
    return {}


def make_folder(location: str) -> None:
    if is_url(location):
        filesystem, path = filesystem_of(location)
        filesystem.makedirs(path, exist_ok=True)
    else:
        Path(location).mkdir(exist_ok=True)


def remove(location: str) -> None:
    """Delete a file or a folder of ours, if it can be done."""
    with suppress(OSError):
        if is_url(location):
            filesystem, path = filesystem_of(location)
            filesystem.rm(path, recursive=True)
        elif Path(location).is_dir():
            shutil.rmtree(location, ignore_errors=True)
        else:
            Path(location).unlink()

"""The saved index: a manifest and the files that it names. See docs/large-corpora.md."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from typing import Any

import numpy as np
from xxhash import xxh3_64_hexdigest, xxh3_128

from multiword.arrays import Array
from multiword.corpus import locations
from multiword.corpus.building import (
    Origin,
    StoredShard,
    number_shards,
    shard_columns,
    tagged_words,
    tokenizer_version,
)
from multiword.corpus.parts import Part
from multiword.corpus.tables import FileTable, Table, damaged
from multiword.errors import InputError
from multiword.files import StrPath
from multiword.languages.recognition import Letters
from multiword.reading.sources import is_url

FORMAT, VERSION = "multiword-index", 1
MANIFEST, TABLES = "multiword-index.json", "tables"
_LOCK = ".multiword-lock"
_TABLE_NAME = re.compile(r"[0-9a-f]{32}\.table")
_FIGURES = ("documents", "continues", "words", "characters")


class _Newer(InputError):
    pass


@dataclass(frozen=True, eq=False)
class Index:
    location: str
    tokenizer: str
    dictionary: tuple[str, ...]
    shards: tuple[StoredShard, ...]
    origins: FileTable

    @property
    def tables(self) -> list[FileTable]:
        shards = (shard.table for shard in self.shards)
        return [self.origins, *(table for table in shards if isinstance(table, FileTable))]


def is_index(given: StrPath) -> bool:
    try:
        return locations.exists(f"{locations.locate(given)}/{MANIFEST}")
    except Exception:  # each backend has errors of its own, which reading it will report
        return False


def open_index(given: StrPath) -> Index:
    location = locations.locate(given)
    if not is_index(location):
        raise InputError(
            f"{given} is not an index: it holds no {MANIFEST}. Make one with 'multiword index'."
        )
    manifest = _manifest(location)
    if "shards" not in manifest and manifest.get("unfinished"):
        raise InputError(
            f"The index {location} is not finished. Run the same 'multiword index' command again: "
            "it resumes where it stopped."
        )
    try:
        if manifest.pop("checksum") != _checksum(manifest):
            raise ValueError
        shards = number_shards(
            StoredShard(
                _table(location, entry),
                **{name: entry[name] for name in _FIGURES},
                letters=Letters(*entry["letters"]),
            )
            for entry in manifest["shards"]
        )
        origins = _table(location, manifest["origins"])
        index = Index(
            location, manifest["tokenizer"], tuple(manifest["dictionary"]), shards, origins
        )
    except (KeyError, TypeError, ValueError):
        raise damaged(location, f"{MANIFEST} has changed") from None
    _check_files(index)
    return index


def _manifest(location: str) -> dict[str, Any]:
    try:
        with locations.open_bytes(f"{location}/{MANIFEST}") as stream:
            manifest: dict[str, Any] = json.loads(stream.read())
        ours, newer = manifest["format"] == FORMAT, manifest["version"] > VERSION
    except OSError as error:
        raise InputError(f"Cannot read the index {location}: {error.strerror or error}.") from error
    except (KeyError, TypeError, ValueError, RecursionError):
        ours = False
    if not ours:
        raise damaged(location, f"{MANIFEST} is not a manifest")
    if newer:
        raise _Newer(
            f"The index {location} is from a newer multiword (format {manifest['version']}; this "
            f"one reads up to {VERSION}). Update your clone, and run 'pip install .' in it."
        )
    return manifest


def _checksum(manifest: dict[str, Any]) -> str:
    return xxh3_64_hexdigest(json.dumps(manifest, sort_keys=True, separators=(",", ":")).encode())


def _table(location: str, entry: dict[str, Any]) -> FileTable:
    if not (_TABLE_NAME.fullmatch(entry["file"]) and entry["checksum"]):
        raise ValueError
    file = f"{location}/{TABLES}/{entry['file']}"
    return FileTable(file, entry["rows"], entry["bytes"], entry["checksum"])


def _entry(table: Table) -> dict[str, Any]:
    assert isinstance(table, FileTable)
    file = table.location.rpartition("/")[2]
    return {"file": file, "rows": table.rows, "bytes": table.size, "checksum": table.checksum}


def _check_files(index: Index) -> None:
    sizes = locations.sizes_in(f"{index.location}/{TABLES}")
    for table in index.tables:
        size = sizes.get(_entry(table)["file"])
        if size != table.size:
            raise table.fault("is missing" if size is None else "has changed")


def listed_origins(origins: Sequence[Origin | Table]) -> list[Origin]:
    listed = []
    for one in origins:
        if isinstance(one, Origin):
            listed.append(one)
        else:
            rows = json.loads(one.load()["utf8_origins"].tobytes())
            listed += [Origin(name, documents, place=place) for name, documents, place in rows]
    return listed


@dataclass(frozen=True)
class ShardWriter:
    """Builds shards in an index. Each is named after its text, so none is built twice."""

    location: str
    dictionary: tuple[str, ...]

    def __call__(
        self, parts: Sequence[Part], ready: Mapping[str, Array] | None = None
    ) -> StoredShard:
        outline = [(part.document.name, part.offset, len(part.document.text)) for part in parts]
        digest = xxh3_128(json.dumps([tokenizer_version(), self.dictionary, outline]).encode())
        digest.update(tagged_words(parts))
        digest.update("".join(part.document.text for part in parts).encode("utf-8", "replace"))
        file = f"{self.location}/{TABLES}/{digest.hexdigest()}.table"
        if table := FileTable.recover(file):
            return StoredShard.of(table, table.load())
        columns = dict(ready or shard_columns(parts, self.dictionary))
        return StoredShard.of(FileTable.write(file, columns, durable=True), columns)

    def copy(self, stored: StoredShard) -> StoredShard:
        """For a shard that this version made with the same dictionary."""
        return self(stored.parts(), stored.table.load())


@contextmanager
def writing(given: StrPath) -> Iterator[str]:
    """Claim a folder for an index. Until `commit`, any index in it stays as it was."""
    location = locations.locate(given)
    try:
        with ExitStack() as stack:
            _check_target(location)
            locations.make_folder(location)
            if not is_url(location):
                _lock(location, stack)
            if not is_index(location):
                _write_manifest(location, {"unfinished": True})
                stack.callback(_abandon_if_empty, location)
            locations.make_folder(f"{location}/{TABLES}")
            yield location
    except OSError as error:
        raise InputError(
            f"Cannot write the index {location}: {error.strerror or error}. Put that right and "
            "run the command again: it resumes where it stopped."
        ) from error


def _check_target(location: str) -> None:
    if is_index(location):
        try:
            _manifest(location)
        except InputError as error:
            # A damaged index may be made again, but not a newer one, nor someone else's folder.
            tables = locations.sizes_in(f"{location}/{TABLES}")
            if isinstance(error, _Newer) or not any(map(_TABLE_NAME.fullmatch, tables)):
                raise
        return
    try:
        names = locations.sizes_in(location)
    except NotADirectoryError:
        names = {location: 0}
    if any(name != _LOCK and not name.startswith(locations.DRAFT) for name in names):
        raise InputError(
            f"{location} exists and is not an index, so it is left alone. Name a new folder."
        )


def _lock(location: str, stack: ExitStack) -> None:
    from filelock import FileLock, Timeout

    try:
        stack.enter_context(FileLock(f"{location}/{_LOCK}", blocking=False))
    except Timeout:
        raise InputError(
            f"Another command is writing the index {location}. Try again when it has finished."
        ) from None


def _abandon_if_empty(location: str) -> None:
    """A first attempt that finished no shard leaves nothing to resume."""
    if not locations.sizes_in(f"{location}/{TABLES}"):
        locations.remove(f"{location}/{TABLES}")
        locations.remove(f"{location}/{MANIFEST}")


def is_finished(location: str) -> bool:
    return not _manifest(location).get("unfinished")


def commit(
    location: str,
    shards: Sequence[StoredShard],
    dictionary: tuple[str, ...],
    origins: Sequence[Origin],
) -> Index:
    """Replace the manifest in one step, then delete the files that it does not name."""
    rows = json.dumps([(one.name, one.documents, one.place) for one in origins]).encode()
    file = f"{location}/{TABLES}/{xxh3_128(rows).hexdigest()}.table"
    table = FileTable.write(file, {"utf8_origins": np.frombuffer(rows, np.uint8)}, durable=True)
    index = Index(location, tokenizer_version(), dictionary, number_shards(shards), table)
    _check_files(index)
    locations.flush_folder(f"{location}/{TABLES}")
    entries = [
        _entry(shard.table)
        | {name: getattr(shard, name) for name in _FIGURES}
        | {"letters": list(shard.letters)}
        for shard in shards
    ]
    content = {"tokenizer": index.tokenizer, "dictionary": dictionary, "origins": _entry(table)}
    _write_manifest(location, content | {"shards": entries})
    sweep(index)
    return index


def sweep(index: Index) -> None:
    """Delete the drafts and tables that are no part of the index."""
    location = index.location
    named = {_entry(table)["file"] for table in index.tables}
    for folder in location, f"{location}/{TABLES}":
        for name in locations.sizes_in(folder).keys() - named:
            if name.startswith(locations.DRAFT) or _TABLE_NAME.fullmatch(name):
                locations.remove(f"{folder}/{name}")


def _write_manifest(location: str, content: dict[str, Any]) -> None:
    manifest = {"format": FORMAT, "version": VERSION, **content}
    text = json.dumps(manifest | {"checksum": _checksum(manifest)}, indent=1) + "\n"
    locations.write_bytes(f"{location}/{MANIFEST}", [text.encode()], durable=True)
    locations.flush_folder(location)

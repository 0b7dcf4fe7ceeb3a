"""Writing an index so that a crash, or a second writer, loses nothing."""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass

from xxhash import xxh3_128

from multiword.arrays import Array
from multiword.corpus.building import Builder
from multiword.corpus.parts import Part
from multiword.corpus.shard import source_columns
from multiword.corpus.stored import ShardedCorpus, StoredShard
from multiword.errors import InputError
from multiword.index import manifest
from multiword.index.manifest import MANIFEST, TABLE_NAME, TABLES, NewerIndex
from multiword.languages.tokenizer import tokenizer_version
from multiword.options import StrPath
from multiword.runtime import locations
from multiword.runtime.tables import FileTable

_LOCK = ".multiword-lock"


@dataclass(frozen=True, eq=False)
class ShardWriter(Builder):
    """Builds shards in an index. Each is named after its content, so none is built twice."""

    location: str

    def __call__(
        self, parts: Sequence[Part], ready: Mapping[str, Array] | None = None
    ) -> StoredShard:
        source = source_columns(parts)
        digest = xxh3_128(json.dumps([tokenizer_version(), self.tokenizer.dictionary]).encode())
        for column in source.values():
            digest.update(column.data)
        file = f"{self.location}/{TABLES}/{digest.hexdigest()}.table"
        if table := FileTable.recover(file):
            return StoredShard.of(table, table.load())
        columns = dict(ready or source | self.tokens_of(parts))
        return StoredShard.of(FileTable.write(file, columns, durable=True), columns)

    def holds(self, stored: StoredShard) -> bool:
        table, folder = stored.table, f"{self.location}/{TABLES}/"
        return isinstance(table, FileTable) and table.location.startswith(folder)


@contextmanager
def claimed(given: StrPath) -> Iterator[str]:
    """Claim a folder for an index. Until `commit`, any index in it stays as it was."""
    location = locations.locate(given)
    try:
        with ExitStack() as stack:
            _check_target(location)
            locations.make_folder(location)
            if not locations.is_url(location):
                _lock(location, stack)
            if not manifest.is_index(location):
                manifest.write_manifest(location, None)
                stack.callback(_abandon_if_empty, location)
            locations.make_folder(f"{location}/{TABLES}")
            yield location
    except OSError as error:
        raise InputError(
            f"Cannot write the index {location}: {error.strerror or error}. Put that right and "
            "run the command again: it resumes where it stopped."
        ) from error


def _check_target(location: str) -> None:
    if manifest.is_index(location):
        try:
            manifest.read_manifest(location)
        except InputError as error:
            # A damaged index may be made again, but not a newer one, nor someone else's folder.
            tables = locations.sizes_in(f"{location}/{TABLES}")
            if isinstance(error, NewerIndex) or not any(map(TABLE_NAME.fullmatch, tables)):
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
    if not (manifest.is_finished(location) or locations.sizes_in(f"{location}/{TABLES}")):
        locations.remove(f"{location}/{TABLES}")
        locations.remove(f"{location}/{MANIFEST}")


def commit(location: str, corpus: ShardedCorpus) -> None:
    locations.flush_folder(f"{location}/{TABLES}")
    manifest.write_manifest(location, corpus)
    sweep(location)


def sweep(location: str) -> None:
    """Delete the drafts and tables that the manifest does not name."""
    named = {entry["file"] for entry in manifest.table_entries(manifest.read_manifest(location))}
    for folder in location, f"{location}/{TABLES}":
        for name in locations.sizes_in(folder).keys() - named:
            if name.startswith(locations.DRAFT) or TABLE_NAME.fullmatch(name):
                locations.remove(f"{folder}/{name}")

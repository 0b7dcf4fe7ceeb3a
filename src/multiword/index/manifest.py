"""An index's manifest, and opening what it names. See docs/large-corpora.md for the format."""

import json
import re
from typing import Any

import numpy as np
from xxhash import xxh3_64_hexdigest

from multiword.corpus.stored import ShardedCorpus, StoredShard
from multiword.errors import InputError
from multiword.index.migrating import from_version_1
from multiword.languages.recognition import Letters
from multiword.languages.tokenizer import Tokenizer, tokenizer_version
from multiword.options import StrPath
from multiword.runtime import locations
from multiword.runtime.tables import FileTable, damaged
from multiword.runtime.workers import Workers

FORMAT, VERSION = "multiword-index", 2
MANIFEST, TABLES = "multiword-index.json", "tables"
TABLE_NAME = re.compile(r"[0-9a-f]{32}\.table")
_FIGURES = ("documents", "continues", "words", "characters")


class NewerIndex(InputError):
    pass


def is_index(given: StrPath) -> bool:
    try:
        return locations.exists(f"{locations.locate(given)}/{MANIFEST}")
    except Exception:  # each backend has errors of its own, which reading it will report
        return False


def is_finished(location: str) -> bool:
    return not read_manifest(location).get("unfinished")


def open_index(given: StrPath, workers: Workers) -> ShardedCorpus:
    location = locations.locate(given)
    if not is_index(location):
        raise InputError(
            f"{given} is not an index: it holds no {MANIFEST}. Make one with 'multiword index'."
        )
    manifest = read_manifest(location)
    if "shards" not in manifest and manifest.get("unfinished"):
        raise InputError(
            f"The index {location} is not finished. Run the same 'multiword index' command again: "
            "it resumes where it stopped."
        )
    try:
        if manifest.pop("checksum") != _checksum(manifest):
            raise ValueError
        tables = [_table(location, entry) for entry in table_entries(manifest)]
        tokenized = manifest["tokenizer"] == tokenizer_version()
        shards = [
            StoredShard(
                table,
                **{name: entry[name] for name in _FIGURES},
                letters=Letters(*entry["letters"]),
                tokenized=tokenized,
            )
            for table, entry in zip(tables, manifest["shards"], strict=False)
        ]
        corpus = ShardedCorpus.of(shards, Tokenizer(tuple(manifest["dictionary"])), workers)
    except (KeyError, TypeError, ValueError):
        raise damaged(location, f"{MANIFEST} has changed") from None
    check_tables(location, tables)
    # A shard ends with the part that fills it, so the typical one tells their size.
    workers.expect_shards(int(np.median([shard.characters for shard in shards] or [0])))
    return from_version_1(corpus, tables[-1]) if manifest["version"] == 1 else corpus


def table_entries(manifest: dict[str, Any]) -> list[dict[str, Any]]:
    """Those of the shards and then, in version 1, that of the origins."""
    return [*manifest["shards"], *([manifest["origins"]] if manifest["version"] == 1 else [])]


def _table(location: str, entry: dict[str, Any]) -> FileTable:
    if not (TABLE_NAME.fullmatch(entry["file"]) and entry["checksum"]):
        raise ValueError
    file = f"{location}/{TABLES}/{entry['file']}"
    return FileTable(file, entry["rows"], entry["bytes"], entry["checksum"])


def check_tables(location: str, tables: list[FileTable]) -> None:
    sizes = locations.sizes_in(f"{location}/{TABLES}")
    for table in tables:
        if (size := sizes.get(table.name)) != table.size:
            raise table.fault("is missing" if size is None else "has changed")


def read_manifest(location: str) -> dict[str, Any]:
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
        raise NewerIndex(
            f"The index {location} is from a newer multiword (format {manifest['version']}; this "
            f"one reads up to {VERSION}). Update your clone, and run 'pip install .' in it."
        )
    return manifest


def write_manifest(location: str, corpus: ShardedCorpus | None) -> None:
    """In one step. With no corpus, it says that the index is unfinished."""
    manifest: dict[str, Any] = {"format": FORMAT, "version": VERSION}
    if corpus is None:
        manifest["unfinished"] = True
    else:
        manifest |= {"tokenizer": tokenizer_version(), "dictionary": corpus.tokenizer.dictionary}
        manifest["shards"] = list(map(_entry, corpus.shards))
        check_tables(location, [_table(location, entry) for entry in manifest["shards"]])
    text = json.dumps(manifest | {"checksum": _checksum(manifest)}, indent=1) + "\n"
    locations.write_bytes(f"{location}/{MANIFEST}", [text.encode()], durable=True)
    locations.flush_folder(location)


def _entry(shard: StoredShard) -> dict[str, Any]:
    table = shard.table
    assert isinstance(table, FileTable)
    file = {"file": table.name, "rows": table.rows, "bytes": table.size, "checksum": table.checksum}
    return file | {name: getattr(shard, name) for name in (*_FIGURES, "letters")}


def _checksum(manifest: dict[str, Any]) -> str:
    return xxh3_64_hexdigest(json.dumps(manifest, sort_keys=True, separators=(",", ":")).encode())

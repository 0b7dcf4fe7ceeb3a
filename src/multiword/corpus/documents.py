"""The document table: a row for each document, gathered from the shards a column at a time."""

from collections.abc import Iterator
from functools import cached_property
from itertools import compress
from typing import Any, NamedTuple

import numpy as np

from multiword.arrays import Array, run_starts
from multiword.corpus.stored import ShardedCorpus
from multiword.reading.document import Fields, Origin


class Facts(NamedTuple):
    """What a reader knew of a document besides its text; see `Document`."""

    fields: Fields | None
    language: str | None
    pair: str | None


class DocumentTable:
    def __init__(self, corpus: ShardedCorpus) -> None:
        self._corpus = corpus

    def __len__(self) -> int:
        return self._corpus.documents

    @cached_property
    def names(self) -> list[str]:
        return list(self._listed("utf8_names"))

    @cached_property
    def records(self) -> list[Facts]:
        return list(map(Facts._make, self._listed("utf8_records")))

    @cached_property
    def digests(self) -> Array:
        """A fingerprint of each document's text."""
        digests = np.zeros(len(self), np.uint64)
        for shard in (stored.open() for stored in self._corpus.shards):
            np.add.at(digests, shard.part_document, shard.columns["part_digest"])
        return digests

    @cached_property
    def files(self) -> dict[Origin, Array]:
        """The numbers of each file's documents. A file keeps the name that it first had."""
        first: dict[str, Origin] = {}
        runs: dict[Origin, list[Array]] = {}
        for shard in (stored.open() for stored in self._corpus.shards):
            origins = list(map(Origin._make, shard.listed("utf8_origins")))
            begins = shard.part_offset == 0
            origin, documents = shard.columns["part_origin"][begins], shard.part_document[begins]
            starts = run_starts(origin)
            for number, run in zip(origin[starts], np.split(documents, starts)[1:], strict=True):
                file = first.setdefault(origins[number].place, origins[number])
                runs.setdefault(file, []).append(run)
        return {file: np.concatenate(numbers) for file, numbers in runs.items()}

    def fields(self) -> Iterator[Fields]:
        """Each document's name, its record's other columns, and the file that it came from."""
        files = [""] * len(self)
        for origin, numbers in self.files.items():
            for number in numbers.tolist():
                files[number] = origin.name
        for name, file, (own, language, _) in zip(self.names, files, self.records, strict=True):
            row = {"document": name, **({"language": language} if language else {}), **(own or {})}
            if file:
                # A name goes on from its file's with a path in an archive, and then with #record.
                path = file + name.removeprefix(file).partition("#")[0]
                folder, _, last = path.rpartition("/")
                row.setdefault("folder", folder)
                row.setdefault("file", last)
            yield row

    def _listed(self, column: str) -> Iterator[Any]:
        for shard in (stored.open() for stored in self._corpus.shards):
            yield from compress(shard.listed(column), (shard.part_offset == 0).tolist())

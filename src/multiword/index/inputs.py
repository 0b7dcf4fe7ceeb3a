"""What the user names, files and indexes alike, as one corpus or one saved index."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from pathlib import Path

from multiword.arrays import Array
from multiword.corpus.building import Builder, TextKeeper, select, subset
from multiword.corpus.documents import DocumentTable
from multiword.corpus.loading import read_shards
from multiword.corpus.stored import ShardedCorpus, StoredShard
from multiword.errors import InputError
from multiword.index import manifest, writing
from multiword.index.adding import lost_documents, new_documents, superseded
from multiword.languages.recognition import check_language
from multiword.languages.tokenizer import Tokenizer
from multiword.messages import counted, warn
from multiword.options import StrPath, files_among
from multiword.options.input import IndexOptions, ReadOptions
from multiword.reading.file import STDIN, Source
from multiword.reading.log import ReadLog
from multiword.reading.read import check_something_read
from multiword.reading.sources import count_inputs, find_sources
from multiword.runtime.locations import is_url, locate, sizes_in
from multiword.runtime.tables import DamagedIndex
from multiword.runtime.workers import Workers

Piece = list[Source] | ShardedCorpus


@dataclass(frozen=True, eq=False)
class Loader:
    """How to read, and what came of it. Where no tokenizer is given, the indexes' own applies."""

    workers: Workers
    options: ReadOptions = field(default_factory=ReadOptions)
    log: ReadLog = field(default_factory=ReadLog)

    def find(self, inputs: StrPath | Iterable[StrPath]) -> list[Piece]:
        """The indexes, and the runs of files between them, in the order given."""
        given = [inputs] if isinstance(inputs, str | os.PathLike) else list(inputs)
        self.log.files.extend(filter(os.path.isdir, files_among(*given)))
        pieces: list[Piece] = []
        seen = set()
        for saved, run in groupby(given, lambda one: one != STDIN and manifest.is_index(one)):
            if not saved:
                pieces.append(self._documents(list(run)))
                continue
            for location in map(locate, run):
                real = location if is_url(location) else os.path.realpath(location)
                if real not in seen:
                    seen.add(real)
                    pieces.append(self.open(location))
        return pieces or [find_sources([])]

    def _documents(self, inputs: list[StrPath]) -> list[Source]:
        """An index or a list that lies in a folder of documents is not one of them."""
        sources = find_sources(inputs, self.options)
        manifests = [one.location for one in sources if one.location.endswith(manifest.MANIFEST)]
        folders = [location.removesuffix(manifest.MANIFEST) for location in manifests]
        tables = tuple(f + manifest.TABLES + sep for f in folders for sep in ("/", os.sep))
        lists = {*map(os.path.abspath, (*self.options.ignore, *self.log.files))}
        others = lists - {*map(os.path.abspath, inputs)} | {*manifests}
        kept = [
            s for s in sources if s.location not in others and not s.location.startswith(tables)
        ]
        if not kept and folders:
            raise InputError(f"There are no documents here, only an index. Name it: {folders[0]}")
        return count_inputs(kept, self.options) if 0 < len(kept) < len(sources) else sources

    def open(self, index: StrPath) -> ShardedCorpus:
        corpus, location = manifest.open_index(index, self.workers), locate(index)
        if not is_url(location):
            tables = Path(location, manifest.TABLES)
            self.log.files.append(Path(location, manifest.MANIFEST))
            self.log.files.extend(map(tables.joinpath, sizes_in(str(tables))))
        return corpus

    def corpus(self, pieces: Sequence[Piece], tokenizer: Tokenizer | None) -> ShardedCorpus:
        stored = [piece for piece in pieces if not isinstance(piece, list)]
        if not all(shard.tokenized for piece in stored for shard in piece.shards):
            warn(
                "The index is from another version, so its text is split into words again. "
                "To keep that work, run: multiword index INDEX -o INDEX"
            )
        return self._load(pieces, Builder(tokenizer or _tokenizer_of(pieces), self.workers.store))

    def save(
        self, pieces: Sequence[Piece], tokenizer: Tokenizer | None, path: StrPath, how: IndexOptions
    ) -> tuple[ShardedCorpus, int]:
        """Write an index. Returns it, and how many of its documents were kept from before."""
        with writing.claimed(path) as location:
            self.workers.check_shared(location, "Write the index to storage that they do.")
            old = [self.open(location)] if how.add and manifest.is_finished(location) else []
            tokenizer = tokenizer or _tokenizer_of([*old, *pieces])
            writer = writing.ShardWriter(tokenizer, self.workers.store, location)
            if old:
                offered = self._load_all(pieces, TextKeeper(tokenizer, self.workers.store))
                new = new_documents(DocumentTable(old[0]), DocumentTable(offered))
                if self.options.where:
                    new &= self._chosen(offered)
                shards = select(old[0], writer) + select(offered, writer, new)
                corpus = ShardedCorpus.of(shards, tokenizer, self.workers)
            else:
                corpus = self._load(pieces, writer)
            check_language(corpus.letters)
            if not (how.add or how.replace):
                self._refuse_loss(location, corpus)
            writing.commit(location, corpus)
        return self.open(location), sum(before.documents for before in old)

    def _load(self, pieces: Sequence[Piece], build: Builder) -> ShardedCorpus:
        """Only the documents that `where` chooses are split into words."""
        if not self.options.where:
            return self._load_all(pieces, build)
        whole = self._load_all(pieces, TextKeeper(build.tokenizer, self.workers.store))
        return subset(whole, build, self._chosen(whole))

    def _chosen(self, corpus: ShardedCorpus) -> Array:
        from multiword.corpus.filtering import Condition, chosen_by  # loads Polars

        return chosen_by(DocumentTable(corpus), list(map(Condition.parse, self.options.where)))

    def _load_all(self, pieces: Sequence[Piece], build: Builder) -> ShardedCorpus:
        """A file counts once: as it is now if it is named, or else from the first index with it."""

        def joined(runs: Iterable[list[StoredShard]]) -> ShardedCorpus:
            shards = (shard for run in runs for shard in run)
            return ShardedCorpus.of(shards, build.tokenizer, self.workers)

        built = {
            at: read_shards(piece, self.options, self.log, build, self.workers)
            for at, piece in enumerate(pieces)
            if isinstance(piece, list)
        }
        for at, piece in enumerate(pieces):
            if not isinstance(piece, list):
                others = DocumentTable(joined(built.values()))
                chosen = ~superseded(DocumentTable(piece), others) if len(others) else None
                built[at] = select(piece, build, chosen)
        corpus = joined(built[at] for at in sorted(built))
        check_something_read(corpus.documents, self.log)
        filtered = any(piece.filtered for piece in pieces if not isinstance(piece, list))
        return replace(corpus, filtered=filtered)

    def _refuse_loss(self, location: str, new: ShardedCorpus) -> None:
        try:
            if not manifest.is_finished(location):
                return
            old = DocumentTable(manifest.open_index(location, self.workers))
            lost = lost_documents(old, DocumentTable(new), new.filtered)
        except DamagedIndex:  # its message says to make it again
            return
        if lost:
            writing.sweep(location)
            raise InputError(
                f"The index {location} holds {counted(len(lost), 'document')} that the input "
                f"lacks, such as {lost[0]}. Keep them with `add=True`, or drop them with "
                "`replace=True`."
            )


def _tokenizer_of(pieces: Sequence[Piece]) -> Tokenizer:
    stored = (piece.tokenizer for piece in pieces if not isinstance(piece, list))
    return Tokenizer(tuple(dict.fromkeys(word for one in stored for word in one.dictionary)))

"""What the user names, files and indexes alike, as one corpus or one saved index."""

import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path

import numpy as np

from multiword.arrays import Array
from multiword.corpus import index, locations
from multiword.corpus.adding import (
    Holdings,
    lost_documents,
    placed,
    source_digests,
    stored_digests,
    without_repeats,
)
from multiword.corpus.building import (
    Origin,
    ShardedCorpus,
    StoredShard,
    builder,
    number_shards,
    rebuild,
    tokenizer_version,
)
from multiword.corpus.loading import Wanted, is_stream, origin_of, read_shards
from multiword.corpus.parts import gather
from multiword.corpus.tables import Table
from multiword.corpus.workers import Workers
from multiword.errors import InputError
from multiword.files import StrPath
from multiword.languages.recognition import check_language
from multiword.reading import (
    ReadLog,
    ReadOptions,
    Source,
    check_something_read,
    count_inputs,
    find_sources,
)
from multiword.reading.sources import STDIN, is_url

Piece = list[Source] | index.Index | ShardedCorpus


def find_pieces(inputs: StrPath | Iterable[StrPath], options: ReadOptions) -> list[Piece]:
    """The indexes, and the runs of files between them, in the order given."""
    given = [inputs] if isinstance(inputs, str | os.PathLike) else list(inputs)
    pieces: list[Piece] = []
    seen = set()
    for saved, run in groupby(given, lambda one: one != STDIN and index.is_index(one)):
        if not saved:
            pieces.append(_outside_indexes(find_sources(list(run), options)))
            continue
        for location in map(locations.locate, run):
            identity = location if is_url(location) else os.path.realpath(location)
            if identity not in seen:
                seen.add(identity)
                pieces.append(index.open_index(location))
    return pieces or [find_sources([])]


def _outside_indexes(sources: list[Source]) -> list[Source]:
    """An index that lies in a folder of documents is not one of them."""
    manifests = [one.location for one in sources if one.location.endswith(index.MANIFEST)]
    if not manifests:
        return sources
    folders = [location.removesuffix(index.MANIFEST) for location in manifests]
    inside = (*manifests, *(f + index.TABLES + sep for f in folders for sep in ("/", os.sep)))
    kept = [source for source in sources if not source.location.startswith(inside)]
    if not kept:
        raise InputError(f"There are no documents here, only an index. Name it: {folders[0]}")
    return count_inputs(kept)


@dataclass(frozen=True, eq=False)
class Reading:
    """How to read, and what came of it."""

    options: ReadOptions
    log: ReadLog
    workers: Workers
    tell: Callable[[str], None]

    def corpus(self, pieces: Sequence[Piece], dictionary: tuple[str, ...] | None) -> ShardedCorpus:
        """With no dictionary, those of the indexes apply."""
        dictionary = _dictionary(pieces, dictionary)
        build = builder(dictionary, self.workers)
        shards: list[StoredShard] = []
        origins: list[Origin | Table] = []
        sizes: list[int] = []
        for piece in pieces:
            if isinstance(piece, list):
                sizes.append(len(piece))
                wanted = [Wanted(source) for source in piece]
                built, counts = read_shards(wanted, self.options, self.log, build, self.workers)
                shards += built
                origins += map(origin_of, piece, counts)
                continue
            stored = self._stored(piece)
            origins += stored.origins
            sizes += [len(index.listed_origins(stored.origins))] if len(pieces) > 1 else []
            if _is_current(piece, dictionary):
                shards += stored.shards
                continue
            shards += self.workers.map("Reading", rebuild, stored.shards, build)
            if isinstance(piece, index.Index) and piece.dictionary == dictionary:
                self.tell(
                    f"The index {piece.location} is from another version, so its text was split "
                    "into words again. To keep that work, run: multiword index INDEX -o INDEX"
                )
        corpus = ShardedCorpus(number_shards(shards), dictionary, self.workers, tuple(origins))
        if len(pieces) > 1:
            corpus = without_repeats(corpus, sizes, [isinstance(p, list) for p in pieces], build)
        check_something_read(corpus.documents, self.log)
        return corpus

    def save(
        self,
        pieces: Sequence[Piece],
        dictionary: tuple[str, ...] | None,
        path: StrPath,
        add: bool,
        replace: bool,
    ) -> tuple[ShardedCorpus, int]:
        """Write an index. Returns it, and how many of its documents were there before."""
        if add and replace:
            raise InputError("Give --add or --replace, not both.")
        if len(pieces) > 1 and not add:
            pieces = [self.corpus(pieces, dictionary)]
        with index.writing(path) as location:
            self.workers.check_shared(location, "Write the index to storage that they do.")
            old = [index.open_index(location)] if add and index.is_finished(location) else []
            writer = index.ShardWriter(location, _dictionary([*old, *pieces], dictionary))
            shards: list[StoredShard] = []
            origins: list[Origin] = []

            def so_far() -> ShardedCorpus:
                numbered = number_shards(shards)
                return ShardedCorpus(numbered, writer.dictionary, self.workers, tuple(origins))

            for piece in [*old, *self._repeatable(pieces, writer.dictionary, bool(old))]:
                held = Holdings(so_far()) if old and piece is not old[0] else None
                if isinstance(piece, list):
                    built, found = self._save_files(piece, writer, held)
                else:
                    built, found = self._save_stored(piece, writer, held)
                shards += built
                origins += [origin for origin in found if origin.documents]
            corpus = so_far()
            check_something_read(corpus.documents, self.log)
            check_language(corpus.letters)
            if not (add or replace):
                self._refuse_loss(location, corpus)
            saved = index.commit(location, shards, writer.dictionary, origins)
        return self._stored(saved), sum(shard.documents for one in old for shard in one.shards)

    def _refuse_loss(self, location: str, new: ShardedCorpus) -> None:
        try:
            saved = index.open_index(location)
        except InputError:  # unfinished or damaged, so it has nothing to give back
            return
        if lost := lost_documents(self._stored(saved), new):
            index.sweep(saved)
            raise InputError(
                f"The index {location} holds {len(lost):,} document{'s' * (len(lost) > 1)} that "
                f"the input lacks, such as {lost[0]}. Keep them with --add, or drop them with "
                "--replace."
            )

    def _repeatable(
        self, pieces: Sequence[Piece], dictionary: tuple[str, ...], adding: bool
    ) -> Iterable[Piece]:
        """Adding may read a file twice, so a stream is first taken in whole."""
        for piece in pieces:
            if not (adding and isinstance(piece, list)):
                yield piece
                continue
            for stream, run in groupby(piece, is_stream):
                sources = list(run)
                yield self.corpus([sources], dictionary) if stream else sources

    def _save_files(
        self, sources: list[Source], writer: index.ShardWriter, held: Holdings | None
    ) -> tuple[list[StoredShard], list[Origin]]:
        origins = placed(origin_of(source, 0) for source in sources)
        wanted: dict[int, Wanted] = dict(enumerate(map(Wanted, sources)))
        if held:
            known = [at for at, origin in enumerate(origins) if held.resembling(origin)]
            again = [sources[at] for at in known]
            digests = self.workers.map("Comparing", source_digests, again, self.options)
            offered = [(origins[at], found) for at, found in zip(known, digests, strict=True)]
            for number, origin, new in held.sift(offered):
                at = known[number]
                origins[at], wanted[at] = origin, Wanted(sources[at], new)
                if not new.any():
                    del wanted[at]
        chosen = list(wanted.values())
        shards, counts = read_shards(chosen, self.options, self.log, writer, self.workers)
        return shards, [
            origins[at]._replace(documents=count) for at, count in zip(wanted, counts, strict=True)
        ]

    def _save_stored(
        self, piece: index.Index | ShardedCorpus, writer: index.ShardWriter, held: Holdings | None
    ) -> tuple[list[StoredShard], list[Origin]]:
        corpus = self._stored(piece)
        origins = placed(index.listed_origins(corpus.origins))
        if held and origins:
            digests = stored_digests(corpus, [True] * len(origins))
            flags: list[Array] = [np.zeros(0, bool)] * len(origins)
            for at, origin, new in held.sift(list(zip(origins, digests, strict=True))):
                origins[at], flags[at] = origin, new
            chosen = np.concatenate(flags)
            if not chosen.all():
                parts = gather(corpus.parts_of(chosen), self.workers.shard_characters)
                return list(self.workers.map("Saving", writer, parts)), origins
        if not _is_current(piece, writer.dictionary):
            return list(self.workers.map("Reading", rebuild, corpus.shards, writer)), origins
        if isinstance(piece, index.Index) and piece.location == writer.location:
            return list(corpus.shards), origins
        return list(self.workers.map("Saving", writer.copy, corpus.shards)), origins

    def _stored(self, piece: index.Index | ShardedCorpus) -> ShardedCorpus:
        if isinstance(piece, ShardedCorpus):
            return replace(piece, workers=self.workers)
        # A shard ends with the part that fills it, so the typical one tells their size.
        self.workers.expect_shards(int(np.median([s.characters for s in piece.shards] or [0])))
        files = [f"{piece.location}/{index.MANIFEST}", *(t.location for t in piece.tables)]
        self.log.files += [] if is_url(piece.location) else map(Path, files)
        return ShardedCorpus(piece.shards, piece.dictionary, self.workers, (piece.origins,))


def _dictionary(pieces: Sequence[Piece], given: tuple[str, ...] | None) -> tuple[str, ...]:
    if given is not None:
        return given
    stored = dict.fromkeys(piece.dictionary for piece in pieces if not isinstance(piece, list))
    words = [word for dictionary in stored for word in dictionary]
    return tuple(words if len(stored) < 2 else dict.fromkeys(words))


def _is_current(piece: index.Index | ShardedCorpus, dictionary: tuple[str, ...]) -> bool:
    """Whether reading its text again would give the same shards."""
    current = isinstance(piece, ShardedCorpus) or piece.tokenizer == tokenizer_version()
    return current and piece.dictionary == dictionary

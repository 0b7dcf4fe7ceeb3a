"""Telling which documents an index already holds.

A document is known by its file and its text, never by its text alone. A file is the indexed one
if it lies in the same place, or if its path ends with the indexed name and it holds most of the
indexed documents: then it has been moved.
"""

import os
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import compress

import numpy as np
from xxhash import xxh3_64, xxh3_64_hexdigest, xxh3_64_intdigest

from multiword.arrays import Array
from multiword.corpus.building import Builder, Origin, ShardedCorpus, number_shards
from multiword.corpus.index import listed_origins
from multiword.corpus.parts import gather
from multiword.errors import InputError
from multiword.reading import ReadLog, ReadOptions, Source, read_sources
from multiword.reading.sources import is_url

File = tuple[str, str]
"""A name and a place. Both are empty for a stream or texts from Python."""
_STREAM: File = ("", "")


def placed(origins: Iterable[Origin]) -> list[Origin]:
    """The origins, each with its `place`."""
    real_folder = lru_cache(maxsize=64)(os.path.realpath)

    def place(location: str) -> str:
        if os.path.islink(location):  # noqa: PTH114
            location = os.path.realpath(location)
        elif not is_url(location):
            folder, name = os.path.split(location)
            location = os.path.join(real_folder(folder), name)  # noqa: PTH118
        return xxh3_64_hexdigest(os.fsencode(os.path.normcase(location)))

    return [one._replace(place=place(one.location)) if one.location else one for one in origins]


def source_digests(source: Source, options: ReadOptions) -> Array:
    texts = (document.text for document in read_sources([source], options, ReadLog()))
    return np.fromiter((xxh3_64_intdigest(t.encode("utf-8", "replace")) for t in texts), np.uint64)


def stored_digests(corpus: ShardedCorpus, wanted: Sequence[bool]) -> list[Array]:
    """For each origin of the corpus, the digest of each document; zeros if it is not wanted."""
    sizes = [one.documents for one in listed_origins(corpus.origins)]
    chosen = np.repeat(np.array(wanted, bool), sizes)
    found, digest = [], xxh3_64()
    for document, offset in corpus.parts_of(chosen):
        if not offset:
            digest.reset()
            found.append(0)
        digest.update(document.text.encode())
        found[-1] = digest.intdigest()
    digests = np.zeros(len(chosen), np.uint64)
    digests[chosen] = np.array(found, np.uint64)
    return np.split(digests, np.cumsum(sizes))[:-1]


class Holdings:
    """The files of an index."""

    def __init__(self, corpus: ShardedCorpus) -> None:
        self._corpus = corpus
        self._files = [(one.name, one.place) for one in listed_origins(corpus.origins)]
        self._by_place = {place: (name, place) for name, place in self._files}
        self._by_name: dict[str, list[File]] = defaultdict(list)
        for file in dict.fromkeys(self._files):
            self._by_name[file[0]].append(file)

    def resembling(self, origin: Origin) -> list[File]:
        """The indexed files that this one may be."""
        if origin.place in self._by_place:
            return [self._by_place[origin.place]]
        steps = (origin.location.replace(os.sep, "/") or origin.name).split("/")
        names = dict.fromkeys([origin.name, *("/".join(steps[at:]) for at in range(len(steps)))])
        return [file for name in names if name for file in self._by_name.get(name, ())]

    def sift(self, offered: Sequence[tuple[Origin, Array]]) -> Iterator[tuple[int, Origin, Array]]:
        """From the digests of files, or of their pieces: which documents are new.

        Yields each piece's number, the origin to record for it, and a flag for each document.
        """
        pieces: dict[File, list[int]] = defaultdict(list)
        for at, (origin, _) in enumerate(offered):
            pieces[origin.name, origin.place].append(at)
        held = self._digests({file for one, _ in offered for file in self.resembling(one)})
        taken = {self._by_place.get(place) for _, place in pieces}
        for file, numbers in pieces.items():
            origin = offered[numbers[0]][0]
            digests = np.concatenate([offered[at][1] for at in numbers])
            new = np.ones(len(digests), bool)
            for old in self.resembling(origin):
                same_place = old[1] == origin.place
                if old in taken and not same_place:
                    continue
                unseen = _unseen(digests, held[old])
                kept = len(unseen) - int(unseen.sum())
                if same_place or 2 * kept > len(held[old]):
                    if kept < len(held[old]) and file != _STREAM:
                        raise _changed(origin.name, len(held[old]) - kept)
                    taken.add(old)
                    file, new = old, unseen
                    break
            bounds = np.cumsum([len(offered[at][1]) for at in numbers])[:-1]
            for at, flags in zip(numbers, np.split(new, bounds), strict=True):
                yield at, Origin(file[0], int(flags.sum()), place=file[1]), flags

    def _digests(self, files: set[File]) -> dict[File, Array]:
        found = defaultdict(list)
        digests = stored_digests(self._corpus, [file in files for file in self._files])
        for file, piece in zip(self._files, digests, strict=True):
            found[file].append(piece)
        return {file: np.concatenate(found[file]) for file in files}


def lost_documents(old: ShardedCorpus, new: ShardedCorpus) -> list[str]:
    """The names of the old documents that have neither their file nor their text in the new."""
    before, after = listed_origins(old.origins), listed_origins(new.origins)
    places = {one.place for one in after} - {""}
    gone = [one.place not in places for one in before]
    if not any(gone):
        return []
    texts = np.concatenate([np.zeros(0, np.uint64), *stored_digests(new, [True] * len(after))])
    lost = np.repeat(gone, [one.documents for one in before])
    lost &= ~np.isin(np.concatenate(stored_digests(old, gone)), texts)
    return [name for name, dropped in zip(old.document_names(), lost, strict=True) if dropped]


def without_repeats(
    corpus: ShardedCorpus, sizes: list[int], fresh: list[bool], build: Builder
) -> ShardedCorpus:
    """Count a file once: as it is now if it was read `fresh`, or else from the first index."""
    origins = placed(listed_origins(corpus.origins))
    owners = np.repeat(np.arange(len(sizes)), sizes).tolist()
    first: dict[str, int] = {}
    for origin, owner in sorted(zip(origins, owners, strict=True), key=lambda o: not fresh[o[1]]):
        if origin.place and origin.documents:
            first.setdefault(origin.place, owner)
    kept = [first.get(one.place, at) == at for one, at in zip(origins, owners, strict=True)]
    if all(kept):
        return corpus
    chosen = np.repeat(kept, [one.documents for one in origins])
    parts = gather(corpus.parts_of(chosen), corpus.workers.shard_characters)
    shards = number_shards(corpus.workers.map("Reading", build, parts))
    return replace(corpus, shards=shards, origins=tuple(compress(origins, kept)))


def _unseen(digests: Array, held: Array) -> Array:
    """A text that is held twice accounts for its first two occurrences, and no more."""
    left = Counter(held.tolist())
    new = np.ones(len(digests), bool)
    for at, digest in enumerate(digests.tolist()):
        if left.get(digest):
            left[digest] -= 1
            new[at] = False
    return new


def _changed(name: str, documents: int) -> InputError:
    return InputError(
        f"{name} has changed since it was indexed: {documents:,} of its documents are edited or "
        "gone, and --add would count both versions. Make the index again without --add or, if "
        "this is a new file in the old one's place, give it a name of its own."
    )

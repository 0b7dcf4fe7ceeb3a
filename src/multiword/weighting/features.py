"""Which words and terms are columns, and how often each document holds them."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from multiword.arrays import Array, run_lengths, run_starts
from multiword.corpus.shard import Shard
from multiword.counting.document_counts import DocumentCounts
from multiword.counting.keys import KeyTable
from multiword.counting.matching import Matcher
from multiword.languages.tags import FIRST_WORD


class Words(NamedTuple):
    """Single words, whatever their case or number. Key `table.keys[i]` is word `numbers[i]`."""

    names: tuple[str, ...]
    table: KeyTable
    numbers: Array

    @classmethod
    def of(cls, names: Iterable[str], keys: Array) -> "Words":
        order = np.argsort(keys)
        return cls(tuple(names), KeyTable(keys.take(order)), order)

    def where(self, kept: Array) -> "Words":
        keys = self.table.keys.take(np.argsort(self.numbers))
        return Words.of((self.names[at] for at in np.flatnonzero(kept).tolist()), keys[kept])


NO_WORDS = Words.of((), np.empty(0, np.uint64))


@dataclass(frozen=True, eq=False)
class Features:
    """The columns: the words, and then the terms."""

    words: Words
    matcher: Matcher

    def __len__(self) -> int:
        return len(self.words.names) + len(self.matcher.terms)


class Rows(NamedTuple):
    """A documents-by-features matrix in compressed rows, with the words in each document."""

    starts: Array
    columns: Array
    counts: Array
    lengths: Array
    continues: bool = False
    """Whether the first row is the rest of the last shard's last document."""

    def spread(self, values: Array) -> Array:
        """A value for each document, repeated for each of its entries."""
        return values.repeat(self.starts[1:] - self.starts[:-1])

    def by_feature(self, features: int) -> DocumentCounts:
        from scipy.sparse import csr_array

        shape = len(self.lengths), features
        turned = csr_array((self.counts, self.columns, self.starts), shape).tocsc()
        documents = turned.indices.astype(np.int32, copy=False)
        return DocumentCounts(turned.indptr.astype(np.int64), documents, turned.data, self.lengths)

    def where(self, kept: Array) -> "Rows":
        """Only the kept columns, numbered afresh."""
        entries = np.flatnonzero(kept.take(self.columns))
        columns = (np.cumsum(kept, dtype=np.int32) - 1).take(self.columns.take(entries))
        return Rows(entries.searchsorted(self.starts), columns, self.counts[entries], self.lengths)


def count_features(shard: Shard, features: Features) -> Rows:
    """A row for each document that the shard holds, or holds a part of."""
    words = features.words
    document = shard.part_document - shard.part_document[0]
    row = (document.astype(np.int64) << 32).repeat(shard.part_token[1:] - shard.part_token[:-1])
    term, start, _ = features.matcher.find(shard)
    cells = row.take(start) + (term + len(words.names))
    if words.names:
        found = words.table.find(shard.word_lemma)
        column = np.where(found < 0, -1, words.numbers.take(found)).take(shard.word)
        cells = np.concatenate([cells, (row + column)[(column >= 0) & (shard.tag >= FIRST_WORD)]])
    cells.sort()
    runs = run_starts(cells)
    counts, cells = run_lengths(runs, len(cells)).astype(np.int32), cells.take(runs)
    lengths = np.bincount(document, shard.part_words).astype(np.int64)
    starts = cells.searchsorted(np.arange(len(lengths) + 1) << 32)
    return Rows(starts, cells.astype(np.int32), counts, lengths, bool(shard.part_offset[0]))


def join_rows(shards: Iterable[Rows]) -> Rows:
    """The shards' rows in one matrix, adding up those of a document that several share."""
    parts = list(shards)
    if len(parts) == 1:
        return parts[0]
    none = np.empty(0, np.int32)
    sizes = np.concatenate([none, *(np.diff(part.starts) for part in parts)])
    columns = np.concatenate([none, *(part.columns for part in parts)])
    counts = np.concatenate([none, *(part.counts for part in parts)])
    lengths = np.concatenate([none, *(part.lengths for part in parts)])
    begins = [np.arange(len(part.lengths)) >= part.continues for part in parts]
    first = np.flatnonzero(np.concatenate([none, *begins]))
    starts = np.append(0, np.cumsum(np.add.reduceat(sizes, first)))
    if len(first) < len(sizes) and len(counts):
        from scipy.sparse import csr_array

        matrix = csr_array((counts, columns, starts))
        matrix.sum_duplicates()
        starts, columns, counts = matrix.indptr, matrix.indices, matrix.data
    return Rows(starts, columns, counts, np.add.reduceat(lengths, first, dtype=np.int64))

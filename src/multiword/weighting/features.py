"""Which words and terms are columns, and how often each document holds them."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import compress

import numpy as np

from multiword.arrays import Array, run_starts, stable_sort
from multiword.corpus.shard import Shard
from multiword.counting.document_counts import DocumentCounts
from multiword.counting.matching import Matcher
from multiword.counting.runs import Runs
from multiword.languages.tags import FIRST_WORD, Shape

_CAPITAL = int(Shape.TITLE | Shape.UPPER)


NO_WORDS = Matcher.of_keys((), np.empty(0, np.uint64), 1)


@dataclass(frozen=True, eq=False)
class Features:
    """The columns: the words, and then the terms."""

    words: Matcher
    """Single words, whatever their case or number."""
    matcher: Matcher

    def __len__(self) -> int:
        return len(self.words.terms) + len(self.matcher.terms)

    def with_words(self, kept: Array) -> "Features":
        names = tuple(compress(self.words.terms, kept))
        return Features(Matcher.of_keys(names, self.words.given_keys[kept], 1), self.matcher)


@dataclass(frozen=True, eq=False)
class Rows(Runs):
    """A documents-by-features matrix in compressed rows, with the words in each document."""

    columns: Array
    counts: Array
    positions: Array
    """How many of the document's words come before the feature's first mention."""
    capitalised: Array
    """Whether the first word of every mention in the document has a capital."""
    lengths: Array
    continues: bool = False
    """Whether the first row is the rest of the last shard's last document."""

    def by_feature(self, features: int) -> DocumentCounts:
        columns, order = stable_sort(self.columns)
        starts = columns.searchsorted(np.arange(features + 1))
        documents = self.owners().take(order).astype(np.int32)
        return DocumentCounts(starts, documents, self.counts.take(order), self.lengths)

    def where(self, kept: Array) -> "Rows":
        """Only the kept columns, numbered afresh."""
        if kept.all():
            return self
        entries = np.flatnonzero(kept.take(self.columns))
        columns = (np.cumsum(kept, dtype=np.int32) - 1).take(self.columns.take(entries))
        counts, positions = self.counts.take(entries), self.positions.take(entries)
        starts = entries.searchsorted(self.starts)
        return Rows(starts, columns, counts, positions, self.capitalised[entries], self.lengths)


def count_features(shard: Shard, features: Features) -> Rows:
    """A row for each document that the shard holds, or holds a part of."""
    words = features.words
    is_word = shard.tag >= FIRST_WORD
    term, tokens, _ = features.matcher.find(shard)
    columns = term + len(words.terms)
    if words.terms:
        found = words.table.find(shard.word_lemma)
        column = np.where(found < 0, -1, words.numbers.take(found)).take(shard.word)
        known = np.flatnonzero((column >= 0) & is_word)
        tokens = np.concatenate([tokens, known])
        columns = np.concatenate([columns, column.take(known)])
    document = shard.part_document - shard.part_document[0]
    lengths = np.bincount(document, shard.part_words).astype(np.int64)
    row = document.repeat(shard.part_token[1:] - shard.part_token[:-1]).take(tokens)
    before = (is_word.cumsum() - is_word).take(tokens) - (lengths.cumsum() - lengths).take(row)
    capital = (shard.word_shape & _CAPITAL > 0).take(shard.word).take(tokens)
    rows = _add_up(row, columns, np.ones(len(row), np.int32), before, capital, lengths)
    return replace(rows, continues=bool(shard.part_offset[0]))


def join_rows(shards: Iterable[Rows]) -> Rows:
    """The shards' rows in one matrix, adding up those of a document that several share."""
    parts = list(shards)
    if len(parts) == 1:
        return parts[0]
    none = np.empty(0, np.int32)
    sizes, columns, counts, positions, capitalised, lengths = (
        np.concatenate([none, *(getattr(part, name) for part in parts)])
        for name in ("sizes", "columns", "counts", "positions", "capitalised", "lengths")
    )
    rows = Rows(np.append(0, sizes.cumsum()), columns, counts, positions, capitalised > 0, lengths)
    if not any(part.continues for part in parts):
        return rows
    return _merge(rows, np.concatenate([np.arange(len(p.lengths)) >= p.continues for p in parts]))


def _merge(rows: Rows, begins: Array) -> Rows:
    """Each row that does not begin a document, added to the one before it."""
    document, heads = np.cumsum(begins) - 1, np.flatnonzero(begins)
    before = np.cumsum(rows.lengths) - rows.lengths
    before -= before.take(heads).take(document)
    row, positions = rows.spread(document), rows.positions + rows.spread(before)
    lengths = np.add.reduceat(rows.lengths, heads)
    return _add_up(row, rows.columns, rows.counts, positions, rows.capitalised, lengths)


def _add_up(
    row: Array, columns: Array, counts: Array, positions: Array, capitalised: Array, lengths: Array
) -> Rows:
    """One entry for all those of a row and column, which must come in the order of the text."""
    cells, order = stable_sort(row * (np.int64(columns.max(initial=0)) + 1) + columns)
    runs = run_starts(cells)
    first = order.take(runs)
    return Rows(
        starts=row.take(first).searchsorted(np.arange(len(lengths) + 1)),
        columns=columns.take(first).astype(np.int32),
        counts=np.add.reduceat(counts.take(order), runs, dtype=np.int32),
        positions=positions.take(first).astype(np.int32),
        capitalised=np.logical_and.reduceat(capitalised.take(order), runs),
        lengths=lengths,
    )

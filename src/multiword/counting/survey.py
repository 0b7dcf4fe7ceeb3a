"""Counting every candidate of a corpus exactly, shard by shard and partition by partition.

1. Each shard proposes candidates, and their keys are added up to find the frequent ones.
2. The matcher finds each occurrence of those, with what the method wants to know of it.
3. Each partition of the terms gathers its occurrences and sums them up.
4. Scorers then see each term in the shard where it is best shown, with those sums.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import Any, TypeVar

import numpy as np

from multiword.arrays import (
    Array,
    Columns,
    changes,
    run_lengths,
    run_starts,
    stable_sort,
    sum_runs,
    take_rows,
)
from multiword.corpus.building import build_corpus
from multiword.corpus.shard import Shard
from multiword.corpus.stored import ShardedCorpus, StoredShard
from multiword.counting.cuttings import Cutting, join, with_neighbours
from multiword.counting.forms import observe_forms, rank_forms
from multiword.counting.keys import KeyTable, Phrases
from multiword.counting.limits import check_fit
from multiword.counting.matching import Matcher, find_unsorted, reach
from multiword.counting.partitions import (
    Partition,
    add_up,
    balanced,
    groups_of,
    map_partitions,
    rows_of,
)
from multiword.counting.spans import Spans, Totals
from multiword.counting.vocabulary import Vocabulary, count_words
from multiword.reading.document import Document
from multiword.runtime.storage import Store
from multiword.runtime.tables import Table

T = TypeVar("T")
Proposer = Callable[[Shard, Phrases], Iterator[Array]]
"""Yields, for the lengths 1, 2, ..., whether the run that starts at each token is a candidate."""
_MANY_TASKS = 64
"""Past this, shards are visited several at a time, since each visit reads every partition."""
_ROWS_PER_TERM = 4
"""Scoring a term takes the memory of about this many rows of a partition."""


@dataclass(frozen=True)
class Statistic:
    """Something that a method needs to know about all of a term's occurrences."""

    observe: Callable[[Spans], Columns]
    """Columns with a row for each occurrence in a shard. They come in no particular order."""
    summarise: Callable[[Columns, Array], Columns]
    """From such rows in the corpus's order and where each term's begin: a row for each term."""
    needs_habits: bool = False


@dataclass(frozen=True, eq=False)
class Survey:
    """The candidates of a corpus. Arrays have a row for each, in the order of their keys."""

    corpus: ShardedCorpus
    totals: Totals
    occurrences: tuple[Table, ...]
    summaries: tuple[Table, ...]
    forms: tuple[Table, ...]
    documents: Array
    words: Array
    """Tokens in the form that is shown."""
    spaced: Array
    """The share of its occurrences that are several words; see `Spans.spaced`."""
    place: Array
    """Where it is shown: the shard, times 2**32, plus the token."""

    def __len__(self) -> int:
        return len(self.count)

    @property
    def count(self) -> Array:
        return self.totals.count

    def visit_terms(self, stage: str, function: Callable[..., T], *shared: Any) -> Iterator[T]:
        """`function(spans, *shared)` on each shard's share of the terms, one span a term."""
        return self._visit(self.summaries, stage, function, *shared)

    def visit_forms(self, stage: str, function: Callable[..., T], *shared: Any) -> Iterator[T]:
        """The same with a span for each written form; `variant_count` is 0 for the one shown."""
        return self._visit(self.forms, stage, function, *shared)

    def visit_occurrences(
        self, stage: str, function: Callable[..., T], *shared: Any
    ) -> Iterator[T]:
        """The same with a span for each occurrence."""
        items = list(zip(self.corpus.shards, self.occurrences, strict=True))
        return self.corpus.workers.map(stage, _visit_own, items, self.totals, function, *shared)

    def visit_cuttings(
        self, stage: str, cut: Callable[..., Cutting], function: Callable[[Spans], T], *shared: Any
    ) -> Iterator[T]:
        """`function(spans)` on what `cut(spans, *shared)` keeps of several shards' occurrences."""
        items = list(zip(self.corpus.shards, self.occurrences, strict=True))
        rows = np.array([table.rows for table in self.occurrences])
        runs = balanced(rows, self.corpus.workers.partition_size(0))
        groups = [items[low : high + 1] for low, high in runs]
        call = self.totals, cut, function, *shared
        return self.corpus.workers.map(stage, _visit_cuttings, groups, *call)

    def gather(self, function: Callable[..., Columns], *shared: Any) -> Columns:
        """Columns with a row for every term, from `function(spans, *shared)`.

        It sees of the text only each term's words and their two neighbours; see `cuttings.join`.
        """
        shards, workers = self.corpus.shards if self.summaries else (), self.corpus.workers
        rows = np.bincount(self.place >> 32, minlength=len(shards))
        size = min(workers.partition_size(0), workers.partition_size(len(self) * _ROWS_PER_TERM))
        runs = balanced(rows, size // _ROWS_PER_TERM + 1)
        groups = [shards[low : high + 1] for low, high in runs]
        call = self.summaries, self.totals, function, *shared
        return self._by_term(workers.map("Scoring", _visit_shares, groups, *call))

    def measure(self, function: Callable[..., Array], *shared: Any) -> Array:
        """A value for every term, from `function(spans, *shared)`."""
        found = self.visit_terms("Scoring", _as_column, function, *shared)
        return self._by_term(found).get("value", np.zeros(0))

    def _by_term(self, shares: Iterator[tuple[Array, Columns]]) -> Columns:
        columns: Columns = {}
        for terms, found in shares:
            for name, values in found.items():
                if name not in columns:
                    columns[name] = np.zeros((len(self), *values.shape[1:]), values.dtype)
                columns[name][terms] = values
        return columns

    def _visit(
        self, tables: tuple[Table, ...], stage: str, function: Callable[..., T], *shared: Any
    ) -> Iterator[T]:
        shards, workers = self.corpus.shards if tables else (), self.corpus.workers
        size = len(shards) // _MANY_TASKS + 1
        groups = [shards[at : at + size] for at in range(0, len(shards), size)]
        call = tables, self.totals, function, *shared
        return chain.from_iterable(workers.map(stage, _visit_each_share, groups, *call))


def _spans(stored: StoredShard, rows: Columns, totals: Totals) -> Spans:
    start = rows["start"].astype(np.intp)
    return Spans(stored.open(), totals, rows["key"], start, start + rows["words"], rows)


def _shares(
    shards: Sequence[StoredShard], tables: Sequence[Table], totals: Totals
) -> Iterator[Spans]:
    """The terms that are shown in each of some successive shards. The tables are read once."""
    rows = rows_of(tables, Partition(shards[0].number, shards[-1].number), "shard")
    for stored in shards:
        own = np.flatnonzero(rows["shard"] == stored.number)
        yield _spans(stored, take_rows(rows, own) if len(shards) > 1 else rows, totals)


def _own(item: tuple[StoredShard, Table], totals: Totals) -> Spans:
    return _spans(item[0], dict(item[1].load()), totals)


def _visit_each_share(
    shards: Sequence[StoredShard],
    tables: Sequence[Table],
    totals: Totals,
    function: Callable[..., T],
    *shared: Any,
) -> list[T]:
    return [function(spans, *shared) for spans in _shares(shards, tables, totals)]


def _visit_shares(
    shards: Sequence[StoredShard],
    tables: Sequence[Table],
    totals: Totals,
    function: Callable[..., T],
    *shared: Any,
) -> tuple[Array, T]:
    spans = join(map(with_neighbours, _shares(shards, tables, totals)))
    return spans.term, function(spans, *shared)


def _visit_own(
    item: tuple[StoredShard, Table], totals: Totals, function: Callable[..., T], *shared: Any
) -> T:
    return function(_own(item, totals), *shared)


def _visit_cuttings(
    items: Sequence[tuple[StoredShard, Table]],
    totals: Totals,
    cut: Callable[..., Cutting],
    function: Callable[[Spans], T],
    *shared: Any,
) -> T:
    return function(join(cut(_own(item, totals), *shared) for item in items))


def _as_column(spans: Spans, function: Callable[..., Array], *shared: Any) -> tuple[Array, Columns]:
    return spans.term, {"value": function(spans, *shared)}


def survey(
    corpus: ShardedCorpus,
    propose: Proposer,
    longest: int,
    min_count: int,
    statistics: Sequence[Statistic] = (),
    also: Matcher | None = None,
) -> Survey:
    """Count the phrases of up to `longest` words that are proposed at least `min_count` times.

    Those of `also` are counted whatever they are like, and have a count of 0 if never found.
    """
    workers, store = corpus.workers, corpus.workers.store
    if not corpus.shards:
        corpus = build_corpus([Document("", "")], corpus.tokenizer, workers)
    habits = any(statistic.needs_habits for statistic in statistics)
    tallies = list(workers.map("Counting", _tally, corpus.shards, propose, longest, habits, store))
    vocabulary = Vocabulary.of(add_up([words for words, _ in tallies], 1, workers))
    frequent = add_up([phrases for _, phrases in tallies], min_count, workers)
    del tallies
    keys, count, longest = frequent.pop("key"), frequent.pop("count"), reach(longest)
    check_fit(count, min_count, workers.memory)
    if also:
        more, longest = np.setdiff1d(also.table.keys, keys), max(longest, also.longest)
        places = np.searchsorted(keys, more)
        keys, count = np.insert(keys, places, more), np.insert(count, places, 1)
    totals = Totals(corpus.words, corpus.documents, vocabulary, KeyTable(keys), count)

    shared = totals, longest, statistics, store
    occurrences = tuple(workers.map("Finding terms", _observe, corpus.shards, *shared))
    types = {"documents": np.int32, "words": np.uint8, "spaced": np.float32, "place": np.int64}
    terms = {"count": np.zeros_like(count)}
    terms |= {name: np.zeros(len(count), dtype) for name, dtype in types.items()}
    summaries, forms = [], []
    for found, summary, written in map_partitions(
        workers, "Summing up", _summarise, count, occurrences, count, statistics, store
    ):
        for name, column in terms.items():
            column[found["key"]] = found[name]
        summaries.append(summary)
        forms.append(written)
    totals = replace(totals, count=terms.pop("count"))
    return Survey(corpus, totals, occurrences, tuple(summaries), tuple(forms), **terms)


def _tally(
    stored: StoredShard, propose: Proposer, longest: int, habits: bool, store: Store
) -> tuple[Table, Table]:
    shard = stored.open()
    phrases = Phrases(shard)
    chosen = list(islice(propose(shard, phrases), longest))
    keys = np.concatenate(
        [
            keys.compress(chosen[length - 1][first:][: len(keys)])
            for first, length, keys in phrases.keys_by_block(longest)
        ]
    )
    keys.sort()
    starts = run_starts(keys)
    tally = {"key": keys.take(starts), "count": run_lengths(starts, len(keys)).astype(np.int32)}
    return store.keep(count_words(shard, habits), "key"), store.keep(tally, "key")


def _observe(
    stored: StoredShard, totals: Totals, longest: int, statistics: Sequence[Statistic], store: Store
) -> Table:
    shard = stored.open()
    # Looking around them in the order of the text, and sorting afterwards, suits the cache.
    term, start, end = found = find_unsorted(Phrases(shard), totals.table, longest)
    spans = Spans(shard, totals, term, start, end, {})
    rows: Columns = {
        "key": term.astype(np.uint32),
        "shard": np.full(len(term), shard.number, np.uint32),
        "start": start.astype(np.int32),
        "words": (end - start).astype(np.uint8),
        "document": shard.documents(start),
        "spaced": spans.spaced,
        **observe_forms(spans),
    }
    for statistic in statistics:
        rows |= statistic.observe(spans)
    return store.keep(take_rows(rows, found.order()), "key")


def _summarise(
    partition: Partition,
    tables: Sequence[Table],
    proposed: Array,
    statistics: Sequence[Statistic],
    store: Store,
) -> tuple[Columns, Table, Table]:
    rows, starts = groups_of(tables, partition)
    shown, others, other_counts = rank_forms(rows, starts)
    places = {name: rows[name] for name in ("key", "shard", "start", "words")}
    rows["new_document"] = changes(rows["document"])
    rows["new_document"][starts] = True
    count = run_lengths(starts, len(rows["key"]))
    summary = take_rows(places, shown) | {
        "count": count,
        "documents": sum_runs(rows["new_document"], starts).astype(np.int32),
        "spaced": (sum_runs(rows["spaced"], starts) / count).astype(np.float32),
    }
    found = summary | {"place": summary["shard"].astype(np.int64) << 32 | summary["start"]}
    # "filesystem" counts as two words if it is often written "file system".
    found["words"] = np.where(found["spaced"] >= 0.2, np.maximum(found["words"], 2), found["words"])
    # How many of its occurrences fit the method's pattern: few of "a share" are "A share".
    summary["proposed"] = proposed.take(summary["key"]).astype(np.int32)
    for statistic in statistics:
        summary |= statistic.summarise(rows, starts)
    forms = take_rows(places | {"flaws": rows["flaws"]}, np.concatenate([shown, others]))
    forms["variant_count"] = np.concatenate([np.zeros_like(shown), other_counts])
    return found, _keep_by_shard(summary, store), _keep_by_shard(forms, store)


def _keep_by_shard(rows: Columns, store: Store) -> Table:
    return store.keep(take_rows(rows, stable_sort(rows["shard"])[1]), "shard")

"""Spans of several shards, cut out and joined, so that one array operation serves them all.

A shard shows only a few thousand terms. On arrays so short, the calls cost more than their work,
and threads spend their time waiting for the interpreter lock.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from multiword.arrays import Array, Columns, ranges, stack, union
from multiword.corpus.shard import Shard
from multiword.counting.spans import Spans


class Cutting(NamedTuple):
    """Some spans, and for each the tokens `low:high` that hold it and what else is to be seen."""

    spans: Spans
    low: Array
    high: Array


def with_neighbours(spans: Spans) -> Cutting:
    return Cutting(spans, spans.start - 1, spans.end + 1)


def with_sentences(spans: Spans) -> Cutting:
    """Each span's sentence, with the tokens that end it and the one before."""
    before, after = spans.shard.stops_around(spans.start, spans.end)
    return Cutting(spans, before, after + 1)


def join(cuttings: Iterable[Cutting]) -> Spans:
    """The spans in a shard that has only `word`, `tag`, `gap` and the `word_` columns."""
    shards: list[Columns] = []
    rows: list[Columns] = []
    tokens = spellings = 0
    for spans, low, high in cuttings:
        shard, kept = spans.shard, ranges(*union(low, high))
        word = shard.word.take(kept)
        used = np.flatnonzero(np.bincount(word) > 0)
        columns = {n: shard.columns[n].take(used) for n in shard.columns if n.startswith("word_")}
        columns["word"] = _numbered(used, spellings).take(word)
        shards.append(columns | {"tag": shard.tag.take(kept), "gap": shard.gap.take(kept)})
        start = _numbered(kept, tokens).take(spans.start)
        rows.append(
            spans.columns | {"key": spans.term, "start": start, "end": start + spans.length}
        )
        tokens, spellings = tokens + len(kept), spellings + len(used)
    found = stack(rows)
    return Spans(
        Shard(stack(shards)), spans.totals, found["key"], found["start"], found["end"], found
    )


def _numbered(chosen: Array, first: int) -> Array:
    """A table of new numbers, from `first` on, for some old ones in ascending order."""
    numbers = np.empty(chosen[-1] + 1 if len(chosen) else 0, np.intp)
    numbers[chosen] = np.arange(first, first + len(chosen))
    return numbers

"""From the occurrences of terms on one side to their described candidates on the other."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np

from multiword.alignment.bitext import Bitext
from multiword.alignment.candidates import SAMPLE, propose
from multiword.alignment.cooccurrence import count_candidates
from multiword.alignment.features import PLACES, describe, gather
from multiword.alignment.occurrences import Occurrences
from multiword.alignment.segments import Runs, Segments
from multiword.alignment.units import Units
from multiword.alignment.words import batches
from multiword.arrays import Array, Columns, stable_sort, stack, take_rows
from multiword.counting.partitions import balanced
from multiword.runtime.tables import Table
from multiword.runtime.workers import Workers

T = TypeVar("T")
_BATCH_CELLS = 1 << 19
"""Occurrences, times the units of the longest translation."""
_PARTITION_OCCURRENCES = 1 << 12


@dataclass(frozen=True, eq=False)
class Evidence:
    best: Runs
    """The best-linked run for each occurrence."""
    strength: Array
    """How well that is linked, from 0 to a little over 1."""
    _shares: list[tuple[Table, Columns, Occurrences]]
    _units: Units
    _workers: Workers

    def visit(self, function: Callable[..., T], *shared: Any) -> Iterator[T]:
        """`function(places, features, *shared)` on the candidates of some terms at a time."""
        return self._workers.map("Pairing", _visit, self._shares, self._units, function, *shared)


def _visit(
    share: tuple[Table, Columns, Occurrences],
    units: Units,
    function: Callable[..., T],
    *shared: Any,
) -> T:
    rows = dict(share[0].load())
    places = {name: rows[name] for name in PLACES}
    return function(places, describe(rows, share[1], share[2], units), *shared)


def collect_evidence(bitext: Bitext, found: Occurrences, side: int) -> Evidence:
    """For at least one occurrence. `side` is the terms' place in `LANGUAGES`."""
    segments, units, workers = bitext.segments, bitext.units, bitext.corpus.workers
    groups = list(_batches_of(found, segments, side))
    items = [_batch(found.take(rows), segments) for rows in groups]
    best, tables = np.empty((3, len(found.term))), []
    shared = side, units, bitext.lexicons, workers.store
    proposed = workers.map("Finding translations", propose, items, *shared)
    for rows, (runs, table) in zip(groups, proposed, strict=True):
        best[:, rows] = runs
        tables.append(table)
    partitions = balanced(np.bincount(found.term).clip(0, SAMPLE), _PARTITION_OCCURRENCES)
    tables = list(workers.map("Summing up", gather, partitions, tables, units, workers.store))
    places = stack({name: table.load()[name] for name in PLACES} for table in tables)
    counts = count_candidates(places, found, segments[1 - side], units, workers)
    counts["termhood"] = bitext.termhood.scores_of(places["phrase"], counts["count"])
    shown = np.searchsorted(found.term, places["key"])
    shares = np.split(np.arange(len(shown)), np.cumsum([table.rows for table in tables])[:-1])
    described = [
        (table, take_rows(counts, rows), found.take(shown.take(rows)))
        for table, rows in zip(tables, shares, strict=True)
        if table.rows
    ]
    return Evidence(Runs(*best[:2].astype(np.int64)), best[2], described, units, workers)


def _batches_of(found: Occurrences, segments: Segments, side: int) -> Iterator[Array]:
    """The occurrences, in groups whose segments are of like lengths. Each is in order of term."""
    used, place = np.unique(found.segment, return_inverse=True)
    batch, groups = np.empty(len(used), np.int64), batches(segments.take(used))
    for number, rows in enumerate(groups):
        batch[rows] = number
    _, order = stable_sort(batch.take(place) * len(used) + place)
    for rows in np.split(order, np.cumsum(np.bincount(batch.take(place)))[:-1]):
        cells = len(rows) * segments[1 - side].take(found.segment.take(rows)).sizes.max()
        yield from map(np.sort, np.array_split(rows, cells // _BATCH_CELLS + 1))


def _batch(found: Occurrences, segments: Segments) -> tuple[Segments, Occurrences]:
    used, place = np.unique(found.segment, return_inverse=True)
    return segments.take(used), found._replace(segment=place)

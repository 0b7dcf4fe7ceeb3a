"""Counting candidate translations in all the segments, and in those of their terms."""

from typing import NamedTuple

import numpy as np

from multiword.alignment.candidates import LONGEST
from multiword.alignment.occurrences import Occurrences
from multiword.alignment.segments import Runs
from multiword.alignment.units import Units
from multiword.arrays import BASE, Array, Columns, distinct, ranges, scramble, stable_sort
from multiword.counting.keys import KeyTable
from multiword.languages.tags import FIRST_CONTENT
from multiword.runtime.workers import Workers

_SAMPLE = 48
"""How many of a term's segments are searched for its candidates."""
_CHUNK_UNITS = 1 << 17
_EDGES = ("opens", "closes", "alone")


class _Sought(NamedTuple):
    table: KeyTable
    phrase: Array
    """Each candidate's place in the table."""
    firsts: Array
    """Each term's first candidate."""


def count_candidates(
    candidates: Columns, found: Occurrences, runs: Runs, units: Units, workers: Workers
) -> Columns:
    """For each candidate, in `runs`, the other side of the segments in which terms were `found`:

    - `count`, and the counts of the phrases that are a unit longer or shorter at either end
    - how often a mark or function word `opens` it, `closes` it, or leaves it `alone`
    - its term's `occurrences`, and the share of them with which it is `present`
    """
    term, start, end = candidates["key"], candidates["start"], candidates["end"]
    related = {
        "count": (start, end),
        "longer_before": (start - 1, end),
        "longer_after": (start, end + 1),
        "less_first": (np.minimum(start + 1, end - 1), end),
        "less_last": (start, np.maximum(end - 1, start + 1)),
    }
    keys, _, places = distinct(np.concatenate([units.phrase_keys(*at) for at in related.values()]))
    numbers = dict(zip(related, np.split(places, len(related)), strict=True))
    occurrences = np.bincount(found.term)
    firsts = np.searchsorted(term, np.arange(len(occurrences) + 1))
    sought = _Sought(KeyTable(keys), numbers["count"], firsts)

    sample = found.take(np.flatnonzero(found.rank < _SAMPLE))
    sample = sample.take(np.argsort(sample.segment, kind="stable"))
    chunks = []
    for first, last in runs.chunks(_CHUNK_UNITS):
        low, high = np.searchsorted(sample.segment, [first, last])
        own = sample.term[low:high], sample.segment[low:high] - first
        chunks.append((runs.take(slice(first, last)), *own))
    totals, present = np.zeros((1 + len(_EDGES), len(keys)), np.int32), np.zeros(len(term))
    for phrases, sums, beside in workers.map("Counting", _count, chunks, sought, units):
        totals[:, phrases] += sums
        np.add.at(present, beside, 1.0)
    counts = {name: totals[0].take(own) for name, own in numbers.items()}
    counts |= dict(zip(_EDGES, totals[1:, numbers["count"]], strict=True))
    counts["occurrences"] = occurrences.take(term)
    return counts | {"present": present / np.minimum(counts["occurrences"], _SAMPLE)}


def _count(
    chunk: tuple[Runs, Array, Array], sought: _Sought, units: Units
) -> tuple[Array, Array, Array]:
    """The phrases seen and their sums, and each candidate once for each segment that has it."""
    runs, term, term_segment = chunk
    at, segment = ranges(*runs), np.repeat(np.arange(len(runs.start)), runs.sizes)
    forms, room = scramble(units["form"].take(at) + 1), runs.end.take(segment) - at
    keys, seen, places = np.zeros_like(forms), [], []
    for length in range(1, min(LONGEST, len(at)) + 1):  # as `Units.phrase_keys` makes them
        keys = (keys[: len(at) - length + 1] + forms[length - 1 :]) * np.uint64(BASE)
        start = np.flatnonzero(sought.table.might_hold(keys) & (room[: len(keys)] >= length))
        seen.append(keys.take(start))
        places.append(start * (LONGEST + 1) + length)
    keys, order = stable_sort(np.concatenate(seen))
    phrase = sought.table.find(keys)
    start, size = np.divmod(np.concatenate(places).take(order)[phrase >= 0], LONGEST + 1)
    phrase, first = phrase[phrase >= 0], at.take(start)
    opens, closes = units["tag"].take([first - 1, first + size], mode="clip") < FIRST_CONTENT
    phrases, starts, _ = distinct(phrase)
    flags = np.stack([np.ones_like(opens), opens, closes, opens & closes])
    sums = np.add.reduceat(flags, starts, axis=1, dtype=np.int32)

    low, high = sought.firsts.take(term), sought.firsts.take(term + 1)
    candidate = ranges(low, high)
    asked = sought.phrase.take(candidate).astype(np.int64) << 32 | np.repeat(
        term_segment, high - low
    )
    asked, order = stable_sort(asked)
    held = np.sort(np.append(phrase << 32 | segment.take(start), -1))
    has = held.take(np.searchsorted(held, asked), mode="clip") == asked
    return phrases, sums, candidate.take(order)[has]

"""How each occurrence of a term was translated: by the term's chosen translation, or otherwise."""

import numpy as np

from multiword.alignment.evidence import Evidence
from multiword.alignment.occurrences import Occurrences
from multiword.alignment.segments import Runs
from multiword.alignment.units import Units
from multiword.arrays import Array, Columns, ranges, run_starts
from multiword.runtime.workers import Workers

_WELL_LINKED = 0.7
_CHUNK_UNITS = 1 << 20


def find_uses(
    found: Occurrences,
    evidence: Evidence,
    chosen: Runs,
    other_side: Runs,
    units: Units,
    workers: Workers,
) -> Columns:
    """The `occurrence`, `start`, `end` and `phrase` of each use, and whether it is the `chosen`.

    `chosen` has a run for each term, which is empty if it has no translation.
    """
    searched, wanted, best = other_side.take(found.segment), chosen.take(found.term), evidence.best
    parts = [slice(*bounds) for bounds in searched.chunks(_CHUNK_UNITS)]
    items = [(searched.take(part), wanted.take(part), best.start[part]) for part in parts]
    start = np.concatenate(list(workers.map("Counting", _nearest, items, units)))
    end = start + wanted.sizes
    strong = evidence.strength >= _WELL_LINKED
    # 电池 is no use of that word where the translator wrote 蓄电池.
    inside_word = ~(units["opens"].take(start) & units["opens"].take(end))
    outdone = strong & (best.start <= start) & (best.end >= end) & (best.sizes > wanted.sizes)
    is_chosen = (start >= 0) & ~(inside_word & outdone)
    whole_words = units["opens"].take(best.start) & units["opens"].take(best.end)
    rows = np.flatnonzero(is_chosen | (strong & whole_words))
    start, end = np.where(is_chosen, (start, end), best)[:, rows]
    return {
        "occurrence": rows,
        "start": start,
        "end": end,
        "phrase": units.phrase_keys(start, end),
        "chosen": is_chosen.take(rows),
    }


def _nearest(item: tuple[Runs, Runs, Array], units: Units) -> Array:
    """Where in each searched run its wanted phrase begins, nearest to a place; or -1."""
    searched, wanted, near = item
    form = units["form"]
    places = (searched.sizes - wanted.sizes + 1).clip(0) * (wanted.sizes > 0)
    at, row = (
        ranges(searched.start, searched.start + places),
        np.repeat(np.arange(len(near)), places),
    )
    same = form.take(at) == np.repeat(form.take(wanted.start), places)
    at, row = at[same], row[same]
    keys = units.phrase_keys(at, at + wanted.sizes.take(row))
    same = keys == units.phrase_keys(*wanted).take(row)
    at, row = at[same], row[same]
    nearest = np.lexsort((np.abs(at - near.take(row)), row)).take(run_starts(row))
    found = np.full(len(near), -1)
    found[row.take(nearest)] = at.take(nearest)
    return found

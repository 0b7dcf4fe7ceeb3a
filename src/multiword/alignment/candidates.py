"""The runs of units that may translate each occurrence of a term, and how well each is linked."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from multiword.alignment.lexicon import Lexicon
from multiword.alignment.occurrences import Occurrences
from multiword.alignment.profiles import profiles
from multiword.alignment.segments import Runs, Segments
from multiword.alignment.units import Units
from multiword.alignment.words import LEVELS
from multiword.arrays import Array, Columns, ranges, run_starts, take_rows
from multiword.languages.tags import FIRST_CONTENT, FIRST_WORD, Tag
from multiword.runtime.storage import Store
from multiword.runtime.tables import Table

LONGEST = 24
"""Units in a translation."""
SAMPLE = 16
"""How many occurrences of a term propose candidates."""
_EDGES = 4
"""How many beginnings, and how many ends, are tried around a well-linked run."""
_IMPOSSIBLE = -15.0
_COVERED = 0.3
"""A run has no strength unless it gets this much of both the first and last word of its term."""


class Scores(NamedTuple):
    """In each row, the run from unit i to unit j, inclusive, scores `opening[i] + closing[j]`."""

    opening: Array
    closing: Array

    @classmethod
    def of(cls, belief: Array, costs: Array) -> "Scores":
        gain = belief - costs[0]
        sums = np.cumsum(gain, axis=1)
        return cls(gain - sums - costs[1], sums - costs[2])

    def best(self) -> tuple[Array, Array]:
        """The first and last unit of each row's best run."""
        last = (self.closing + np.maximum.accumulate(self.opening, axis=1)).argmax(axis=1)
        return self._openings(last).argmax(axis=1), last

    def near_best(self) -> tuple[Array, Array]:
        """The same for the runs from each of the best beginnings to each of the best ends."""
        first, last = self.best()
        after = np.arange(self.closing.shape[1]) - first[:, None]
        closings = np.where((after >= 0) & (after < LONGEST), self.closing, -np.inf)
        firsts, lasts = _greatest(self._openings(last)), _greatest(closings)
        return np.repeat(firsts, _EDGES, axis=1), np.tile(lasts, _EDGES)

    def _openings(self, last: Array) -> Array:
        before = last[:, None] - np.arange(self.opening.shape[1])
        return np.where((before >= 0) & (before < LONGEST), self.opening, -np.inf)


def _greatest(values: Array) -> Array:
    """The places of each row's greatest values, which are overwritten."""
    places = np.empty((len(values), _EDGES), np.int64)
    for column in places.T:
        column[:] = values.argmax(axis=1)
        values[np.arange(len(values)), column] = -np.inf
    return places


def _costs(runs: Runs, units: Units) -> Array:
    """What a run pays for holding each unit, for beginning with it, and for ending with it."""
    offsets = np.arange(runs.sizes.max())
    at = runs.start[:, None] + offsets
    tag = np.where(offsets < runs.sizes[:, None], units["tag"].take(at, mode="clip"), Tag.STOP)
    holding = np.select([tag == Tag.STOP, tag < FIRST_WORD], [-2 * _IMPOSSIBLE, 1.0], 0.35)
    edge = np.select([tag < FIRST_WORD, tag < FIRST_CONTENT], [-2 * _IMPOSSIBLE, 0.4], 0)
    cuts = (0.6 * ~units["opens"].take(place, mode="clip") for place in (at, at + 1))
    return np.array([holding, *(edge + cut for cut in cuts)], np.float32)


def propose(
    batch: tuple[Segments, Occurrences],
    side: int,
    units: Units,
    lexicons: Sequence[Lexicon],
    store: Store,
) -> tuple[Array, Table]:
    """The start, end and strength of each occurrence's best run; and the sample's candidates."""
    segments, found = batch
    linked = profiles(found, segments, side, units, lexicons)
    beliefs = [0.8 * linked[f"drawn_{level}"] + 0.4 * linked[f"sent_{level}"] for level in LEVELS]
    belief = (beliefs[0] + beliefs[1]) / 2
    costs = _costs(segments[1 - side], units).take(found.segment, axis=1)
    offset = segments[1 - side].start.take(found.segment)
    scores = Scores.of(belief, costs)
    first, last = scores.best()
    runs = _Candidates(np.arange(len(first)), first, last)
    strength = runs.mean(belief)
    covered = np.minimum(runs.total(linked["first"]), runs.total(linked["last"]))
    whole = (covered >= _COVERED) & _is_balanced(offset + first, offset + last + 1, units)
    best = np.stack([offset + first, offset + last + 1, strength * whole])

    sample = np.flatnonzero(found.rank < SAMPLE)
    tried = [Scores.of(one[sample], costs[:, sample]).near_best() for one in (*beliefs, belief)]
    first, last = np.concatenate(tried, axis=2)
    width = belief.shape[1]
    row, bounds = np.divmod(np.unique((sample[:, None] * width + first) * width + last), width**2)
    first, last = np.divmod(bounds, width)
    score = scores.opening[row, first] + scores.closing[row, last]
    kept = np.flatnonzero((first <= last) & (last - first < LONGEST) & (score > _IMPOSSIBLE))
    start = offset.take(row.take(kept))
    kept = kept[_is_balanced(start + first.take(kept), start + last.take(kept) + 1, units)]
    candidates, score = _Candidates(row[kept], first[kept], last[kept]), score[kept]
    start, end = (
        offset.take(candidates.row) + at for at in (candidates.first, candidates.last + 1)
    )
    votes = _votes(score, candidates.row)
    rows = {
        "key": found.term.take(candidates.row),
        "phrase": units.phrase_keys(start, end),
        "start": start,
        "end": end,
        "score": score,
        **votes,
        "strength": strength.take(candidates.row),
        "strong_vote": strength.take(candidates.row) * votes["vote"],
        **candidates.features(take_rows(linked, sample), sample),
    }
    return best, store.keep(rows, "key")


def _is_balanced(start: Array, end: Array, units: Units) -> Array:
    """Whether each run closes as many brackets as it opens."""
    tag = units["tag"].take(ranges(start, end))
    depth = (tag == Tag.OPEN).astype(np.int64) - (tag == Tag.CLOSE)
    return np.asarray(np.add.reduceat(depth, np.cumsum(end - start) - (end - start)) == 0)


def _votes(score: Array, occurrence: Array) -> Columns:
    """Each occurrence has one vote to share among its candidates, and one for the best."""
    starts = run_starts(occurrence)
    group = np.searchsorted(occurrence.take(starts), occurrence)
    weight = np.exp(2 * (score - np.maximum.reduceat(score, starts).take(group)))
    return {"vote": weight / np.add.reduceat(weight, starts).take(group), "won": weight == 1}


class _Candidates(NamedTuple):
    """Runs in the rows of a profile, from unit `first` to unit `last`."""

    row: Array
    first: Array
    last: Array

    def total(self, profile: Array) -> Array:
        sums = np.cumsum(profile, axis=1)
        before = sums[self.row, self.first] - profile[self.row, self.first]
        return np.asarray(sums[self.row, self.last] - before)

    def mean(self, profile: Array) -> Array:
        return np.asarray(self.total(profile) / (self.last + 1 - self.first).astype(np.float32))

    def features(self, linked: Columns, rows: Array) -> Columns:
        """From the profiles of those `rows` alone."""
        runs = self._replace(row=np.searchsorted(rows, self.row))
        row, first, last = runs
        found: Columns = {}
        for level in LEVELS:
            drawn = linked[f"drawn_{level}"]
            padded = np.pad(drawn, ((0, 0), (1, 1)))
            found |= {
                f"drawn_{level}": runs.mean(drawn),
                f"missed_{level}": np.log1p(drawn.sum(axis=1).take(row) - runs.total(drawn)),
                f"drawn_first_{level}": drawn[row, first],
                f"drawn_last_{level}": drawn[row, last],
                f"drawn_before_{level}": padded[row, first],
                f"drawn_after_{level}": padded[row, last + 2],
                f"sent_{level}": runs.total(linked[f"sent_{level}"]),
            }
        taken = linked["taken"]
        padded = np.pad(taken, ((0, 0), (1, 1)))
        by_first, by_last = runs.total(linked["first"]), runs.total(linked["last"])
        edges = np.array([[found[f"drawn_{e}_{v}"] for v in LEVELS] for e in ("first", "last")])
        found |= dict(zip(("agreed_first", "agreed_last"), edges.min(axis=1), strict=True))
        found |= dict(zip(("weaker_edge_word", "weaker_edge_stem"), edges.min(axis=0), strict=True))
        return found | {
            "sent_by_first": by_first,
            "sent_by_last": by_last,
            "sent_by_both": np.minimum(by_first, by_last),
            "taken": np.log1p(runs.total(taken)),
            "taken_first": taken[row, first],
            "taken_last": taken[row, last],
            "taken_before": padded[row, first],
            "taken_after": padded[row, last + 2],
        }

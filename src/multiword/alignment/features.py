"""What is known of each candidate translation of a term, over all its sampled occurrences."""

from collections.abc import Sequence

import numpy as np

from multiword.alignment.candidates import SAMPLE
from multiword.alignment.occurrences import Occurrences
from multiword.alignment.units import Units
from multiword.arrays import Array, Columns, ranges, run_lengths, run_starts, take_rows
from multiword.counting.partitions import Partition, rows_of
from multiword.languages.tags import FIRST_CONTENT, FIRST_NOUN, FIRST_WORD, Gap, Tag
from multiword.runtime.storage import Store
from multiword.runtime.tables import Table

_MOST_CANDIDATES = 20
_CLASSES = {
    "mark": (0, FIRST_WORD),
    "function": (FIRST_WORD, FIRST_CONTENT),
    "minor": (FIRST_CONTENT, Tag.MORPHEME),
    "verb": (Tag.VERB, Tag.ADJECTIVE),
    "noun": (FIRST_NOUN, len(Tag)),
}
PLACES = ("key", "phrase", "start", "end")
"""The columns that say which candidate a row is. `key` is its term."""


def gather(partition: Partition, tables: Sequence[Table], units: Units, store: Store) -> Table:
    """A row for each of a term's best candidates, with the means over where it was proposed."""
    rows = rows_of(tables, partition)
    order = np.lexsort((-rows["vote"], rows["phrase"], rows["key"]))
    starts = run_starts(rows["phrase"].take(order) + rows["key"].take(order).astype(np.uint64))
    sizes = run_lengths(starts, len(order))
    term, votes = rows["key"][order[starts]], np.add.reduceat(rows["vote"].take(order), starts)
    ranked = np.lexsort((-votes, term))
    kept = ranked[np.arange(len(term)) - np.searchsorted(term, term) < _MOST_CANDIDATES]
    starts, sizes = starts.take(kept), sizes.take(kept)
    rows = take_rows(rows, order.take(ranges(starts, starts + sizes)))
    starts = np.cumsum(sizes) - sizes
    rows |= _boundaries(rows["start"], rows["end"], units)
    found = {name: rows.pop(name).take(starts) for name in PLACES}
    found["proposed"] = times = sizes.astype(np.float32)
    for name, column in rows.items():
        found[name] = np.add.reduceat(column, starts, dtype=np.float32) / times
    return store.keep(found)


def _boundaries(start: Array, end: Array, units: Units) -> Columns:
    found = {}
    for edge, at in ("start", start), ("end", end):
        found[f"{edge}_in_word"] = ~units["opens"].take(at)
        found[f"{edge}_in_compound"] = units["gap"].take(at) >= Gap.HYPHEN
    for place, at in ("before", start - 1), ("first", start), ("last", end - 1), ("after", end):
        found |= _classes(place, units["tag"].take(at))
    return found


def _classes(place: str, tag: Array) -> Columns:
    return {
        f"{place}_{name}": (tag >= low) & (tag < high) for name, (low, high) in _CLASSES.items()
    }


def describe(rows: Columns, counts: Columns, shown: Occurrences, units: Units) -> Columns:
    """The scorer's features, from `gather`, `cooccurrence` and an occurrence of each row's term."""
    found = {name: column for name, column in rows.items() if name not in PLACES}
    occurrences, count = counts["occurrences"], counts["count"]
    proposed = found.pop("proposed") / np.minimum(occurrences, SAMPLE)
    votes, present = found["vote"] * proposed, counts["present"]
    together = np.minimum(present * occurrences, count)
    dice = 2 * together / (occurrences + count)
    size, term_size = rows["end"] - rows["start"], shown.end - shown.start
    ratio = np.log(size / term_size)
    starts = run_starts(rows["key"])
    sizes = run_lengths(starts, len(size))
    at, firsts = ranges(rows["start"], rows["end"]), np.cumsum(size) - size
    tag = units["tag"].take(at)

    def behind_best(values: Array) -> Array:
        return np.asarray(np.repeat(np.maximum.reduceat(values, starts), sizes) - values)

    def held(flags: Array) -> Array:
        return np.add.reduceat(flags, firsts, dtype=np.float32)

    return found | {
        "score": found["score"].clip(-3, 3),
        "proposed": proposed,
        "votes": votes,
        "log_votes": np.log(votes + 0.003),
        "votes_behind": behind_best(votes),
        "wins": found["won"] * proposed,
        "strong_votes": found["strong_vote"] * proposed,
        "present": present,
        "log_present": np.log(present + 0.02),
        "present_behind": behind_best(present),
        "dice": dice,
        "log_dice": np.log(dice + 0.003),
        "dice_behind": behind_best(dice),
        "precision": together / count,
        "rarity": 1 / np.sqrt(occurrences),
        "own_rarity": 1 / np.sqrt(count),
        "together": np.log1p(together.clip(0, 30)),
        **{name: counts[name] / count for name in ("longer_before", "longer_after")},
        **{name: count / counts[name] for name in ("less_first", "less_last")},
        **{name: (counts[name] + 0.25) / (count + 0.5) for name in ("opens", "closes", "alone")},
        "longer": np.maximum(counts["longer_before"], counts["longer_after"]) / count,
        "is_candidate": counts["termhood"] > 0,
        "termhood": counts["termhood"],
        "log_termhood": np.log(counts["termhood"] + 0.003),
        "termhood_behind": behind_best(counts["termhood"]),
        "one_unit": size == 1,
        "size": np.log(size),
        "term_size": np.log(term_size),
        "size_ratio": ratio,
        "size_ratio_squared": ratio**2,
        "one_word": held(units["opens"].take(at)) == 1,
        "marks": held(tag < FIRST_WORD) > 0,
        "function_words": held((tag >= FIRST_WORD) & (tag < FIRST_CONTENT)).clip(0, 2),
        "han": held(units["han"].take(at)) / size,
        "copied": rows["phrase"] == units.phrase_keys(shown.start, shown.end),
        "term_noun": units["tag"].take(shown.end - 1) >= FIRST_NOUN,
    }

"""Measures of how freely a term combines with the words beside it.

A mark or a sentence's edge counts as a new neighbour each time: nothing binds the term there.
"""

import numpy as np

from multiword.arrays import Array, Columns, run_lengths, run_starts, scramble, stable_sort
from multiword.counting.spans import Spans
from multiword.counting.survey import Statistic
from multiword.languages.tags import FIRST_WORD

_MARK = 0


def count_alike(group: Array, *traits: Array) -> tuple[Array, Array]:
    """For each set of rows that agree in their group and every trait: one row, and the size."""
    for trait in traits:
        group = scramble(scramble(group) + trait)
    group, order = stable_sort(group)
    runs = run_starts(group)
    return order.take(runs), run_lengths(runs, len(group))


def _observe(spans: Spans) -> Columns:
    word = np.where(spans.shard.tag >= FIRST_WORD, spans.phrases.last, _MARK)
    return {"left_neighbour": word.take(spans.start - 1), "right_neighbour": word.take(spans.end)}


def _summarise(rows: Columns, starts: Array) -> Columns:
    count = run_lengths(starts, len(rows["key"]))
    group = np.repeat(np.arange(len(starts)), count)
    varieties, entropies = [], []
    for neighbour in rows["left_neighbour"], rows["right_neighbour"]:
        at = np.flatnonzero(neighbour != _MARK)
        row, same = count_alike(rows["key"].take(at), neighbour.take(at))
        term = group.take(at.take(row))
        varieties.append(count - np.bincount(term, same - 1, len(count)))
        repeats = np.bincount(term, same * np.log2(same), len(count))
        entropies.append((count * np.log2(count) - repeats) / count)
    return {
        "variety": np.minimum(*varieties).astype(np.int64),
        "entropy": np.minimum(*entropies).round(9),
    }


NEIGHBOURS = Statistic(_observe, _summarise)
"""The number of a term's different neighbours, and their entropy in bits, on its poorer side."""

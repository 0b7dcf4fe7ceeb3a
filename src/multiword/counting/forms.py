"""The written forms of a term: telling them apart, and choosing the one to show."""

import numpy as np

from multiword.arrays import (
    Array,
    Columns,
    changes,
    fingerprints,
    ranges,
    run_lengths,
    run_starts,
    stable_sort,
)
from multiword.corpus.shard import Shard
from multiword.languages.tags import Gap, Shape

_GOOD_SENTENCE = range(7, 61)
"""Tokens in a sentence that makes a good example."""
_CAPITAL = Shape.TITLE.value | Shape.UPPER.value


def observe_forms(shard: Shard, start: Array, end: Array, common: Array) -> Columns:
    """Each occurrence's form, and its flaws as the one to show.

    `common` says of each spelling whether the corpus mostly writes that word in small letters.
    Such a word's capital at the start of a sentence is the sentence's, not the term's.
    """
    small = (shard.word_shape & Shape.LOWER.value) > 0
    spelt = np.where(small, shard.word_exact, shard.spelling).take(shard.word)
    opener = shard.stops[:-1] + 1
    word = shard.word.take(opener)
    borrowed = common.take(word) & ((shard.word_shape.take(word) & Shape.TITLE.value) > 0)
    borrowed &= (shard.shape.take(opener + 1, mode="clip") & _CAPITAL) == 0
    spelt[opener[borrowed]] = shard.word_exact.take(word[borrowed])

    gap = np.where(shard.gap > Gap.HYPHEN.value, 0, shard.gap).astype(np.uint64) << np.uint64(40)
    form = fingerprints(spelt + gap, start + 1, end) + spelt.take(start)

    length = np.diff(shard.stops, append=len(shard.word))
    poor = (length < _GOOD_SENTENCE.start) | (length >= _GOOD_SENTENCE.stop)
    flaws = np.repeat(poor.view(np.uint8), length)
    flaws[opener[borrowed]] += 2
    return {"form": (form >> np.uint64(32)).astype(np.uint32), "flaws": flaws.take(start)}


def rank_forms(rows: Columns, starts: Array) -> tuple[Array, Array, Array]:
    """The row that shows each term; then a row and a count for each of its other forms.

    The most frequent form is shown, the earliest of equals, at its least flawed occurrence.
    """
    total = len(rows["key"])
    merit = rows["flaws"].astype(np.int64) << 32 | np.arange(total)
    shown = np.minimum.reduceat(merit, starts) & 0xFFFFFFFF
    differs = changes(rows["form"])
    differs[starts] = False
    varied = np.flatnonzero(np.logical_or.reduceat(differs, starts))
    sizes = run_lengths(starts, total)[varied]
    members = ranges(starts[varied], starts[varied] + sizes)
    group = np.repeat(np.arange(len(varied)), sizes)
    pairs, order = stable_sort(group << 32 | rows["form"].take(members))
    members, forms = members.take(order), run_starts(pairs)
    group, count = pairs.take(forms) >> 32, run_lengths(forms, len(members))
    best = np.minimum.reduceat(merit.take(members), forms) & 0xFFFFFFFF
    ranked = np.lexsort((members.take(forms), -count, group))
    first = changes(group.take(ranked))
    shown[varied] = best[ranked[first]]
    return shown, best[ranked[~first]], count[ranked[~first]]

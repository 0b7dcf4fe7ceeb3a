"""Whether texts translate each other at all.

This is judged by everyday words, names and numbers alone. A lexicon that was learnt from the texts
would find a translation in any two.
"""

from collections.abc import Sequence

import numpy as np

from multiword.alignment.passages import CHARACTER, LONGEST_SENTENCE, Aligned, Sentences
from multiword.alignment.segments import Runs, Segments
from multiword.alignment.similarity import Similarity, Stretch
from multiword.alignment.units import Units
from multiword.arrays import Array, ranges

_GROUPS, _GROUP = 40, 10
"""The sample of a translation memory: so many runs of successive entries."""
_FEW_EXCHANGES = 20


def entries_translate(entries: Segments, units: Units, similarity: Similarity) -> bool:
    """Not if neighbouring entries often fit better with their translations exchanged.

    Where few can be compared so, their words and lengths must also suit a translation.
    """
    firsts = np.arange(0, entries.number, max(entries.number // _GROUPS, _GROUP))
    sample = entries.take(ranges(firsts, np.minimum(firsts + _GROUP, entries.number)))
    openings = (Runs(start, np.minimum(end, start + LONGEST_SENTENCE)) for start, end in sample)
    en, zh = (
        Stretch(runs.bags(units), runs.sizes - (1 - CHARACTER) * runs.total(units["han"]))
        for runs in openings
    )
    fit = similarity.words(en, zh)[0]
    own = fit.diagonal()
    gains = own[:, None] + own - fit - fit.T
    gains = np.concatenate([gains.diagonal(apart) for apart in (1, 2, 3)])
    better, worse = (gains > 0.5).sum(), (gains < -0.5).sum()
    odds = (own + similarity.of_lengths(en.lengths, zh.lengths)).sum()
    return bool(worse <= max(better / 4, 1) and (better >= _FEW_EXCHANGES or odds > -1))


def passages_translate(aligned: Aligned, sides: Sequence[Sentences], passages: int) -> Array:
    """For the first so many: whether most of one side is aligned, and far better than by chance."""

    def totals(passage: Array, values: Array) -> Array:
        return np.bincount(passage, values, passages)[:passages]

    lengths = np.array([totals(side.passage, side.lengths) for side in sides]).clip(1)
    covered = (np.array([totals(aligned.passage, own) for own in aligned.lengths]) / lengths).max(0)
    shorter = lengths.min(axis=0)
    score = totals(aligned.passage, aligned.score) / shorter
    # The more sentences were left out, the more freely the rest were picked to look alike.
    by_chance = 0.08 + (1 - covered) * (0.04 + 4 / np.sqrt(shorter))
    likely = score >= by_chance * np.where(covered < 0.5, 2, 1)
    if 2 * likely.sum() < passages:  # then the few that pass may yet have done so by chance
        likely &= score >= 2 * by_chance
    return np.asarray(likely)

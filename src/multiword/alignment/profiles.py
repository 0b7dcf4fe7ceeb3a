"""How a term is linked to each unit of its segment's translation."""

from collections.abc import Sequence

import numpy as np

from multiword.alignment.lexicon import Lexicon
from multiword.alignment.occurrences import Occurrences
from multiword.alignment.segments import Segments
from multiword.alignment.units import Units
from multiword.alignment.words import LEVELS, Padded, link
from multiword.arrays import Columns, ranges


def profiles(
    found: Occurrences, segments: Segments, side: int, units: Units, lexicons: Sequence[Lexicon]
) -> Columns:
    """For each occurrence, and each unit of its segment's translation, how they are linked.

    - `drawn`: the chance that the unit comes from the term
    - `sent`: the share of the term's words that come from the unit
    - `first`, `last`: the same for the term's first and last word alone
    - `taken`: the chance that the unit comes from some other word

    The first two are given for each level, as `drawn_word` and so on; the rest are the mean.
    """
    offset, sizes = segments[side].start.take(found.segment), segments[1 - side].sizes
    inside = np.arange(sizes.max()) < sizes[:, None]
    columns: Columns = {}
    for level, lexicon in zip(LEVELS, lexicons, strict=True):
        sides = [Padded.of(runs, units, level) for runs in segments]
        links = link(sides[0].words, sides[1].words, lexicon, level)
        # By segment, word of the term's side, and word of the other.
        sent, drawn = (links[i].transpose(2, side, 1 - side) for i in (side, 1 - side))
        own, other = sides[side].position, sides[1 - side].position
        first = own[found.segment, found.start - offset]
        last = own[found.segment, found.end - 1 - offset]
        words, starts = last + 1 - first, np.cumsum(last + 1 - first) - (last + 1 - first)
        rows = np.repeat(found.segment, words), ranges(first, last + 1)
        sent_rows = sent[rows]
        by_word = {
            "drawn": np.add.reduceat(drawn[rows], starts),
            "sent": np.add.reduceat(sent_rows, starts) / words[:, None].astype(np.float32),
            "first": sent_rows.take(starts, axis=0),
            "last": sent_rows.take(starts + words - 1, axis=0),
        }
        by_word["taken"] = drawn.sum(axis=1).take(found.segment, axis=0) - by_word["drawn"]
        # What is sent to a word is shared among its characters.
        numbers = other + np.arange(len(other))[:, None] * other.shape[1]
        share = (inside / np.bincount(numbers[inside]).take(numbers)).astype(np.float32)
        cells = other.take(found.segment, axis=0)
        cells += np.arange(len(cells))[:, None] * sent.shape[2]
        whole, shared = inside.take(found.segment, axis=0), share.take(found.segment, axis=0)
        for name, values in by_word.items():
            weight = whole if name in ("drawn", "taken") else shared
            columns[f"{name}_{level}"] = values.take(cells) * weight
    for name in "first", "last", "taken":
        columns[name] = (columns.pop(f"{name}_word") + columns.pop(f"{name}_stem")) / 2
    return columns

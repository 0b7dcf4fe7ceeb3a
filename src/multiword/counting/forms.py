"""The written forms of a term: telling them apart, and choosing the one to show."""

from itertools import islice

import numpy as np

from multiword.arrays import (
    Array,
    Columns,
    changes,
    ranges,
    run_lengths,
    run_starts,
    scramble,
    stable_sort,
    sum_runs,
)
from multiword.counting.sentences import Flaw, sentence_flaws
from multiword.counting.spans import Spans
from multiword.languages.tags import Gap, Shape, Tag

_CAPITAL = Shape.TITLE.value | Shape.UPPER.value
_GAPS = scramble(np.array([gap * (gap <= Gap.HYPHEN) for gap in Gap]))
"""What each gap adds to a form. Those inside a Chinese compound are not written."""


def observe_forms(spans: Spans) -> Columns:
    """Each occurrence's form, its sentence's flaw, and whether it has a vote on the form to show.

    It has none if its capitals may be a heading's or a sentence's.
    """
    shard, start = spans.shard, spans.start
    small = (shard.word_shape & Shape.LOWER.value) > 0
    spelt = np.where(small, shard.word_exact, shard.spelling)
    form = spelt.take(shard.word.take(start))
    for rows, at in islice(spans.positions(), 1, None):
        word = spelt.take(shard.word.take(at)) + _GAPS.take(shard.gap.take(at))
        form[rows] = scramble(form.take(rows)) + word

    flaws = np.repeat(sentence_flaws(shard), np.diff(shard.stops, append=len(shard.word)))
    borrowed = (flaws == Flaw.TITLE.value) & ((shard.shape & _CAPITAL) > 0)
    opener = shard.stops[:-1] + 1
    opener += np.isin(shard.tag.take(opener), (Tag.NUMBER, Tag.DIGIT))
    common = spans.totals.vocabulary.common.take(spans.word_numbers)
    raised = common & ((shard.word_shape & Shape.TITLE.value) > 0)
    alone = (shard.shape.take(opener + 1, mode="clip") & _CAPITAL) == 0
    borrowed[opener] |= raised.take(shard.word.take(opener)) & alone
    return {
        "form": (scramble(form) >> np.uint64(32)).astype(np.uint32),
        "flaws": flaws.take(start),
        "vote": ~borrowed.take(start),
    }


def rank_forms(rows: Columns, starts: Array) -> tuple[Array, Array, Array]:
    """The row that shows each term; then a row and a count for each of its other forms.

    The form with the most votes is shown, at its least flawed occurrence. Among equals it is the
    most frequent, and then the earliest.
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
    votes = sum_runs(rows["vote"].take(members), forms)
    ranked = np.lexsort((members.take(forms), -count, -votes, group))
    first = changes(group.take(ranked))
    shown[varied] = best[ranked[first]]
    return shown, best[ranked[~first]], count[ranked[~first]]

"""How a text introduces a term, and how it dwells on it. Every occurrence counts here."""

import numpy as np

from multiword.arrays import Array, Columns, changes, run_lengths, run_starts
from multiword.concordance.cues import Cue, cues_of
from multiword.counting.spans import Spans

PASSAGE = 20_000
"""Characters. A longer document is several passages, so a book in one file is like its sections."""
_MOST = 255


def observe_mentions(spans: Spans) -> Columns:
    shard = spans.shard
    shift = (shard.part_offset - shard.part_start).take(shard.part.take(spans.start))
    passage = (shard.start.take(spans.start) + shift) // PASSAGE
    # Only a change of passage matters, so its last byte will do.
    return {"cues": cues_of(shard, spans.start, spans.end), "passage": passage.astype(np.uint8)}


def summarise_mentions(rows: Columns, starts: Array) -> Columns:
    """For each term: its passages, the most mentions in one, and how often each cue holds."""
    passages = np.flatnonzero(rows["new_document"] | changes(rows["passage"]))
    firsts = np.searchsorted(passages, starts)
    most = np.maximum.reduceat(run_lengths(passages, len(rows["key"])), firsts)

    cued = np.flatnonzero(rows["cues"])
    cues, key = rows["cues"].take(cued), rows["key"].take(cued)
    runs = run_starts(key)
    owner = np.searchsorted(starts, cued.take(runs), "right") - 1
    times = np.zeros((len(starts), len(Cue)), np.uint8)
    for column, cue in zip(times.T, Cue, strict=True):
        column[owner] = np.add.reduceat((cues & cue.value) > 0, runs, dtype=np.int32).clip(0, _MOST)
    return {
        "passages": run_lengths(firsts, len(passages)).astype(np.int32),
        "most_in_passage": most.clip(0, _MOST).astype(np.uint8),
        "cue_counts": times,
    }

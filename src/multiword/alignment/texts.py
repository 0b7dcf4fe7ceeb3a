"""Runs of units as they were written."""

import numpy as np
import polars as pl

from multiword.alignment.segments import Runs
from multiword.alignment.units import ShardUnits, Units
from multiword.arrays import stable_sort
from multiword.corpus.stored import ShardedCorpus, StoredShard
from multiword.languages.characters import decode

_SCHEMA = pl.Schema({"text": pl.String, "source": pl.String})


def write_out(runs: Runs, corpus: ShardedCorpus, units: Units) -> pl.DataFrame:
    """The `text` of each run, on one line, and the name of its document as `source`."""
    starts, order = stable_sort(runs.start)
    bounds = np.searchsorted(starts, units.shard_starts)
    items = [
        (stored, Runs(starts[low:high] - first, runs.end.take(order[low:high]) - first))
        for stored, first, low, high in zip(
            corpus.shards, units.shard_starts, bounds, bounds[1:], strict=False
        )
        if low < high
    ]
    table = pl.concat([_SCHEMA.to_frame(), *corpus.workers.map("Writing out", _write, items)])
    return table[np.argsort(order)]


def _write(item: tuple[StoredShard, Runs]) -> pl.DataFrame:
    shard, runs = item[0].open(), item[1]
    units = ShardUnits(shard)
    codes = units.codes.copy()
    codes[shard.dropped] = 0
    text = decode(codes)
    low, high = units.start.take(runs.start), units.end.take(runs.end - 1, mode="clip")
    texts = pl.Series([text[i:j] for i, j in zip(low.tolist(), high.tolist(), strict=True)])
    texts = texts.str.replace_all("\0", "", literal=True).str.replace_all(r"[\s\p{Cc}]+", " ")
    source = pl.Series(shard.part_names).gather(shard.part.take(units.token.take(runs.start)))
    return pl.DataFrame({"text": texts.str.strip_chars(), "source": source}, _SCHEMA)

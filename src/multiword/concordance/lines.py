"""Keyword in context: the occurrences of a term list, each with the text on either side."""

import numpy as np
import polars as pl

from multiword.arrays import Array, Columns, changes, run_starts, stable_sort, stack, take_rows
from multiword.concordance.excerpts import Excerpts
from multiword.corpus.shard import Shard
from multiword.corpus.stored import ShardedCorpus, StoredShard
from multiword.counting.matching import Matcher
from multiword.counting.runs import Runs
from multiword.languages.characters import encode
from multiword.languages.tags import Gap
from multiword.runtime.forking import refuse_if_forked

_LINES = pl.Schema(
    {
        "term": pl.Int32,
        "document": pl.String,
        "left": pl.String,
        "match": pl.String,
        "right": pl.String,
        "start": pl.Int64,
        "end": pl.Int64,
    }
)
_FIRST_WIDE = 0x2E80
"""Chinese characters and their punctuation, from here on, fill two columns."""


def concordance(
    corpus: ShardedCorpus, matcher: Matcher, width: int, limit_per_term: int | None = None
) -> pl.DataFrame:
    """A row for each occurrence, in the order of `matcher.terms` and then of the corpus.

    `left + match + right` reads as one line, with as many whole words on each side as fit in
    `width` columns. `start:end` slices the match from its document's untouched text.
    A limit takes a term's first occurrence in evenly spaced documents, and a second from any
    document only once all have given one.
    """
    refuse_if_forked()
    found = list(corpus.workers.map("Finding terms", _find, corpus.shards, matcher))
    if limit_per_term is not None and found:
        rows = stack(map(dict, found))
        bounds = np.cumsum([len(part["term"]) for part in found])[:-1]
        chosen = np.split(_spread(rows["term"], rows["document"], limit_per_term), bounds)
        found = [take_rows(f, np.flatnonzero(c)) for f, c in zip(found, chosen, strict=True)]
    items = [item for item in zip(corpus.shards, found, strict=True) if len(item[1]["term"])]
    lines = pl.concat([_LINES.to_frame(), *corpus.workers.map("Quoting", _quote, items, width)])
    lines = lines.sort("term", maintain_order=True)
    return lines.with_columns(term=pl.Series(matcher.terms, dtype=pl.String).gather(lines["term"]))


def _find(stored: StoredShard, matcher: Matcher) -> Columns:
    shard = stored.open()
    found = matcher.find(shard)
    columns = found._asdict() | {"document": shard.documents(found.start)}
    return {name: column.astype(np.int32) for name, column in columns.items()}


def _spread(term: Array, document: Array, limit: int) -> Array:
    """Whether to keep each occurrence. Those of one term must be in the corpus's order."""
    term, order = stable_sort(term.astype(np.int64))
    turn, _ = _places(np.flatnonzero(changes(term) | changes(document.take(order))), len(term))
    rounds, by_round = stable_sort(term << 32 | turn)
    place, size = _places(run_starts(rounds), len(term))
    earlier = _places(run_starts(term), len(term))[0] - place
    room = np.clip(min(limit, len(term)) - earlier, 0, size)
    kept = np.empty(len(term), bool)
    kept[order.take(by_round)] = place * room % size < room  # `room` of `size`, evenly spaced
    return kept


def _places(starts: Array, total: int) -> tuple[Array, Array]:
    """Each row's place in its run, and the length of that run."""
    runs = Runs(np.append(starts, total))
    return runs.places(), runs.spread(runs.sizes)


def _quote(item: tuple[StoredShard, Columns], width: int) -> pl.DataFrame:
    stored, found = item
    shard, start, end = stored.open(), found["start"], found["end"]
    low, high = _context(shard, start, end, width)
    excerpts = Excerpts(shard)
    matches = excerpts.runs(start, end)
    before = zip(excerpts.runs(low, end), matches, strict=True)
    after = zip(excerpts.runs(start, high), matches, strict=True)
    offsets = shard.offsets(start, end)
    columns = {
        "term": found["term"],
        "document": pl.Series(shard.part_names).gather(shard.part.take(start)),
        "left": [text[: len(text) - len(match)].lstrip() for text, match in before],
        "match": matches,
        "right": [text[len(match) :].rstrip() for text, match in after],
        "start": offsets[0],
        "end": offsets[1],
    }
    return pl.DataFrame(columns, _LINES)


def _context(shard: Shard, start: Array, end: Array, width: int) -> tuple[Array, Array]:
    """The widest runs of tokens that add at most `width` columns on each side, within a part."""
    wide = encode(shard.text).take(shard.start) >= _FIRST_WIDE
    columns = (shard.end - shard.start).astype(np.int64) << wide
    gaps = (shard.gap == Gap.SPACE.value) | (shard.gap == Gap.HYPHEN.value)
    right_edge = np.cumsum(columns + gaps)
    left_edge = right_edge - columns
    width = min(width, int(right_edge[-1]))
    low = np.searchsorted(left_edge, left_edge.take(start) - width)
    high = np.searchsorted(right_edge, right_edge.take(end - 1) + width, "right")
    part = shard.part.take(start)
    low = np.maximum(low, shard.part_token.take(part) + 1)
    return low, np.minimum(high, shard.part_token.take(part + 1))

"""Lists of terms as keys and word sets, by the rules that extraction groups variants with."""

from collections.abc import Sequence
from typing import Any, cast

import numpy as np
import polars as pl

from multiword.corpus.parts import Part
from multiword.corpus.shard import Shard, tokenize_parts
from multiword.counting.spans import Spans
from multiword.languages.chinese import close_up
from multiword.languages.tags import FIRST_WORD
from multiword.reading.document import Document

_BATCH = 1 << 16
_COLUMNS = pl.Schema(
    {"key": pl.UInt64(), "tokens": pl.Int64(), "several": pl.Boolean(), "words": pl.List(pl.UInt64)}
)


def describe(phrases: Sequence[str]) -> pl.DataFrame:
    """For each phrase: its place, key, length, word set, and whether it is several words."""
    batches = (_describe(phrases[at : at + _BATCH]) for at in range(0, len(phrases), _BATCH))
    return pl.concat([_COLUMNS.to_frame(), *batches]).with_row_index("entry")


def _describe(phrases: Sequence[str]) -> pl.DataFrame:
    parts = [Part(Document("", close_up(phrase)), 0) for phrase in phrases]
    shard = Shard(**tokenize_parts(parts, ()), number=0, first_document=0)
    start, end = shard.part_token[:-1] + 1, shard.part_token[1:].copy()
    end[-1] -= 1
    spans = Spans(shard, cast(Any, None), np.arange(len(parts)), start, end, {})
    tokens = pl.DataFrame(
        {"part": shard.part, "word": spans.phrases.last, "is_word": shard.tag >= FIRST_WORD}
    )
    sets = tokens.group_by("part", maintain_order=True).agg(
        pl.col("word").filter("is_word").unique()
    )
    columns = [spans.phrases.keys(start, end), end - start, spans.spaced > 0, sets["word"]]
    return pl.DataFrame(dict(zip(_COLUMNS, columns, strict=True)), _COLUMNS)


def distinct_terms(entries: pl.DataFrame) -> pl.DataFrame:
    """The first of each set of variants, without entries that hold no word."""
    return (
        entries.filter(pl.col("words").list.len() > 0)
        .with_columns(pl.col("several").any().over("key"))
        .unique("key", keep="first", maintain_order=True)
    )

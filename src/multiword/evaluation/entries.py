"""Lists of terms as keys and word sets, by the rules that extraction groups variants with."""

from collections.abc import Sequence
from typing import Any, cast

import numpy as np
import polars as pl

from multiword.arrays import Array
from multiword.corpus.shard import Shard
from multiword.counting.phrase_lists import tokenize_phrases
from multiword.counting.spans import Spans
from multiword.languages.tags import FIRST_WORD
from multiword.languages.tokenizer import Tokenizer
from multiword.runtime.forking import refuse_if_forked

_COLUMNS = pl.Schema(
    {"key": pl.UInt64(), "tokens": pl.Int64(), "several": pl.Boolean(), "words": pl.List(pl.UInt64)}
)


def describe(phrases: Sequence[str]) -> pl.DataFrame:
    """For each phrase: its key, length, word set, and whether it is several words."""
    refuse_if_forked()
    batches = (_describe(*batch) for batch in tokenize_phrases(phrases, Tokenizer()))
    return pl.concat([_COLUMNS.to_frame(), *batches])


def _describe(shard: Shard, start: Array, end: Array) -> pl.DataFrame:
    spans = Spans(shard, cast(Any, None), np.arange(len(start)), start, end, {})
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

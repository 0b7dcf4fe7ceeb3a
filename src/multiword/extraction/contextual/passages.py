"""Choosing the sentences to read: few, and holding as many good candidates as possible."""

import numpy as np
import polars as pl

from multiword.arrays import Array, distinct
from multiword.concordance.excerpts import Excerpts
from multiword.counting.spans import Spans
from multiword.counting.survey import Survey
from multiword.extraction.listing import row_of_each
from multiword.languages.tags import Shape

_STRIDE, _BEFORE, _AFTER = 60, 10, 14
"""A long sentence is read in overlapping passages: tokens between their starts, and margins."""
_ASKED, _READ = 4, 8
"""The passages that a candidate may ask for, and the most of its occurrences that are used."""
_OVERHEAD = 10
"""Added to a passage's size when it is valued, since a bare heading shows little of a term."""


def choose_passages(survey: Survey, terms: Array, score: Array, budget: int) -> pl.DataFrame:
    """Occurrences of `terms`, which are best first, in passages of about `budget` pieces in all.

    Each is `text[start:end]`, of the candidate `term`, whose `language` the text is in too.
    """
    shared = row_of_each(survey, terms), score.take(terms) / survey.count.take(terms)
    asked = pl.DataFrame()
    for more in survey.visit_occurrences("Choosing sentences", _ask, *shared):
        asked = _most_valuable(pl.concat([asked, more]))
    # A second passage for the 100th candidate is as urgent as a first for the 900th.
    turn = pl.int_range(pl.len()).over("row")
    chosen = (
        asked.sort((pl.col("row").cast(pl.Int64) + 1) * (2 * turn + 1) ** 2, "row")
        .unique("place", keep="first", maintain_order=True)
        .filter(pl.col("size").cum_sum() <= budget)
    )
    places = chosen["place"].to_numpy()
    quoted = pl.concat(survey.visit_occurrences("Quoting", _quote, *shared, places))
    quoted = quoted.sort("term", "value", "place", "start", descending=[False, True, False, False])
    kept = quoted.filter(pl.int_range(pl.len()).over("term") < _READ)
    return kept.select("term", "language", "text", "start", "end")


def _in_passages(spans: Spans, row: Array, worth: Array) -> pl.DataFrame:
    """The wanted occurrences, each with its passage, the tokens `low:high`."""
    spans = spans.where(row.take(spans.term) >= 0)
    shard, sentence = spans.shard, spans.shard.sentence.take(spans.start)
    first, last = shard.stops.take(sentence) + 1, shard.stops.take(sentence + 1) + 1
    low = first + np.maximum(spans.start - first - _BEFORE, 0) // _STRIDE * _STRIDE
    high = np.minimum(last, low + _BEFORE + _STRIDE + _AFTER)
    passages = Spans(shard, spans.totals, spans.term, low, high, {})
    han = (shard.shape & Shape.HAN.value) > 0
    # An encoder takes each Chinese character as a piece, and most other words whole.
    size = passages.total(np.where(han, shard.word_size.take(shard.word), 1))
    chinese, rows = spans.total(han) > 0, row.take(spans.term)
    found = {
        "term": spans.term,
        "row": rows,
        "chinese": chinese,
        "first": spans.start,
        "last": spans.end,
        "low": low,
        "high": high,
        "place": low + (shard.number << 32),
        "size": size.astype(np.int64),
        "value": np.bincount(low, worth.take(rows)).take(low) / (size + _OVERHEAD),
    }
    return pl.DataFrame(found).filter((chinese == (passages.total(han) > 0)) & (spans.end <= high))


def _ask(spans: Spans, row: Array, worth: Array) -> pl.DataFrame:
    found = _in_passages(spans, row, worth)
    return _most_valuable(found.select("row", "place", "size", "value").unique(["row", "place"]))


def _most_valuable(asked: pl.DataFrame) -> pl.DataFrame:
    asked = asked.sort("row", "value", "place", descending=[False, True, False])
    return asked.filter(pl.int_range(pl.len()).over("row") < _ASKED)


def _quote(spans: Spans, row: Array, worth: Array, places: Array) -> pl.DataFrame:
    found = _in_passages(spans, row, worth)
    found = found.filter(np.isin(found["place"].to_numpy(), places))
    low, high, first, last = (found[name].to_numpy() for name in ("low", "high", "first", "last"))
    excerpts = Excerpts(spans.shard)
    _, each, passage = distinct(low)

    def text(start: Array, end: Array) -> pl.Series:
        return pl.Series(excerpts.runs(start, end), dtype=pl.String)

    end = text(low, last).str.len_chars().cast(pl.Int64)
    return found.select(
        "term",
        "place",
        "value",
        language=pl.when("chinese").then(pl.lit("zh")).otherwise(pl.lit("en")),
        text=text(low[each], high[each]).str.strip_chars_end().gather(passage),
        start=end - text(first, last).str.len_chars(),
        end=end,
    )

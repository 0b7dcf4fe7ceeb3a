"""What the page shows of each term. Every function gives an item for each term, in order."""

from typing import Any

import numpy as np
import polars as pl

from multiword.arrays import Array, distinct
from multiword.concordance.lines import concordance
from multiword.corpus.building import build_corpus
from multiword.corpus.documents import DocumentTable
from multiword.corpus.stored import ShardedCorpus
from multiword.counting.document_counts import DocumentCounts
from multiword.counting.matching import Matcher, count_by_document
from multiword.counting.spans import Spans
from multiword.extraction.listing import row_of_each
from multiword.extraction.pipeline import Ranking
from multiword.languages.tags import FIRST_WORD
from multiword.languages.tokenizer import Tokenizer
from multiword.reading.document import Document
from multiword.runtime.workers import Workers
from multiword.script import language_of

CONTEXT_WIDTH = 60
STRETCHES = 60
"""The corpus is cut into this many stretches of equally many words."""
TOP_DOCUMENTS = 5


def numbered_matcher(ranking: Ranking) -> Matcher:
    """Finds the listed terms by the extraction's own keys, and names each by its row."""
    return ranking.matcher(tuple(map(str, range(len(ranking.terms)))))


def by_term(table: pl.DataFrame, terms: int, *columns: str) -> list[list[tuple[Any, ...]]]:
    """Each term's rows, from a table that is ordered by the row numbers in its `term`."""
    rows = table.select(columns).rows()
    starts = np.searchsorted(table["term"].cast(pl.Int64).to_numpy(), np.arange(terms + 1)).tolist()
    return [rows[starts[at] : starts[at + 1]] for at in range(terms)]


def quotations(
    corpus: ShardedCorpus, matcher: Matcher, counts: DocumentCounts, examples: int
) -> tuple[dict[str, Any], list[str]]:
    """Concordance lines and the documents that use a term most; then the names that they cite."""
    lines = concordance(corpus, matcher, CONTEXT_WIDTH, examples)
    most = (
        pl.DataFrame({"term": counts.owners(), "number": counts.documents, "count": counts.counts})
        .sort("term", -pl.col("count"), "number")
        .filter(pl.int_range(pl.len()).over("term") < TOP_DOCUMENTS)
    )
    names = pl.Series(DocumentTable(corpus).names, dtype=pl.String)
    most = most.with_columns(document=names.gather(most["number"]))
    sources = pl.concat([lines["document"], most["document"]]).unique(maintain_order=True)
    cited = pl.col("document").cast(pl.Enum(sources)).to_physical()
    size = len(counts)
    columns = {
        "lines": by_term(lines.with_columns(cited), size, "left", "match", "right", "document"),
        "most": by_term(most.with_columns(cited), size, "document", "count"),
    }
    return columns, sources.to_list()


def dispersion(ranking: Ranking) -> list[list[int]]:
    """The term's occurrences in each stretch of the corpus."""
    survey, size = ranking.survey, len(ranking.terms)
    row = row_of_each(survey, ranking.terms)
    words_before = np.cumsum([0, *(shard.words for shard in survey.corpus.shards)])
    totals = np.zeros(size * STRETCHES, np.int64)
    for cells in survey.visit_occurrences("Placing terms", _stretches, row, words_before):
        np.add.at(totals, cells, 1)
    rows: list[list[int]] = totals.reshape(size, STRETCHES).tolist()
    return rows


def _stretches(spans: Spans, row: Array, words_before: Array) -> Array:
    rows = row.take(spans.term)
    listed = np.flatnonzero(rows >= 0)
    words = np.flatnonzero(spans.shard.tag >= FIRST_WORD)
    place = words_before[spans.shard.number] + np.searchsorted(words, spans.start.take(listed))
    return np.asarray(rows.take(listed) * STRETCHES + place * STRETCHES // words_before[-1])


def shorter_terms(terms: list[str], matcher: Matcher, tokenizer: Tokenizer) -> list[Any]:
    """The rows of the listed terms that stand inside each.

    A Chinese term may end within another's word, as 通货膨胀 does in 通货/膨胀率.
    """
    texts = build_corpus((Document("", term) for term in terms), tokenizer, Workers())
    found = count_by_document(texts, matcher)
    inner, outer = found.owners(), found.documents.astype(np.int64)
    spelt = _spelt_inside(terms)
    inner, outer = np.append(inner, spelt["inner"]), np.append(outer, spelt["outer"])
    pairs = distinct((outer << 32 | inner)[inner != outer])[0]
    table = pl.DataFrame({"term": pairs >> 32, "inner": pairs & 0xFFFFFFFF})
    return [[row for (row,) in rows] for rows in by_term(table, len(terms), "inner")]


def _spelt_inside(terms: list[str]) -> pl.DataFrame:
    """The rows of Chinese terms, `inner` and `outer`, where the second's text holds the first's."""
    text = pl.col("text")
    chinese = (
        pl.DataFrame({"inner": range(len(terms)), "text": terms})
        .filter(language_of(text) == "zh")
        # Brackets keep a Latin word whole, so that C语言 is not in BASIC语言.
        .with_columns(text.str.to_lowercase().str.replace_all("[a-z0-9]+", "<$0>"))
    )
    held = text.str.extract_many(chinese["text"].to_list() or ["<>"], overlapping=True)
    return chinese.select(outer="inner", text=held).explode("text").join(chinese, "text")


def reasons(explanations: pl.Series) -> list[list[tuple[Any, ...]]]:
    """The topics and log-odds of an `explanation` column."""
    table = (
        explanations.str.extract_all(r"[^; ][^;]*")
        .to_frame("reason")
        .with_row_index("term")
        .explode("reason")
        .drop_nulls()
        .select("term", pl.col("reason").str.extract_groups(r"^(?<topic>.+) (?<effect>\S+)$"))
        .unnest("reason")
        .cast({"effect": pl.Float64})
    )
    return by_term(table, len(explanations), "topic", "effect")

"""The papers' evaluation: each document against its own gold terms."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from multiword.arrays import Array
from multiword.corpus.documents import DocumentTable
from multiword.corpus.stored import ShardedCorpus
from multiword.counting.matching import Matcher, count_by_document
from multiword.counting.phrase_lists import LONGEST_PHRASE
from multiword.evaluation.comparison import Comparison, f_measure
from multiword.evaluation.entries import describe


def by_document(
    comparison: Comparison, corpus: ShardedCorpus, gold: Sequence[Sequence[str]]
) -> pl.DataFrame:
    """Precision, recall and F for each document that has gold terms.

    A document's extracted terms are the listed terms that occur in it.
    """
    present, wanted = _present(comparison.listed, corpus), _wanted(comparison.gold, gold)
    pairs = _matches(comparison.pairs, present, wanted)

    def count(table: pl.DataFrame, side: str) -> Array:
        documents = table.select("document", side).unique()["document"].to_numpy()
        return np.bincount(documents, minlength=len(gold))

    extracted, expected = count(present, "listed"), count(wanted, "gold")
    precision = count(pairs, "listed") / np.maximum(extracted, 1)
    recall = count(pairs, "gold") / np.maximum(expected, 1)
    return pl.DataFrame(
        {
            "document": pl.Series(DocumentTable(corpus).names, dtype=pl.String),
            "listed": extracted,
            "gold": expected,
            "precision": precision,
            "recall": recall,
            "f": f_measure(precision, recall),
        }
    ).filter(pl.col("gold") > 0)


def _present(listed: pl.DataFrame, corpus: ShardedCorpus) -> pl.DataFrame:
    words = min(int(listed["tokens"].to_numpy().max(initial=0)), LONGEST_PHRASE)
    matcher = Matcher.of_keys(("",) * len(listed), listed["key"].to_numpy(), words)
    counts = count_by_document(corpus, matcher)
    return pl.DataFrame({"document": counts.documents, "listed": counts.owners()}).cast(pl.UInt32)


def _wanted(terms: pl.DataFrame, gold: Sequence[Sequence[str]]) -> pl.DataFrame:
    documents = np.repeat(np.arange(len(gold), dtype=np.uint32), [len(own) for own in gold])
    keys = describe([term for own in gold for term in own])["key"]
    rows = terms.select("key").with_row_index("gold")
    return pl.DataFrame({"document": documents, "key": keys}).join(rows, on="key").drop("key")


def _matches(pairs: pl.DataFrame, present: pl.DataFrame, wanted: pl.DataFrame) -> pl.DataFrame:
    """The matching pairs whose two terms belong to the same document."""
    found = wanted.lazy().join(pairs.lazy(), on="gold")
    found = found.join(present.lazy(), on=["document", "listed"], how="semi")
    return found.collect(engine="streaming")

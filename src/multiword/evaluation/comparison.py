"""A ranked list laid beside a gold list, and the figures that follow from it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl

from multiword.arrays import Array
from multiword.errors import InputError, choose
from multiword.evaluation.entries import describe, distinct_terms
from multiword.evaluation.matching import MATCHES


@dataclass(frozen=True, eq=False)
class Comparison:
    listed: pl.DataFrame
    """The ranked terms, each once; see `entries.describe`."""
    gold: pl.DataFrame
    pairs: pl.DataFrame
    """The row numbers, `listed` and `gold`, of the terms that match."""
    single_word_gold: int
    """Gold terms of one word, whether or not they were left out."""

    @property
    def correct(self) -> Array:
        """Whether each listed term matches some gold term."""
        return np.bincount(self.pairs["listed"].to_numpy(), minlength=len(self.listed)) > 0

    @property
    def found_at(self) -> Array:
        """The place of the first listed term that matches each gold term, or the list's length."""
        places = np.full(len(self.gold), len(self.listed))
        np.minimum.at(places, self.pairs["gold"].to_numpy(), self.pairs["listed"].to_numpy())
        return places


def compare(
    ranked: Sequence[str], gold: Sequence[str], match: str = "exact", multiword_only: bool = False
) -> Comparison:
    """With `multiword_only`, single words are left out of both lists."""
    find_pairs = choose("kind of matching", match, MATCHES)
    listed, wanted = distinct_terms(describe(ranked)), distinct_terms(describe(gold))
    single_words = int((~wanted["several"]).sum())
    if multiword_only:
        wanted = wanted.filter("several")
        listed = listed.filter(pl.col("several") | pl.col("key").is_in(wanted["key"].implode()))
    if wanted.is_empty():
        raise InputError(
            "The gold list holds only single words. Leave out `multiword_only`."
            if single_words
            else "The gold list holds no terms. Give a file with one term a line."
        )
    return Comparison(listed, wanted, find_pairs(listed, wanted), single_words)


def f_measure(precision: Array, recall: Array) -> Array:
    total = precision + recall
    return np.asarray(2 * precision * recall / np.where(total > 0, total, 1))


def precision_recall_curve(comparison: Comparison) -> pl.DataFrame:
    """`precision`, `recall` and `f` of the list when it is cut after each `rank`."""
    size = len(comparison.listed)
    rank = np.arange(1, size + 1)
    precision = np.cumsum(comparison.correct) / rank
    found = np.bincount(comparison.found_at, minlength=size + 1)[:size]
    recall = np.cumsum(found) / len(comparison.gold)
    f = f_measure(precision, recall)
    return pl.DataFrame({"rank": rank, "precision": precision, "recall": recall, "f": f})


def average_precision(curve: pl.DataFrame) -> float:
    """The mean over gold terms of the precision where each is found, and 0 where it is not."""
    gained = np.diff(curve["recall"].to_numpy(), prepend=0)
    return float((curve["precision"].to_numpy() * gained).sum())

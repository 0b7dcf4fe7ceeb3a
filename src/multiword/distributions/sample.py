"""Blocks of terms, summarised so that no model ever needs a terms-by-documents array."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import TypeVar

import numpy as np

from multiword.arrays import Floats, Ints
from multiword.counting.document_counts import DocumentCounts
from multiword.counting.runs import Runs
from multiword.distributions.histogram import LONG_DOCUMENT, Histogram
from multiword.distributions.lengths import Lengths
from multiword.errors import InputError

T = TypeVar("T")
Counts = DocumentCounts | Histogram

BLOCK_VALUES = 250_000
MAX_THREADS = 4


@dataclass(frozen=True, eq=False)
class Cells(Runs):
    """For each term, the documents with each count from 0 to its greatest (2 at least)."""

    count: Ints
    documents: Floats


@dataclass(frozen=True, eq=False)
class Exposure(Runs):
    """For each term, rows that turn a sum over documents into a short weighted sum.

    Weighting f(words) by `documents` sums it over the corpus, by `holding` over the documents
    that hold the term, and by `occurrences` over the term's occurrences.
    """

    words: Floats
    documents: Floats
    holding: Floats
    occurrences: Floats


@dataclass(frozen=True, eq=False)
class Sample(Runs):
    """For each term, entries saying that `weight` documents of `words` words hold it `k` times."""

    k: Ints
    words: Floats
    weight: Floats
    lengths: Lengths

    @property
    def total_documents(self) -> int:
        return self.lengths.total_documents

    @cached_property
    def count(self) -> Floats:
        return self.sum(self.weight * self.k)

    @cached_property
    def documents(self) -> Floats:
        return self.sum(self.weight)

    @cached_property
    def repeating(self) -> Floats:
        """The documents that hold the term twice or more."""
        return self.sum(self.weight * (self.k > 1))

    @cached_property
    def cells(self) -> Cells:
        runs = Runs.of_sizes(np.maximum(self.reduce(np.maximum, self.k), 2) + 1)
        cell = self.spread(runs.starts[:-1]) + self.k
        documents = np.bincount(cell, self.weight, runs.starts[-1]).astype(float)
        documents[runs.starts[:-1]] = self.total_documents - self.documents
        return Cells(runs.starts, runs.places(), documents)

    @cached_property
    def exposure(self) -> Exposure:
        """A rare term gets quadrature nodes and a row an entry; a common one, every length.

        The documents without a term are the corpus less those with it. For a common term that
        difference is small, and quadrature's error would swamp it.
        """
        every, nodes = self.lengths, self.lengths.coarse
        common = (4 * self.sizes > len(every.words)) | (nodes is every)
        shared = Runs.of_sizes(np.where(common, len(every.words), len(nodes.words)))
        runs = Runs.of_sizes(shared.sizes + np.where(common, 0, self.sizes))
        words, documents = np.zeros((2, runs.starts[-1]))

        position = shared.places()
        row = shared.spread(runs.starts[:-1]) + position
        source = position + shared.spread(common * len(nodes.words))
        words[row] = np.r_[nodes.words, every.words][source]
        documents[row] = np.r_[nodes.documents, every.documents][source]

        position = self.places() + len(nodes.words)
        pooled = self.spread(common)
        position[pooled] = np.searchsorted(every.words, self.words[pooled])
        row = self.spread(runs.starts[:-1]) + position
        words[row] = self.words
        holding = np.bincount(row, self.weight, len(words)).astype(float)
        occurrences = np.bincount(row, self.weight * self.k, len(words)).astype(float)
        return Exposure(runs.starts, words, documents, holding, occurrences)


def lengths_of(counts: Counts) -> Lengths:
    if isinstance(counts, Histogram):
        total = sum(counts.documents.values())
        return Lengths(np.array([LONG_DOCUMENT], float), np.array([total], float))
    words, documents = np.unique(counts.lengths, return_counts=True)
    return Lengths(words.astype(float), documents.astype(float))


def require_documents(documents: int) -> None:
    if documents < 2:
        raise InputError(
            "A distribution over documents needs two documents or more, and there is "
            f"{'only one' if documents else 'none'}. Give more files, or split "
            "the text into one document a file or record."
        )


def require_corpus(lengths: Lengths) -> None:
    require_documents(lengths.total_documents)
    if not lengths.total_words:
        raise InputError("The documents hold no words. Check that the right files were given.")


def map_samples(function: Callable[[Sample, slice], T], counts: Counts) -> list[T]:
    """Apply `function` to successive blocks of terms; it also gets the block's place."""
    lengths = lengths_of(counts)
    if isinstance(counts, Histogram):
        k, weight = np.array([p for p in sorted(counts.documents.items()) if all(p)], np.int64).T
        words = np.full(len(k), float(LONG_DOCUMENT))
        sample = Sample(np.array([0, len(k)]), k, words, weight.astype(float), lengths)
        return [function(sample, slice(0, 1))]

    def apply(place: slice) -> T:
        block = counts.slice(place.start, place.stop)
        k, words = block.counts.astype(np.int64), block.lengths[block.documents].astype(float)
        return function(Sample(block.starts, k, words, np.ones(len(k)), lengths), place)

    greatest = counts.reduce(np.maximum, counts.counts)
    values = np.cumsum(counts.sizes + greatest + len(lengths.coarse.words))
    total = values.max(initial=0)
    shares = np.linspace(0, total, total // BLOCK_VALUES + 2)[1:-1]
    edges = sorted({0, *np.searchsorted(values, shares).tolist()})
    places = [slice(*pair) for pair in pairwise([*edges, len(counts)])]
    with ThreadPoolExecutor(min(MAX_THREADS, os.cpu_count() or 1)) as threads:
        return list(threads.map(apply, places))

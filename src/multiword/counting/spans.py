"""What a scorer sees: some terms, each as a run of tokens in one shard."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from multiword.arrays import Array, Columns, ranges, take_rows
from multiword.corpus.shard import Shard
from multiword.counting.keys import KeyTable, Phrases
from multiword.counting.vocabulary import Vocabulary
from multiword.languages.tags import Gap, Shape


@dataclass(frozen=True, eq=False)
class Totals:
    """The figures of the whole corpus that every shard may look up."""

    words: int
    documents: int
    vocabulary: Vocabulary
    table: KeyTable
    count: Array
    """Of each key in the table."""


@dataclass(frozen=True, eq=False)
class Spans:
    """Runs of tokens `start:end`, each an occurrence of the term with the number `term`."""

    shard: Shard
    totals: Totals
    term: Array
    start: Array
    end: Array
    columns: Columns
    """What is known of each: `count`, `documents`, and what the method's statistics gave."""

    def __len__(self) -> int:
        return len(self.term)

    def __getitem__(self, name: str) -> Array:
        return self.columns[name]

    def where(self, chosen: Array) -> "Spans":
        rows = np.flatnonzero(chosen)
        term, start, end = self.term.take(rows), self.start.take(rows), self.end.take(rows)
        return Spans(self.shard, self.totals, term, start, end, take_rows(self.columns, rows))

    @cached_property
    def length(self) -> Array:
        return np.asarray(self.end - self.start)

    @cached_property
    def phrases(self) -> Phrases:
        return Phrases(self.shard)

    @cached_property
    def word_numbers(self) -> Array:
        """The place in the corpus's vocabulary of each of the shard's spellings."""
        return self.totals.vocabulary.numbers(self.shard)

    def words_at(self, tokens: Array) -> Array:
        """The place of each token in the corpus's vocabulary."""
        return self.word_numbers.take(self.shard.word.take(tokens))

    def positions(self) -> Iterator[tuple[Array, Array]]:
        """For the first word, the second and so on: the spans that have one, and its token."""
        rows, at = np.arange(len(self)), self.start
        while len(rows):
            yield rows, at
            going = np.flatnonzero(at + 1 < self.end.take(rows))
            rows, at = rows.take(going), at.take(going) + 1

    def word_counts(self) -> Iterator[tuple[Array, Array]]:
        """Like `positions`, with the word's count in the corpus.

        It is at least the term's, which may overlap itself or be cut otherwise elsewhere.
        """
        counts = self.totals.vocabulary.count.take(self.word_numbers)
        for rows, at in self.positions():
            yield rows, np.maximum(counts.take(self.shard.word.take(at)), self["count"].take(rows))

    def terms_of(self, start: Array, end: Array) -> Array:
        """The term that each run of tokens is, or -1."""
        ends = np.cumsum(end - start)
        phrases = Phrases(self.shard, ranges(start, end))
        return self.totals.table.find(phrases.keys(ends - (end - start), ends))

    def counts_of(self, start: Array, end: Array) -> Array:
        """The corpus count of each run that is a word or a candidate, and 0 for the others."""
        counts = self.totals.vocabulary.count.take(self.words_at(start))
        long = np.flatnonzero(end - start > 1)
        terms = self.terms_of(start.take(long), end.take(long))
        counts[long] = np.where(terms < 0, 0, self.totals.count.take(terms))
        return counts

    def total(self, values: Array) -> Array:
        """The sum over each span of an integer or boolean for each token."""
        sums = np.zeros(len(values) + 1, np.int32)
        np.cumsum(values, out=sums[1:])
        return np.asarray(sums.take(self.end) - sums.take(self.start))

    @cached_property
    def spaced(self) -> Array:
        """Whether each is several words: not one hyphenated word, nor two Chinese characters."""
        shard = self.shard
        han = (shard.word_shape & Shape.HAN.value) > 0
        # A word weighs 2, a lone character 1, and the rest of a hyphenated word nothing.
        weight = (np.int8(2) - (han & (shard.word_size == 1))).take(shard.word)
        joined = np.flatnonzero(shard.gap == Gap.HYPHEN.value)
        weight[joined] *= han.take(shard.word.take(joined))
        return np.asarray(self.total(weight) > 2)

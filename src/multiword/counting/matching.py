"""The one matcher: it counts candidates during extraction, and finds given phrases."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from multiword.arrays import Array, changes, distinct, scramble, stable_sort
from multiword.corpus.shard import Shard
from multiword.corpus.stored import ShardedCorpus, StoredShard
from multiword.counting.anchors import FEW_PHRASES, last_words, tokens_near
from multiword.counting.document_counts import DocumentCounts
from multiword.counting.keys import KeyTable, Phrases
from multiword.counting.phrase_lists import LONGEST_PHRASE, tokenize_phrases
from multiword.errors import InputError
from multiword.languages.lexicon import chained
from multiword.languages.tags import Shape
from multiword.languages.tokenizer import Tokenizer


class Matches(NamedTuple):
    """Occurrences as runs of tokens `start:end`."""

    term: Array
    start: Array
    end: Array

    def order(self) -> Array:
        """That which sorts them by term, and then by where they start."""
        return stable_sort(self.term << int(self.start.max(initial=0)).bit_length() | self.start)[1]


def reach(words: int) -> int:
    """How long a run to try for phrases of that many words: a text may cut them finer."""
    return max(words, 6) + 1


def find_unsorted(phrases: Phrases, table: KeyTable, longest: int) -> Matches:
    """Every run of whole words whose key is in the table, nested and overlapping ones too.

    They come roughly in the order of the text.
    """
    length_bits, found_keys, found_runs = longest.bit_length(), [], []
    for first, length, keys in phrases.keys_by_block(longest):
        start, free = np.flatnonzero(table.might_hold(keys)), phrases.free[first:]
        start = start.compress(free.take(start) & free[length:].take(start))
        found_keys.append(keys.take(start))
        found_runs.append(start + first << length_bits | length)
    term = table.find(np.concatenate(found_keys))
    runs = np.concatenate(found_runs).compress(term >= 0)
    start = runs >> length_bits
    return Matches(term.compress(term >= 0), start, start + (runs & (1 << length_bits) - 1))


def find_keys(phrases: Phrases, table: KeyTable, longest: int) -> Matches:
    """The same, by term and then in the order of the text."""
    found = find_unsorted(phrases, table, longest)
    order = found.order()
    return Matches(*(column.take(order) for column in found))


@dataclass(frozen=True, eq=False)
class Matcher:
    """Finds a list of phrases. Variants of each other in the list are one term, the first."""

    terms: tuple[str, ...]
    places: Array
    """For each phrase given, its place in `terms`."""
    table: KeyTable
    """The terms' keys."""
    numbers: Array
    """For each key of the table, its place in `terms`."""
    longest: int
    exact: bool
    endings: KeyTable | None = None
    """For a short list: the keys of the words that an occurrence can end with."""

    @classmethod
    def of(cls, phrases: Sequence[str], tokenizer: Tokenizer, exact: bool = False) -> "Matcher":
        """With `exact`, a phrase matches only its own written form, in any letter case."""
        keys, lengths = [np.empty(0, np.uint64)], [np.zeros(1, np.int64)]
        for shard, start, end in tokenize_phrases(phrases, tokenizer):
            _check(phrases[sum(map(len, keys)) :], shard, end - start)
            keys.append((_Spelt if exact else Phrases)(shard).keys(start, end))
            lengths.append(end - start)
        ordered, first, inverse = distinct(np.concatenate(keys))
        numbers = np.argsort(np.argsort(first))
        terms = tuple(phrases[at] for at in np.sort(first).tolist())
        longest = reach(int(np.concatenate(lengths).max()))
        few = 0 < len(phrases) <= FEW_PHRASES
        endings = _endings(shard, start, end, exact) if few else None
        table = KeyTable(ordered)
        return cls(terms, numbers.take(inverse), table, numbers, longest, exact, endings)

    @classmethod
    def of_keys(cls, terms: tuple[str, ...], keys: Array, words: int) -> "Matcher":
        """From the distinct keys of extracted terms, which spares reading them again."""
        order = np.argsort(keys)
        return cls(terms, np.arange(len(keys)), KeyTable(keys[order]), order, reach(words), False)

    @property
    def given_keys(self) -> Array:
        """The key of each phrase given."""
        return self.table.keys.take(np.argsort(self.numbers)).take(self.places)

    def find(self, shard: Shard) -> Matches:
        """Each term's occurrences stand together, though terms are not in the list's order."""
        kind, near = _Spelt if self.exact else Phrases, None
        if self.endings:
            near = tokens_near(shard, self.endings.might_hold(kind.word_keys(shard)), self.longest)
        if near is None:
            term, start, end = find_keys(kind(shard), self.table, self.longest)
        elif len(near):
            term, start, end = find_keys(kind(shard, near), self.table, self.longest)
            unbroken = near.take(end - 1) - near.take(start) == end - 1 - start
            term, start, end = term[unbroken], near[start[unbroken]], near[end[unbroken] - 1] + 1
        else:
            term = start = end = near
        return Matches(self.numbers.take(term), start, end)


class _Spelt(Phrases):
    """Keys that keep plurals, hyphens, compounds and Traditional characters apart."""

    def _links(self, block: slice) -> tuple[Array, Array, Array]:
        word = self._word[block]
        last = self.word_keys(self._shard).take(word) + ~self.free[:-1][block]
        return last, last, self._shard.word_power.take(word)

    @staticmethod
    def word_keys(shard: Shard) -> Array:
        han = (shard.word_shape & Shape.HAN.value) > 0
        return np.where(
            han, chained(shard.spelling, shard.word_size)[0], scramble(shard.word_exact)
        )


def _endings(shard: Shard, start: Array, end: Array, exact: bool) -> KeyTable:
    own = (_Spelt if exact else Phrases).word_keys(shard).take(shard.word.take(end - 1))
    return KeyTable(np.union1d(own, last_words(shard, start, end, exact)))


def _check(phrases: Sequence[str], shard: Shard, lengths: Array) -> None:
    if (shard.part_words == 0).any():
        raise InputError(f"{phrases[int(shard.part_words.argmin())]!r} holds no word to look for.")
    if (lengths > LONGEST_PHRASE).any():
        raise InputError(
            f"{phrases[int(lengths.argmax())][:60]!r}... is longer than {LONGEST_PHRASE} "
            "words. Give one term at a time, or a list with one term a line."
        )


def count_by_document(corpus: ShardedCorpus, matcher: Matcher) -> DocumentCounts:
    """How often each of the matcher's terms occurs in each document."""
    found = list(corpus.workers.map("Finding terms", _count_in_shard, corpus.shards, matcher))
    lengths = np.zeros(corpus.documents, np.int64)
    for *_, documents, words in found:
        np.add.at(lengths, documents, words)
    term, document, count = (
        np.concatenate([np.empty(0, np.int32), *(columns[i] for columns in found)])
        for i in range(3)
    )
    term, order = stable_sort(term)
    term, document, count = _add_up(term, document.take(order), count.take(order))
    starts = np.searchsorted(term, np.arange(len(matcher.terms) + 1))
    return DocumentCounts(starts, document, count, lengths)


def _count_in_shard(stored: StoredShard, matcher: Matcher) -> tuple[Array, ...]:
    shard = stored.open()
    term, start, _ = matcher.find(shard)
    document = shard.part_document.take(shard.part_token.searchsorted(start, "right") - 1)
    counted = _add_up(term.astype(np.int32), document, np.ones(len(term), np.int32))
    return *counted, shard.part_document, shard.part_words.copy()  # a view would hold the file


def _add_up(term: Array, document: Array, count: Array) -> tuple[Array, Array, Array]:
    starts = np.flatnonzero(changes(term) | changes(document))
    return term.take(starts), document.take(starts), np.add.reduceat(count, starts, dtype=np.int32)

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

_BLOCK = 1 << 17
"""Tokens whose keys stay in the processor's cache from one length to the next."""


class Matches(NamedTuple):
    """Occurrences as runs of tokens `start:end`, by term and then in the order of the text."""

    term: Array
    start: Array
    end: Array


def reach(words: int) -> int:
    """How long a run to try for phrases of that many words: a text may cut them finer."""
    return max(words, 6) + 1


def find_keys(phrases: Phrases, table: KeyTable, longest: int) -> Matches:
    """Every run of whole words whose key is in the table, nested and overlapping ones too."""
    # A match is one integer: its term, its start and its length. Sorting them puts all in order.
    length_bits, start_bits = longest.bit_length(), len(phrases.free).bit_length()
    found_keys, found_runs = [], []
    for first in range(0, max(len(phrases.last), 1), _BLOCK):
        free = phrases.free[first:]
        for length, keys in phrases.keys_by_length(longest, slice(first, first + _BLOCK + longest)):
            start = np.flatnonzero(table.might_hold(keys[:_BLOCK]))
            start = start.compress(free.take(start) & free[length:].take(start))
            found_keys.append(keys.take(start))
            found_runs.append(start + first << length_bits | length)
    term = table.find(np.concatenate(found_keys))
    matches = (term << start_bits + length_bits | np.concatenate(found_runs)).compress(term >= 0)
    matches.sort()
    start = matches >> length_bits & (1 << start_bits) - 1
    end = start + (matches & (1 << length_bits) - 1)
    return Matches(matches >> start_bits + length_bits, start, end)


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

    def __init__(self, shard: Shard, tokens: Array | slice = slice(None)) -> None:
        super().__init__(shard, tokens)
        self.last = self.word_keys(shard).take(shard.word[tokens])
        self.last += ~self.free[:-1]
        self.inner, self.power = self.last, shard.word_power.take(shard.word[tokens])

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

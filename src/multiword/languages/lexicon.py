"""Describing each written word once, however many shards it occurs in."""

from collections.abc import Sequence
from threading import Lock

import numpy as np

from multiword.arrays import BASE, Array, fingerprints, powers, scramble
from multiword.languages.characters import Kind, decode, encode, excerpts, fold, folded, kinds_of
from multiword.languages.chinese.segmenter import Segmenter
from multiword.languages.english import words as english
from multiword.languages.tags import Entry, Shape, Tag, listed
from multiword.script import is_han

WORD = np.dtype(
    [
        ("exact", np.uint64),  # fingerprint of the folded word
        ("lemma", np.uint64),  # the same for its singular
        ("power", np.uint64),  # what a phrase's fingerprint is multiplied by to append it
        ("zipf", np.float32),
        ("tag", np.uint8),
        ("shape", np.uint16),
        ("size", np.uint16),  # characters
    ]
)
_CAPACITY = 1 << 19
_MARKS = listed(
    {
        Tag.STOP: ". ! ? 。",
        Tag.OPEN: "( [ 【 〔",
        Tag.CLOSE: ") ] 】 〕",
        Tag.QUOTE: "\" ' “ ” ‘ 「 」 『 』 《 》",
        Tag.CONJUNCTION: "&",
    }
) | {"\n": int(Tag.STOP)}


class Lexicon:
    """A bounded memo from a spelling's fingerprint to its `WORD` record."""

    def __init__(self, segmenter: Segmenter) -> None:
        self._segmenter = segmenter
        self._lock = Lock()
        self._forget(_CAPACITY)

    def _forget(self, capacity: int) -> None:
        self._words = np.empty(capacity, WORD)
        # Sorted, with the greatest fingerprint last so that every search ends on an entry.
        self._spellings, self._rows = np.array([2**64 - 1], np.uint64), np.zeros(1, np.int32)

    def look_up(self, spellings: Array, codes: Array, starts: Array, ends: Array) -> Array:
        """The records of the words `codes[start:end]`, whose fingerprints must ascend."""
        with self._lock:
            if len(self._rows) + len(spellings) > len(self._words):
                self._forget(max(_CAPACITY, len(spellings) + 1))
            places = np.searchsorted(self._spellings, spellings)
            rows = self._rows.take(places)
            new = np.flatnonzero(self._spellings.take(places) != spellings)
            if len(new):
                rows[new] = added = np.arange(len(new)) + len(self._rows)
                self._words[added] = self._describe(codes, starts[new], ends[new])
                self._spellings = np.insert(self._spellings, places[new], spellings[new])
                self._rows = np.insert(self._rows, places[new], added)
            return self._words.take(rows)

    def _describe(self, codes: Array, starts: Array, ends: Array) -> Array:
        written = decode(fold(encode(excerpts(codes, starts, ends)))).split("\0")[:-1]
        kinds = kinds_of(codes[starts])
        chinese = kinds == Kind.HAN
        mark = (kinds < Kind.HAN) & (ends - starts == 1)
        latin = ~chinese & ~mark
        spelt, words = np.array(written, object), np.empty(len(written), WORD)
        words[chinese] = _records(self._segmenter.describe(spelt[chinese].tolist()))
        words[latin] = _records(list(map(english.describe, spelt[latin])))
        words[mark] = _records(list(map(_describe_mark, spelt[mark])))
        return words


def _describe_mark(mark: str) -> Entry:
    return mark, mark, _MARKS.get(mark, Tag.BREAK), Shape.JOINING if mark == "&" else 0, 0.0


def _records(entries: list[Entry]) -> Array:
    words = np.empty(len(entries), WORD)
    if not entries:
        return words
    exact, lemma, words["tag"], words["shape"], words["zipf"] = zip(*entries, strict=True)
    words["size"] = sizes = np.minimum(np.fromiter(map(len, exact), np.int64), 4000)
    han = (words["shape"] & Shape.HAN.value) > 0
    words["power"] = np.where(han, powers(4001)[sizes], np.uint64(BASE))
    words["exact"], words["lemma"] = word_keys(exact + lemma).reshape(2, -1)
    return words


def as_ordinary(names: Array, written: str) -> Array:
    """The records of names such as Windows, with the keys of the words that they spell."""
    ordinary = _records([english.describe(word.lower()) for word in written.split("\0")[:-1]])
    words = names.copy()
    words["exact"], words["lemma"] = ordinary["exact"], ordinary["lemma"]
    words["shape"] |= ordinary["shape"] & Shape.PLURAL.value
    return words


def word_keys(words: Sequence[str]) -> Array:
    """The fingerprint of each folded word.

    A Chinese word adds its characters to a phrase's fingerprint, so that a phrase is the same
    however it was segmented. Any other word adds one symbol.
    """
    characters = encode("\0".join([*words, ""]))
    ends = np.flatnonzero(characters == 0)
    starts = np.append(0, ends + 1)[:-1]
    prints = fingerprints(characters, starts, ends)
    return np.where(is_han(characters.take(starts)), prints, scramble(prints))


def lemma_of(written: str) -> str:
    """A word in the form from which its `lemma` fingerprint is made."""
    word = folded(written)
    return word if is_han(ord(word[0])) else english.describe(word)[1]

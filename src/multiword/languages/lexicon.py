"""Describing each written word once, however many shards it occurs in."""

from collections.abc import Sequence
from threading import Lock

import numpy as np

from multiword.arrays import BASE, Array, fingerprints, is_among, powers, scramble
from multiword.languages.characters import Kind, decode, encode, excerpts, fold, folded, kinds_of
from multiword.languages.chinese.segmenter import Segmenter
from multiword.languages.english import words as english
from multiword.languages.english.tables import UNJOINED
from multiword.languages.spellings import Memo
from multiword.languages.strings import each, objects
from multiword.languages.tags import Entries, Shape, Tag, listed
from multiword.script import is_han

WORD = np.dtype(
    [
        ("exact", np.uint64),  # fingerprint of the folded word
        ("lemma", np.uint64),  # the same for its singular
        ("power", np.uint64),  # what the fingerprint of the words after it is multiplied by
        ("lemma_power", np.uint64),
        ("zipf", np.float32),
        ("tag", np.uint8),
        ("shape", np.uint16),
        ("size", np.uint16),  # characters
    ]
)
_INVERSE = pow(BASE, -1, 1 << 64)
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
        self._memo, self._words, self._size = Memo(), np.empty(capacity, WORD), 0

    def look_up(self, spellings: Array, codes: Array, starts: Array, ends: Array) -> Array:
        """The records of the words `codes[start:end]`, whose fingerprints must ascend."""

        def learn(new: Array) -> Array:
            rows = np.arange(len(new)) + self._size
            self._words[rows] = self._describe(codes, starts[new], ends[new])
            self._size += len(new)
            return rows

        with self._lock:
            if self._size + len(spellings) > len(self._words):
                self._forget(max(_CAPACITY, len(spellings)))
            return self._words.take(self._memo.look_up(spellings, learn))

    def _describe(self, codes: Array, starts: Array, ends: Array) -> Array:
        written = decode(fold(encode(excerpts(codes, starts, ends)))).split("\0")[:-1]
        kinds = kinds_of(codes[starts])
        chinese = kinds == Kind.HAN
        mark = (kinds < Kind.HAN) & (ends - starts == 1)
        latin = ~chinese & ~mark
        spelt, words = objects(written), np.empty(len(written), WORD)
        describers = self._segmenter.describe, english.describe, _describe_marks
        for chosen, describe in zip((chinese, latin, mark), describers, strict=True):
            if chosen.any():  # so English text loads nothing Chinese
                words[chosen] = _records(describe(spelt[chosen].tolist()))
        return words


def _describe_marks(written: list[str]) -> Entries:
    marks = objects(written)
    tag, shape = each(_MARKS.get, marks, int, Tag.BREAK), (marks == "&") * Shape.JOINING.value
    return Entries(marks, marks, tag, shape, np.zeros(len(marks)))


def _records(entries: Entries) -> Array:
    words = np.empty(len(entries.tag), WORD)
    words["tag"], words["shape"], words["zipf"] = entries.tag, entries.shape, entries.zipf
    words["exact"], words["power"], sizes = _spell(entries.exact.tolist())
    words["size"] = np.minimum(sizes, 4000)
    words["lemma"], words["lemma_power"] = words["exact"], words["power"]
    at = np.flatnonzero(entries.exact != entries.lemma)
    words["lemma"][at], words["lemma_power"][at], _ = _spell(entries.lemma[at].tolist())
    return words


def as_ordinary(names: Array, written: str) -> Array:
    """The records of names such as Windows, with the keys of the words that they spell."""
    ordinary = _records(english.describe(written.lower().split("\0")[:-1]))
    words = names.copy()
    for field in ("exact", "lemma", "power", "lemma_power"):
        words[field] = ordinary[field]
    words["shape"] |= ordinary["shape"] & Shape.PLURAL.value
    return words


def word_keys(words: Sequence[str]) -> Array:
    """The fingerprint of each folded word.

    A word adds its characters to a phrase's fingerprint, so that the phrase is the same however
    it was segmented or spaced: "file system" is "filesystem". A word that joins no other, such
    as "no", "a" or "2", adds one symbol of its own, which keeps "no table" from "notable".
    """
    return _spell(words)[0]


def chained(prints: Array, sizes: Array) -> tuple[Array, Array]:
    """Fingerprints as the links of a key, and their powers: key(ab) = key(a) + power(a) key(b)."""
    power = powers(int(sizes.max(initial=0)) + 1, _INVERSE).take(sizes)
    return prints * power * np.uint64(BASE), power


def _spell(words: Sequence[str]) -> tuple[Array, Array, Array]:
    """Each word's key, power and size."""
    characters, starts, ends = _laid_out(words)
    prints, sizes = fingerprints(characters, starts, ends), ends - starts
    others = np.cumsum(characters - np.uint32(ord("a")) >= 26)  # the NULs among them
    joins = (np.diff(others.take(ends), prepend=0) == 1) & (sizes > 1)
    joins &= ~is_among(prints, _UNJOINED)
    joins |= is_han(characters.take(starts))
    keys, power = chained(prints, np.where(joins, sizes, 1))
    return np.where(joins, keys, scramble(prints)), power, sizes


def _laid_out(words: Sequence[str]) -> tuple[Array, Array, Array]:
    characters = encode("\0".join([*words, ""]))
    ends = np.flatnonzero(characters == 0)
    return characters, np.append(0, ends + 1)[:-1], ends


_UNJOINED = np.sort(fingerprints(*_laid_out(sorted(UNJOINED))))


def exact_form(written: str) -> str:
    """A word in the form from which its `exact` fingerprint is made."""
    return _forms(folded(written))[0]


def lemma_of(written: str) -> str:
    """The same for its `lemma` fingerprint."""
    return _forms(folded(written))[1]


def lemmas_of(written: Sequence[str]) -> list[str]:
    """The same for many words."""
    return [_forms(word)[1] for word in folded("\0".join([*written, ""])).split("\0")[:-1]]


def _forms(word: str) -> tuple[str, str]:
    return (word, word) if is_han(ord(word[0])) else english.forms(word)

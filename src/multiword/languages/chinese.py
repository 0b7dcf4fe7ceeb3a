"""Chinese: segmenting with rjieba, splitting its compounds, and tagging each word once."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import accumulate
from threading import Lock
from typing import Any

import numpy as np

from multiword.arrays import Array
from multiword.languages.characters import decode, encode, fold, kinds_of
from multiword.languages.chinese_words import CLASSES, JIEBA_TAGS
from multiword.languages.english import Entry
from multiword.languages.frequencies import zipf_frequencies
from multiword.languages.tags import FIRST_CONTENT, Gap, Shape, Tag

_SHAPE = int(Shape.HAN | Shape.KNOWN)
_MORPHEME, _BOUND = int(Tag.MORPHEME), int(Tag.BOUND)
_LONGEST_COMPOUND = 16
_loading = Lock()
_BLANK_IN_CHINESE = re.compile(r"(?<=[\u3400-\u9fff]) (?=[\u3400-\u9fff])")


def close_up(phrase: str) -> str:
    """A phrase that a user typed, on one line and without blanks between Chinese words."""
    phrase = " ".join(phrase.split())
    return _BLANK_IN_CHINESE.sub("", phrase) if " " in phrase and not phrase.isascii() else phrase


@cache
def _jieba(dictionary: tuple[str, ...]) -> Any:
    import rjieba

    if not dictionary:
        return rjieba
    jieba = rjieba.Jieba()
    for word in dictionary:
        jieba.add_word(word, None, "n")
    return jieba


class Segmenter:
    """rjieba with the user's words.

    Its hidden Markov model is off. It would guess a new word differently in each context; left
    as single characters, such a word is counted alike everywhere and ranked like any phrase.
    """

    def __init__(self, dictionary: Sequence[str] = ()) -> None:
        codes = encode("\n".join(dictionary))
        kinds_of(codes)
        self._added = frozenset(decode(fold(codes)).split())
        self._dictionary = tuple(sorted(self._added))
        self._joints = lru_cache(1 << 18)(self._find_joints)

    @property
    def jieba(self) -> Any:
        with _loading:
            return _jieba(self._dictionary)

    def cut(self, folded: Array, han: Array) -> tuple[Array, Array]:
        """Where words begin among the `han` characters, and the gap before each."""
        kept = han.copy()
        kept[1:] |= han[:-1]  # one separator after each run
        places = np.flatnonzero(kept)
        codes = np.where(han, folded, np.uint32(ord("\n"))).take(places)
        words = self.jieba.cut(decode(codes), False)
        lengths = np.fromiter(map(len, words), np.int32, len(words))
        starts = np.cumsum(lengths) - lengths

        long = np.flatnonzero((lengths >= 4) & (lengths <= _LONGEST_COMPOUND))
        joints = np.array([self._joints(words[at]) for at in long.tolist()], np.int32)
        inner, gaps = [starts], [np.zeros(len(starts), np.uint8)]
        for offset in range(1, int(joints.max(initial=0)).bit_length()):
            split = np.flatnonzero(joints >> offset & 1)
            inner.append(starts[long[split]] + offset)
            gaps.append((Gap.COMPOUND.value + (joints[split] & 1)).astype(np.uint8))
        return places.take(np.concatenate(inner)), np.concatenate(gaps)

    def _find_joints(self, word: str) -> int:
        """Bit i is set where a part begins at character i; bit 0 marks a set phrase."""
        jieba = self.jieba
        tag = self._tag(word, jieba.tag(word, False)[0][1])
        if tag < FIRST_CONTENT or tag in (Tag.MEASURE, Tag.DATE, Tag.ADVERB):
            return 0
        zipf = zipf_frequencies("zh").get
        splits = []
        for at in range(1, len(word)):
            halves = word[:at], word[at:]
            parts = [p for h in halves for p in ([h] if len(h) < 4 else jieba.cut(h, False))]
            if not all(len(part) == 1 or jieba.has_word(part) for part in parts):
                continue
            singles = sum(len(part) == 1 for part in parts)
            rarest = min(zipf(part, 0.0) for part in parts)
            # The syllables of a foreign name are words only by accident.
            if tag == Tag.PROPER and (singles or rarest < 3.6):
                continue
            if singles <= (word not in self._added):
                splits.append((singles, len(parts), -rarest, parts))
        if not splits:
            return 0
        joints, parts = int(tag == Tag.IDIOM), min(splits)[-1]
        for start, part in zip(accumulate(map(len, parts), initial=0), parts, strict=False):
            inner = self._joints(part) & ~1 if len(part) >= 4 else 0
            joints |= (inner | bool(start)) << start
        return joints

    def describe(self, words: list[str]) -> list[Entry]:
        """What can be said of each Simplified word, out of context."""
        if not words:
            return []
        tags = dict(self.jieba.tag("\n".join(words), False))
        zipf = zipf_frequencies("zh").get
        return [(w, w, self._tag(w, tags.get(w, "n")), _SHAPE, zipf(w, 0.0)) for w in words]

    @staticmethod
    def _tag(word: str, jieba_tag: str) -> int:
        tag = JIEBA_TAGS.get(jieba_tag, _MORPHEME)
        return CLASSES.get(word, _BOUND if tag < FIRST_CONTENT and len(word) == 1 else tag)

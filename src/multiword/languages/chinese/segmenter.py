"""Segmenting with rjieba, splitting its compounds, and tagging each word once."""

import re
from collections.abc import Callable, Sequence
from functools import cache
from threading import Lock
from typing import Any

import numpy as np

from multiword.arrays import Array, distinct, fingerprints
from multiword.languages.characters import decode, excerpts, fold, folded
from multiword.languages.chinese.tables import CLASSES, COUNTERS, JIEBA_TAGS
from multiword.languages.tags import FIRST_CONTENT, Entry, Gap, Shape, Tag
from multiword.languages.wordlists import zipf_frequencies

_SHAPE = int(Shape.HAN | Shape.KNOWN)
_MORPHEME, _PROPER, _IDIOM = int(Tag.MORPHEME), int(Tag.PROPER), int(Tag.IDIOM)  # for speed
_BOUND = int(Tag.BOUND)
_COUNT = re.compile("第?[一二两三四五六七八九十百千万几半这那每各某]+多?.").fullmatch
_UNSPLIT = {Tag.MEASURE, Tag.DATE, Tag.ADVERB}
_COMMON = 3.6
"""The Zipf frequency of a word that is no mere syllable."""
_PAGE = 4096
_LONGEST_WORD = 255
_LONGEST_COMPOUND = 16
_loading = Lock()


@cache
def _jieba(dictionary: tuple[str, ...]) -> Any:
    import rjieba  # loads its dictionary, which English never needs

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
        words = folded("\n".join(dictionary)).split()
        self._added = frozenset(word for word in words if len(word) <= _LONGEST_WORD)
        self._dictionary = tuple(sorted(self._added))
        self._joints: dict[str, int] = {}

    @property
    def jieba(self) -> Any:
        with _loading:
            return _jieba(self._dictionary)

    def cut(self, codes: Array, han: Array) -> tuple[Array, Array]:
        """Where words begin among the `han` characters, and the gap before each."""
        kept = han.copy()
        kept[1:] |= han[:-1]  # a place after each run, which becomes a newline
        places = np.flatnonzero(kept)
        codes = np.maximum(fold(codes.take(places)) * han.take(places), ord("\n"))
        lengths = self._word_lengths(decode(codes))
        starts = np.cumsum(lengths, dtype=np.int32) - lengths

        # Each distinct compound is split once, and its parts begin words too.
        long = np.flatnonzero((lengths >= 4) & (lengths <= _LONGEST_COMPOUND))
        ends = starts[long] + lengths[long]
        _, each, inverse = distinct(fingerprints(codes, starts[long], ends))
        compounds = excerpts(codes, starts[long[each]], ends[each]).split("\0")[:-1]
        joints = self._joints_of(compounds).take(inverse)
        inner, gaps = [starts], [np.zeros(len(starts), np.uint8)]
        for offset in range(1, int(joints.max(initial=0)).bit_length()):
            split = np.flatnonzero(joints >> offset & 1)
            inner.append(starts[long[split]] + offset)
            gaps.append(np.where(joints[split] & 1, Gap.IDIOM, Gap.COMPOUND).astype(np.uint8))
        return places.take(np.concatenate(inner)), np.concatenate(gaps)

    def _word_lengths(self, runs: str) -> Array:
        """A page at a time, so that rjieba's strings come and go inside the processor's cache."""
        cut, lengths, start = self.jieba.cut, bytearray(), 0
        while start < len(runs):
            end = runs.find("\n", start + _PAGE) + 1 or len(runs)
            lengths.extend(map(len, cut(runs[start:end], False)))
            start = end
        return np.frombuffer(lengths, np.uint8)

    def _joints_of(self, words: list[str]) -> Array:
        """For each word, bit i is set where a part begins at character i; bit 0 marks an idiom."""
        known = self._joints  # grows no larger than the dictionary
        if new := [word for word in words if word not in known]:
            has_word, zipf = self.jieba.has_word, zipf_frequencies("zh")
            for word, tag in zip(new, self._tags(new), strict=True):
                known[word] = _joints(word, tag, word in self._added, has_word, zipf)
        return np.fromiter(map(known.__getitem__, words), np.int32, len(words))

    def describe(self, words: list[str]) -> list[Entry]:
        """What can be said of each Simplified word, out of context."""
        if not words:  # English text loads nothing Chinese
            return []
        zipf = zipf_frequencies("zh").get
        tagged = zip(words, self._tags(words), strict=True)
        return [(word, word, tag, _SHAPE, zipf(word, 0.0)) for word, tag in tagged]

    def _tags(self, words: list[str]) -> list[int]:
        found = dict(self.jieba.tag("\n".join(words), False))
        return [CLASSES.get(word) or _tag(word, found.get(word, "n")) for word in words]


def _tag(word: str, jieba_tag: str) -> int:
    tag = JIEBA_TAGS.get(jieba_tag, _MORPHEME)
    if len(word) == 1:
        return _BOUND if tag < FIRST_CONTENT else tag
    if word[-1] in COUNTERS and _COUNT(word):  # 三个, 第一张; but 三维 and 二次 begin terms
        return Tag.DETERMINER
    if word[-1] in "于了到" and tag == Tag.VERB:  # 高于, 成了, 找到: an object must follow
        return Tag.LIGHT_VERB
    return tag


def _joints(
    word: str, tag: int, added: bool, has_word: Callable[[str], bool], zipf: dict[str, float]
) -> int:
    """Split a compound into shorter words: as few as will do, and then the commonest."""
    if tag < FIRST_CONTENT or tag in _UNSPLIT:
        return 0
    # The syllables of a foreign name, or of a user's word, are words only by accident.
    name = tag == _PROPER
    least = _COMMON if name else 0.0
    if len(word) == 4 and not name and has_word(word[:2]) and has_word(word[2:]):  # most compounds
        return int(tag == _IDIOM) | 1 << 2
    # For each length of the word's start: lone characters, parts, rarity and joints.
    best = {0: (0, 0, -9.0, int(tag == _IDIOM))}
    for start in range(len(word)):
        if start in best:
            singles, parts, rarity, joints = best[start]
            for end in range(start + 1, min(start + 3, len(word)) + 1):
                part, single = word[start:end], end == start + 1
                allowed = not (singles or name or added) if single else has_word(part)
                if allowed and (frequency := zipf.get(part, 0.0)) >= least:
                    joined = joints | bool(start) << start
                    split = singles + single, parts + 1, max(rarity, -frequency), joined
                    best[end] = min(split, best.get(end, split))
    return best[len(word)][-1] if len(word) in best else 0

"""Segmenting with rjieba, splitting its compounds, and tagging each word once."""

import re
from collections.abc import Callable, Sequence
from functools import cache, cached_property
from threading import Lock
from typing import Any

import numpy as np

from multiword.arrays import Array, distinct
from multiword.built import built_bytes
from multiword.languages.characters import decode, excerpts, fingerprints_apart, folded
from multiword.languages.chinese.links import table_of
from multiword.languages.chinese.pieces import Pieces
from multiword.languages.chinese.tables import CLASSES, COUNTERS, JIEBA_TAGS
from multiword.languages.strings import each, objects
from multiword.languages.tags import FIRST_CONTENT, Entries, Gap, Shape, Tag
from multiword.languages.wordlists import WordList, zipf_frequencies

_SHAPE = int(Shape.HAN | Shape.KNOWN)
_MORPHEME, _PROPER, _IDIOM = int(Tag.MORPHEME), int(Tag.PROPER), int(Tag.IDIOM)  # for speed
_COUNT = re.compile(f"第?[一二两三四五六七八九十百千万几半这那每各某]+多?[{COUNTERS}]").fullmatch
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

    @cached_property
    def _pieces(self) -> Pieces:
        links = np.frombuffer(built_bytes("links-zh.bin"), np.uint8)
        return Pieces(links | table_of(self._dictionary) if self._dictionary else links, self._cut)

    def cut(self, codes: Array, han: Array) -> tuple[Array, Array]:
        """For each character: whether a word of the `han` ones begins there, and after what gap."""
        return self._pieces.cut(codes, han)

    def _cut(self, codes: Array) -> tuple[Array, Array]:
        """The same for folded runs that each end in a NUL."""
        lengths = self._word_lengths(decode(codes))
        starts = np.cumsum(lengths, dtype=np.int32) - lengths
        begins, gaps = np.zeros(len(codes), bool), np.zeros(len(codes), np.uint8)
        begins[starts] = True

        # Each distinct compound is split once, and its parts begin words too.
        long = np.flatnonzero((lengths >= 4) & (lengths <= _LONGEST_COMPOUND))
        ends = starts[long] + lengths[long]
        _, first, inverse = distinct(fingerprints_apart(codes, starts[long], ends))
        compounds = excerpts(codes, starts[long[first]], ends[first]).split("\0")[:-1]
        joints = self._joints_of(compounds).take(inverse)
        for offset in range(1, int(joints.max(initial=0)).bit_length()):
            split = np.flatnonzero(joints >> offset & 1)
            inner = starts[long[split]] + offset
            begins[inner], gaps[inner] = True, np.where(joints[split] & 1, Gap.IDIOM, Gap.COMPOUND)
        return begins, gaps

    def _word_lengths(self, runs: str) -> Array:
        """A page at a time, so that rjieba's strings come and go inside the processor's cache."""
        cut, lengths, start = self.jieba.cut, bytearray(), 0
        while start < len(runs):
            end = runs.find("\0", start + _PAGE) + 1 or len(runs)
            lengths.extend(map(len, cut(runs[start:end], False)))
            start = end
        return np.frombuffer(lengths, np.uint8)

    def _joints_of(self, words: list[str]) -> Array:
        """For each word, bit i is set where a part begins at character i; bit 0 marks an idiom."""
        known = self._joints  # grows no larger than the dictionary
        if new := [word for word in words if word not in known]:
            has_word, zipf = self.jieba.has_word, zipf_frequencies("zh")
            for word, tag in zip(new, self._tags(new).tolist(), strict=True):
                known[word] = _joints(word, tag, word in self._added, has_word, zipf)
        return np.fromiter(map(known.__getitem__, words), np.int32, len(words))

    def describe(self, written: list[str]) -> Entries:
        """What can be said of each Simplified word, out of context."""
        words = objects(written)
        zipf = zipf_frequencies("zh").of(written)
        return Entries(words, words, self._tags(written), np.full(len(words), _SHAPE), zipf)

    def _tags(self, written: list[str]) -> Array:
        words, found = objects(written), dict(self.jieba.tag("\n".join(written), False))
        tags = each(JIEBA_TAGS.get, each(found.get, words, object, "n"), np.uint8, _MORPHEME)
        lone = each(len, words, int) == 1
        tags[lone & (tags < FIRST_CONTENT)] = Tag.BOUND
        verbs = np.flatnonzero(~lone & (tags == Tag.VERB))
        # 高于, 成了, 找到: an object must follow.
        tags[verbs[each(str.endswith, words[verbs], bool, ("于", "了", "到"))]] = Tag.LIGHT_VERB
        tags[each(_COUNT, words)] = Tag.DETERMINER
        listed = each(CLASSES.get, words, np.uint8, 0)
        return np.where(listed > 0, listed, tags)


def _joints(
    word: str, tag: int, added: bool, has_word: Callable[[str], bool], zipf: WordList[float]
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
                if allowed and (frequency := zipf[part]) >= least:
                    joined = joints | bool(start) << start
                    split = singles + single, parts + 1, max(rarity, -frequency), joined
                    best[end] = min(split, best.get(end, split))
    return best[len(word)][-1] if len(word) in best else 0

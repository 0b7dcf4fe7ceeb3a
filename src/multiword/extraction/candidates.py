"""Which runs of words may be terms."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

import numpy as np

from multiword.arrays import Array, ranges
from multiword.corpus.shard import Shard
from multiword.counting.keys import Phrases
from multiword.counting.matching import Matcher
from multiword.languages.tags import FIRST_CONTENT, FIRST_NOUN, FIRST_WORD, Tag


class Roles(NamedTuple):
    """Whether each token may begin a candidate, be any of its words, and end it."""

    first: Array
    inside: Array
    last: Array
    link: Array | None = None
    """Tokens of which a candidate may hold only one."""


Pattern = Callable[[Shard], Roles]


def ending_in_noun(shard: Shard) -> Roles:
    """The papers' candidates: any words of one clause that end in a noun."""
    word = shard.tag >= FIRST_WORD
    return Roles(word, word, shard.tag >= FIRST_NOUN)


def content_words(shard: Shard) -> Roles:
    """Content words of any class, with at most one "of" or possessive between them."""
    content = shard.tag >= FIRST_CONTENT
    link = (shard.tag == Tag.OF.value) | (shard.tag == Tag.POSSESSIVE.value)
    return Roles(content, content | link, content, link)


def noun_phrases(shard: Shard) -> Roles:
    """Such words that begin with a modifier or a noun, and end in a noun."""
    _, inside, _, link = content_words(shard)
    tag = shard.tag
    inside = inside & (tag != Tag.FINITE_VERB.value) & (tag != Tag.VAGUE.value)
    return Roles(tag >= Tag.MORPHEME.value, inside, tag >= FIRST_NOUN, link)


@dataclass(frozen=True, eq=False)
class Candidates:
    """Proposes the runs that fit a pattern and hold none of the user's stop words."""

    pattern: Pattern
    shortest: int
    stop_words: Matcher | None

    def __call__(self, shard: Shard, phrases: Phrases) -> Iterator[Array]:
        first, inside, last, link = self.pattern(shard)
        if self.stop_words:
            _, start, end = self.stop_words.find(shard)
            inside = inside.copy()
            inside[ranges(start, end)] = False
        last = last & phrases.free[1:]
        going = first & inside & phrases.free[:-1]
        links = np.zeros(len(going), np.uint8)
        for length in count(1):
            yield going & last[length - 1 :] & (length >= self.shortest)
            going = going[:-1] & inside[length:]
            if link is not None:
                links = links[:-1] + link[length:]
                going &= links < 2

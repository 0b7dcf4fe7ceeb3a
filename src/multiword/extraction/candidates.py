"""Which runs of words may be terms."""

from collections.abc import Callable, Iterator
from itertools import count
from typing import NamedTuple

import numpy as np

from multiword.arrays import Array, ranges
from multiword.corpus.shard import Shard
from multiword.counting.keys import Phrases
from multiword.counting.matching import Matcher
from multiword.languages.tags import FIRST_CONTENT, FIRST_NOUN, FIRST_WORD, Gap, Shape, Tag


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
    tag = shard.tag
    content, figure = tag >= FIRST_CONTENT, tag == Tag.DIGIT.value
    link = (tag == Tag.OF.value) | (tag == Tag.POSSESSIVE.value) | joins_names(shard)
    # "3-phase motor" and 3维模型 begin with a figure; "3 motors" and 20世纪 only count.
    counting = np.roll((shard.gap == Gap.SPACE.value) | (tag == Tag.DATE.value), -1)
    counting |= np.roll((tag == Tag.UNIT.value) & (shard.gap == Gap.NONE.value), -1)
    counting &= figure
    numbering = figure & np.roll((shard.shape & Shape.HAN.value) > 0, 1)  # 图7
    last = content & ~numbering & (tag != Tag.PREFIX.value)
    return Roles(content & ~counting, content | link, last, link)


def joins_names(shard: Shard) -> Array:
    """Whether each token is the "and" of a name such as Food and Drug Administration."""
    joins = np.zeros(len(shard.tag), bool)
    at = np.flatnonzero(shard.tag == Tag.CONJUNCTION.value)
    named = shard.shape.take(at - 1) & shard.shape.take(at + 1) & Shape.TITLE.value
    joins[at] = (named > 0) & ((shard.shape.take(at) & Shape.JOINING.value) > 0)
    return joins


def noun_phrases(shard: Shard) -> Roles:
    """Such words that begin with a modifier or a noun, and end in a noun."""
    _, inside, _, link = content_words(shard)
    tag = shard.tag
    inside = inside & (tag != Tag.FINITE_VERB.value) & (tag != Tag.VAGUE.value)
    return Roles(tag >= Tag.MORPHEME.value, inside, tag >= FIRST_NOUN, link)


def propose(
    pattern: Pattern, shortest: int, stop_words: Matcher | None, shard: Shard, phrases: Phrases
) -> Iterator[Array]:
    """For each length, the runs that fit a pattern and hold none of the user's stop words."""
    first, inside, last, link = pattern(shard)
    if stop_words:
        _, start, end = stop_words.find(shard)
        inside = inside.copy()
        inside[ranges(start, end)] = False
    last = last & phrases.free[1:]
    going = first & inside & phrases.free[:-1]
    links = np.zeros(len(going), np.uint8)
    for length in count(1):
        yield going & last[length - 1 :] & (length >= shortest)
        going = going[:-1] & inside[length:]
        if link is not None:
            links = links[:-1] + link[length:]
            going &= links < 2

"""Which runs of words may be terms."""

from collections.abc import Callable, Iterator
from itertools import count
from typing import NamedTuple

import numpy as np

from multiword.arrays import Array, distinct, is_any, ranges, scramble, unique
from multiword.corpus.shard import Shard
from multiword.counting.keys import KeyTable, Phrases
from multiword.counting.matching import Matcher
from multiword.languages.lexicon import word_keys
from multiword.languages.tags import FIRST_CONTENT, FIRST_NOUN, FIRST_WORD, Gap, Shape, Tag

_LINKS = Tag.PREPOSITION, Tag.TO, Tag.OF, Tag.CONJUNCTION
_ARTICLES = word_keys(["the", "a", "an"])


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
    """Content words of any class, with at most one "of", possessive or fixed link among them."""
    tag = shard.tag
    content, figure = tag >= FIRST_CONTENT, tag == Tag.DIGIT.value
    link = (tag == Tag.OF.value) | (tag == Tag.POSSESSIVE.value) | joins_names(shard)
    inside = content | link
    start, end = fixed_links(shard)
    link[start] = inside[start] = inside[end - 1] = True
    # "3-phase motor" and 3维模型 begin with a figure; "3 motors" and 20世纪 only count.
    counting = np.roll((shard.gap == Gap.SPACE.value) | (tag == Tag.DATE.value), -1)
    counting |= np.roll((tag == Tag.UNIT.value) & (shard.gap == Gap.NONE.value), -1)
    counting &= figure
    last, at = content & (tag != Tag.PREFIX.value), np.flatnonzero(figure)
    last[at] = (shard.word_shape.take(shard.word.take(at - 1)) & Shape.HAN.value) == 0  # 图7
    return Roles(content & ~counting, inside, last, link)


def joins_names(shard: Shard) -> Array:
    """Whether each token is the "and" of a name such as Food and Drug Administration."""
    joins = np.zeros(len(shard.tag), bool)
    at = np.flatnonzero(shard.tag == Tag.CONJUNCTION.value)
    before, own, after = (shard.word_shape.take(shard.word.take(at + i)) for i in (-1, 0, 1))
    joins[at] = ((before & after & Shape.TITLE.value) > 0) & ((own & Shape.JOINING.value) > 0)
    return joins


def fixed_links(shard: Shard) -> tuple[Array, Array]:
    """The starts and ends of the English function words that a text treats as part of a term.

    In "heart failure with preserved ejection fraction", the text repeats "failure with preserved"
    and hardly has "preserved" otherwise, or it gives the whole an abbreviation.
    """
    tag, lemma = shard.tag, shard.word_lemma
    start = np.flatnonzero(is_any(tag[1:-1], *_LINKS) & (tag[:-2] >= Tag.GERUND.value)) + 1
    # "Reinforcement learning from", but not "is learning from".
    start = start[(tag.take(start - 1) != Tag.GERUND.value) | (tag.take(start - 2) >= FIRST_NOUN)]
    shape = shard.word_shape.take(shard.word.take(start))
    joining = (tag.take(start) != Tag.CONJUNCTION.value) | ((shape & Shape.JOINING.value) > 0)
    start = start[joining & ((shape & Shape.HAN.value) == 0)]
    end = start + 1 + np.isin(lemma.take(shard.word.take(start + 1)), _ARTICLES)
    kept = (tag.take(end) >= Tag.MORPHEME.value) | (tag.take(end) == Tag.VAGUE.value)  # reduced
    kept &= (tag.take(start) != Tag.OF.value) | (end > start + 1)
    start, end = start[kept], end[kept]

    def in_part(tokens: Array) -> Array:
        return np.asarray(lemma.take(shard.word.take(tokens)) + scramble(shard.part.take(tokens)))

    before, after = in_part(start - 1), in_part(end)
    frame = distinct(scramble(scramble(before) + in_part(start)) + after)[2]
    repeats = np.bincount(frame).take(frame)
    fixed = repeats > 1 + (tag.take(start) == Tag.CONJUNCTION.value)  # any pair may recur once
    if fixed.any():
        wanted = after[fixed]
        spellings = KeyTable(unique(lemma.take(shard.word.take(end[fixed])))).might_hold(lemma)
        used = np.sort(in_part(np.flatnonzero(spellings.take(shard.word))))
        uses = np.searchsorted(used, wanted, "right") - np.searchsorted(used, wanted)
        uses -= (repeats * (before == after))[fixed]  # peer to peer
        fixed[fixed] = 3 * repeats[fixed] > 2 * uses
    fixed |= _is_abbreviated(shard, end)
    return start[fixed], end[fixed]


def _is_abbreviated(shard: Shard, start: Array) -> Array:
    """Whether the content words from each token lead up to an acronym that is too long for them."""
    tag = shard.tag
    opens = np.flatnonzero((tag[:-2] == Tag.OPEN.value) & (tag[2:] == Tag.CLOSE.value))
    short = shard.word.take(opens + 1)
    acronym = (shard.word_shape.take(short) & (Shape.UPPER | Shape.PLURAL)) == Shape.UPPER
    sizes = np.where(acronym, shard.word_size.take(short), 0).astype(np.intp)
    # Back from each bracket, over fewer words than the acronym has letters.
    found, going = np.zeros(len(tag), bool), np.flatnonzero(sizes > 1)
    back = 0
    while len(going):
        found[opens.take(going) - back] = True
        back += 1
        content = tag.take(opens.take(going) - back) >= FIRST_CONTENT
        going = going[content & (sizes.take(going) > back + 1)]
    return found.take(start)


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
        yield going & last[length - 1 :] if length >= shortest else np.zeros_like(going)
        going = going[:-1] & inside[length:]
        if link is not None:
            links = links[:-1] + link[length:]
            going &= links < 2

"""What its neighbours say of a lone Chinese character. The first and last token are boundaries."""

import numpy as np

from multiword.arrays import Array, distinct
from multiword.languages.characters import fold, is_one_of
from multiword.languages.chinese.tables import COUNTERS
from multiword.languages.tags import FIRST_CONTENT, FIRST_NOUN, FIRST_WORD, Gap, Shape, Tag, tag_set

_NUMERALS = tag_set(Tag.NUMBER, Tag.DIGIT)
_VERBS = tag_set(Tag.VERB, Tag.NOMINAL_VERB, Tag.LIGHT_VERB, Tag.PREPOSITION, Tag.ADVERB)
_ONLY_GRAMMAR = "的了是和也在与或我你他她它这那"
_LEAST_USES = 2


def retag_chinese(
    tags: Array, shapes: Array, gaps: Array, codes: Array, starts: Array, ends: Array, firsts: Array
) -> None:
    """Mend the tags of lone characters. `firsts` holds each text's first token."""
    lone = ((shapes & Shape.HAN.value) > 0) & (ends - starts == 1)
    at = np.flatnonzero(lone)
    at = at[(gaps.take(at) < Gap.COMPOUND.value) & (gaps.take(at + 1) < Gap.COMPOUND.value)]
    character = fold(codes.take(starts.take(at)))
    tag, before, after = tags.take(at), tags.take(at - 1), tags.take(at + 1)
    # The pieces of a word that the dictionary lacks stand side by side.
    piece_before = lone.take(at - 1) & (before >= FIRST_CONTENT)
    piece_after = lone.take(at + 1) & (after >= FIRST_CONTENT)
    alone = ~piece_before & ~piece_after

    # 如实地记录
    adverbial = alone & ((before < FIRST_NOUN) | (after >= FIRST_CONTENT))
    particle = (character == ord("地")) & (before >= FIRST_WORD) & (adverbial | _VERBS.take(after))
    particle |= is_one_of(character, "来个得") & alone  # 来配置
    particle |= is_one_of(character, "中里时") & alone & (before >= FIRST_CONTENT)  # 文件中设置
    tags[at[particle]] = Tag.PARTICLE

    counters = at[_NUMERALS.take(before)]
    counters = counters[is_one_of(fold(codes.take(starts.take(counters))), COUNTERS)]  # 1项
    tags[counters] = tags[counters - 1] = Tag.NUMBER

    function = (tag < FIRST_CONTENT) & ~alone
    function[function] = ~is_one_of(character[function], _ONLY_GRAMMAR)
    for side, piece in ((-1, piece_before), (1, piece_after)):
        tags[_always_beside(at[function & piece], side, at, character, firsts)] = Tag.BOUND


def _always_beside(tried: Array, side: int, at: Array, character: Array, firsts: Array) -> Array:
    """The `tried` tokens whose neighbour hardly occurs without them in its text: the 等 of 幂等.

    `at` holds all the lone characters, and `character` what each is.
    """
    in_text = np.searchsorted(firsts, at, "right") << 21 | character
    own, other = np.searchsorted(at, tried), np.searchsorted(at, tried + side)
    beside = at.take(other, mode="clip") == tried + side
    tried, neighbour = tried[beside], in_text[other[beside]]
    pair = distinct(neighbour << 21 | character[own[beside]])[2]
    together = np.bincount(pair).take(pair)
    in_text.sort()
    uses = np.searchsorted(in_text, neighbour, "right") - np.searchsorted(in_text, neighbour)
    return np.extract((together >= _LEAST_USES) & (3 * together > 2 * uses), tried)

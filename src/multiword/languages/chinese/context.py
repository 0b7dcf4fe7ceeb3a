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
    particle |= (is_one_of(character, "来得") & alone) | (character == ord("个"))  # 来配置
    particle |= is_one_of(character, "中里时") & alone & (before >= FIRST_CONTENT)  # 文件中设置
    tags[at[particle]] = Tag.PARTICLE

    counters = at[_NUMERALS.take(before)]
    counters = counters[is_one_of(fold(codes.take(starts.take(counters))), COUNTERS)]  # 1项
    tags[counters] = tags[counters - 1] = Tag.NUMBER

    function = (tag < FIRST_CONTENT) & ~alone
    function[function] = ~is_one_of(character[function], _ONLY_GRAMMAR)
    lefts, rights = at[function & piece_before], at[function & piece_after]
    tried, beside = np.append(lefts, rights), np.append(lefts - 1, rights + 1)

    def in_text(tokens: Array) -> Array:
        text = np.searchsorted(firsts, tokens, "right")
        return np.asarray(text << 21 | fold(codes.take(starts.take(tokens))))

    # The 等 of 幂等: the character beside it hardly occurs otherwise in its text.
    neighbour, side = in_text(beside), tried > beside
    pair = distinct((neighbour << 21 | fold(codes[starts[tried]])) << 1 | side)[2]
    together = np.bincount(pair).take(pair)
    again = together >= _LEAST_USES
    asked = np.zeros(0x110000, bool)
    asked[fold(codes.take(starts.take(beside[again])))] = True
    used = np.flatnonzero(lone)
    used = np.sort(in_text(used.compress(asked.take(fold(codes.take(starts.take(used)))))))
    uses = used.searchsorted(neighbour[again], "right") - used.searchsorted(neighbour[again])
    tags[tried[again][3 * together[again] > 2 * uses]] = Tag.BOUND

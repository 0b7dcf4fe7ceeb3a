"""How a text introduces a term: "called X", "X is a", 称为X, X是指, a gloss, a heading."""

from enum import IntFlag, auto
from functools import cache
from itertools import count

import numpy as np

from multiword.arrays import Array, distinct
from multiword.corpus.shard import Shard
from multiword.counting.keys import KeyTable
from multiword.languages.lexicon import word_keys
from multiword.languages.tags import FIRST_CONTENT, FIRST_WORD, Shape, Tag


class Cue(IntFlag):
    """Each holds only for a whole phrase: "called a heat pump" does not introduce "heat"."""

    CALLED = auto()  # known as X, 称为X
    RENAMED = auto()  # , or X; 即X
    COMPLEMENT = auto()  # ... is the X.
    MEANS = auto()  # X refers to, X是指
    IS_A = auto()  # An X is a, X是一种, at the start of a clause
    SUBJECT = auto()  # X and a verb, at the start of a clause
    EXPLAINED = auto()  # X, which; X, a
    BRACKET = auto()  # X (and some words)
    TRANSLATED = auto()  # 卷组（volume group）
    QUOTED = auto()
    HEADING = auto()  # alone on its line, but for a number or an article
    LABEL = auto()  # X: at the start of a sentence


# Wordings, token by token, in small letters and Simplified characters.
_BEFORE = {
    Cue.CALLED: """called | termed | dubbed | named | known as | referred to as | the term | call
        | call this | call it | call them | call these | concept of | notion of | we define
        | 称为 | 称作 | 称做 | 叫做 | 叫作 | 叫 | 称之为 | 称 其 为 | 简称 | 简称 为 | 统称 为
        | 被称作 | 又称 | 也 称 | 亦 称 | 或 称 | 俗称 | 名为 | 所谓 | 所谓 的 | 所 称 | 术语
        | 所 称 之 | 所 称 的 | 以下 称 | 下 称""",
    Cue.RENAMED: ", or | ( or | — or | 即 | 也 就是",
    Cue.COMPLEMENT: "is | are | 是 | 就是",
}
_AFTER = {
    Cue.MEANS: """refers to | refer to | means | is defined | are defined | denotes | describes
        | stands for | shall mean | occurs when | occur when | is when | states that | to describe
        | to refer | 是 指 | 指 的 是 | 系指 | 就是指 | 指 | 定义 为 | 被 定义 | 的 定义 | 表示""",
    Cue.IS_A: """is a | is an | is the | is any | is one | are the | are a | are those | was a
        | was the | 是 一种 | 是 一个 | 是 一类 | 是 一 | 是 由 | 就是""",
    Cue.EXPLAINED: ", which | , a | , an | , the | , or | , in which | , meaning | — | , 即 | , 它",
    Cue.LABEL: ":",
}
_LONGEST_GLOSS = 12
_AT_CLAUSE_START = Cue.IS_A | Cue.SUBJECT
_AT_PHRASE_START = Cue.MEANS | Cue.EXPLAINED | Cue.BRACKET | Cue.TRANSLATED


def _by_tag(*rules: tuple[Cue, Array]) -> Array:
    return np.array(sum(cues.value * holds for cues, holds in rules), np.uint16)


_TAGS = np.arange(len(Tag))
_FOLLOWING = _by_tag(
    (_AT_PHRASE_START, (_TAGS < Tag.MORPHEME) | np.isin(_TAGS, (Tag.VERB, Tag.FINITE_VERB))),
    (_AT_CLAUSE_START, _TAGS <= Tag.BREAK),
    (Cue.LABEL, _TAGS == Tag.STOP),
    (Cue.QUOTED, _TAGS == Tag.QUOTE),
)
"""The cues that a run may have after a token of each class."""
_PRECEDING = _by_tag(
    (Cue.CALLED | Cue.RENAMED, _TAGS < FIRST_CONTENT),
    (Cue.COMPLEMENT, _TAGS <= Tag.OPEN),
    (Cue.SUBJECT, np.isin(_TAGS, (Tag.AUXILIARY, Tag.MODAL, Tag.LIGHT_VERB, Tag.FINITE_VERB))),
    (Cue.QUOTED, _TAGS == Tag.QUOTE),
)
"""The same before it."""


def cues_of(shard: Shard, start: Array, end: Array) -> Array:
    """The `Cue` flags of each run of tokens `start:end`.

    A cue asks something of both sides, so it holds where the two sides' flags agree. The work is
    by the shard's size, whatever the number of runs: call it once for all of them.
    """
    tag = shard.tag
    # `left[i]` is for a run that follows token i, and `right[i]` for one that precedes it.
    left, right = _FOLLOWING.take(tag), _PRECEDING.take(tag)
    _mark_wordings(shard, left, right)
    lines = shard.stops.compress(shard.word.take(shard.stops) == shard.word[0])
    left[lines] |= Cue.HEADING.value
    right[lines] |= Cue.HEADING.value
    _mark_brackets(shard, right)

    # Cues reach across a heading's number, an article and quotation marks.
    numbers = lines[:-1] + 1
    numbers = numbers.compress(np.isin(tag.take(numbers), (Tag.NUMBER, Tag.DIGIT)))
    left[numbers] |= left.take(numbers - 1)
    articles, quotes = (np.flatnonzero(tag == t.value) for t in (Tag.DETERMINER, Tag.QUOTE))
    left[articles] |= left.take(articles - 1) & (~Cue.QUOTED).value
    left[quotes] |= left.take(quotes - 1)
    right[quotes] |= right.take(quotes + 1)
    return np.asarray(left.take(start - 1) & right.take(end))


def _mark_brackets(shard: Shard, right: Array) -> None:
    """A short gloss in brackets is a cue, and hides none that comes after it."""
    tag, shape = shard.tag, shard.shape
    opens, closes = (np.flatnonzero(tag == t.value) for t in (Tag.OPEN, Tag.CLOSE))
    close = np.append(closes, len(tag) + _LONGEST_GLOSS).take(np.searchsorted(closes, opens))
    short = close - opens <= _LONGEST_GLOSS
    opens, close = opens.compress(short), close.compress(short)
    first = tag.take(opens + 1)
    # "(3)" and "(Figure 1)" refer to something, and gloss nothing.
    worded = (first >= FIRST_WORD) & ~np.isin(first, (Tag.NUMBER, Tag.DIGIT, Tag.GENERIC))
    chinese, in_chinese = ((shape.take(opens + at) & Shape.HAN.value) > 0 for at in (-1, 1))
    spelt = shard.word_size.take(shard.word.take(opens + 1)) > 1
    translated = worded & chinese & ~in_chinese & spelt
    gloss = np.where(translated, Cue.TRANSLATED.value, worded * Cue.BRACKET.value)
    right[opens] |= gloss.astype(np.uint16) | right.take(close + 1) & (~Cue.QUOTED).value


@cache
def _wordings() -> tuple[KeyTable, Array, Array]:
    """The wordings as a trie: their words, the node after each node and word, and each node's cues.

    Words count from 1. Node 0 is a dead end, and node 1 the root.
    """
    wordings = [
        (side, cue, wording.split())
        for side, table in enumerate((_BEFORE, _AFTER))
        for cue, listed in table.items()
        for wording in listed.split("|")
    ]
    spelt = [word for *_, words in wordings for word in words]
    keys, _, places = distinct(word_keys(spelt))
    number = dict(zip(spelt, (places + 1).tolist(), strict=True))
    following = np.zeros((len(spelt) + 2, len(keys) + 1), np.intp)
    cues, unused = np.zeros((2, len(following)), np.uint16), count(2)
    for side, cue, words in wordings:
        node = 1
        for word in words:
            step = node, number[word]
            node = following[step] = following[step] or next(unused)
        cues[side, node] |= cue.value
    return KeyTable(keys), following, cues


def _mark_wordings(shard: Shard, left: Array, right: Array) -> None:
    words, following, (before, after) = _wordings()
    likely = np.flatnonzero(words.might_hold(shard.word_exact))
    number = np.zeros(len(shard.word_exact), np.intp)
    number[likely] = words.find(shard.word_exact.take(likely)) + 1
    first = last = np.flatnonzero((following[1].take(number) > 0).take(shard.word))
    node = np.ones(len(first), np.intp)
    while len(first):
        node = following.take(node * following.shape[1] + number.take(shard.word.take(last)))
        going = np.flatnonzero(node)
        first, last, node = first.take(going), last.take(going), node.take(going)
        left[last] |= before.take(node)
        right[first] |= after.take(node)
        last = last + 1

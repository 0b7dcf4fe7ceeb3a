"""One set of word classes for both languages."""

from enum import IntEnum, IntFlag, auto
from typing import NamedTuple

import numpy as np

from multiword.arrays import Array


class Tag(IntEnum):
    """Boundaries, then function words, then content words, then nouns. Indexes store these."""

    STOP = 0  # ends a sentence
    BREAK = auto()  # ends a clause
    OPEN = auto()
    CLOSE = auto()
    QUOTE = auto()

    DETERMINER = auto()
    PREPOSITION = auto()
    TO = auto()
    CONJUNCTION = auto()
    PRONOUN = auto()
    AUXILIARY = auto()
    MODAL = auto()
    PARTICLE = auto()
    LIGHT_VERB = auto()  # said, include, 进行: frames a phrase and is no part of it
    NUMBER = auto()
    OF = auto()
    POSSESSIVE = auto()

    DIGIT = auto()  # a small number, as in "type 2 diabetes"
    MEASURE = auto()
    VAGUE = auto()  # various, recent, 重要: fits any subject
    ADVERB = auto()
    PLACE = auto()
    PREFIX = auto()  # 不, 上, 可: begins some terms and ends none
    IDIOM = auto()
    BOUND = auto()  # a character that may be a function word or part of an unknown word
    MORPHEME = auto()
    VERB = auto()
    FINITE_VERB = auto()
    PARTICIPLE = auto()
    GERUND = auto()
    ADJECTIVE = auto()
    ATTRIBUTE = auto()  # an adjective that classifies: thermal, 线性
    DATE = auto()

    TIME = auto()
    UNIT = auto()
    GENERIC = auto()  # number, way, 方面: a noun that fits any subject
    NOMINAL_VERB = auto()
    SYMBOL = auto()  # IL, 5G, x
    PROPER = auto()
    NOUN = auto()


FIRST_WORD = int(Tag.DETERMINER)
FIRST_CONTENT = int(Tag.DIGIT)
FIRST_NOUN = int(Tag.TIME)


class Gap(IntEnum):
    """What stands between a token and the one before it."""

    NONE = 0
    SPACE = auto()
    HYPHEN = auto()
    COMPOUND = auto()  # nothing, inside a word of the segmenter's dictionary
    IDIOM = auto()  # nothing, inside a set phrase of that dictionary


class Shape(IntFlag):
    """Facts about a written word."""

    HAN = auto()
    LOWER = auto()
    TITLE = auto()
    UPPER = auto()
    PLURAL = auto()
    KNOWN = auto()  # an ordinary word of Chinese or English
    NOUN_OR_VERB = auto()
    SHORTENED = auto()  # a full stop after it need not end the sentence
    JOINING = auto()  # and, &
    FOREIGN = auto()  # a sign of some other language
    NAME = auto()  # by its capitals, which may yet be a heading's: Windows, AIDS, CAN


class Entries(NamedTuple):
    """Columns with a row for each of some words."""

    exact: Array
    """The folded form."""
    lemma: Array
    """Its singular."""
    tag: Array
    shape: Array
    zipf: Array


def tag_set(*tags: Tag) -> Array:
    """A table that says of each tag whether it is one of these: `tag_set(...).take(column)`."""
    return np.isin(np.arange(len(Tag)), tags)


def listed(classes: dict[Tag, str]) -> dict[str, int]:
    """Each word of the space-separated lists, with its class."""
    return {word: int(tag) for tag, words in classes.items() for word in words.split()}

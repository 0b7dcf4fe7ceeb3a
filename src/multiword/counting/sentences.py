"""Telling whole sentences from scraps, headings, contents lines and table rows."""

from enum import IntEnum, auto

import numpy as np

from multiword.arrays import Array, rows_with
from multiword.corpus.shard import Shard
from multiword.languages.characters import encode
from multiword.languages.lexicon import word_keys
from multiword.languages.tags import FIRST_WORD, Shape, Tag

SHORTEST, LONG, LONGEST = 7, 60, 120
"""Tokens in a sentence. Past the last, only a part of it is shown."""
_QUESTION, _LOST_OR_BAR = word_keys(["?"]), word_keys(["\ufffd", "|"])


class Flaw(IntEnum):
    """Why a sentence makes a poor example, from the least reason to the gravest."""

    NONE = 0
    HEAVY = auto()  # long, or full of figures and names
    SCRAP = auto()  # very short, endless, or without its beginning or end
    NO_PROSE = auto()  # a heading, a question, a contents line, a table row, or damaged
    TITLE = auto()  # the same, and mostly in capitals or figures


def sentence_flaws(shard: Shard) -> Array:
    """The `Flaw` of each sentence, numbered as in `Shard.sentence`."""
    first, stop = shard.stops[:-1] + 1, shard.stops[1:]
    length, newline = stop + 1 - first, shard.word[0]
    is_plain = (shard.word_shape & (Shape.LOWER | Shape.HAN).value) > 0
    plain = np.add.reduceat(is_plain.take(shard.word), first, dtype=np.int32)
    ending = shard.word.take(stop)
    # A line with no full stop is a heading or a row, unless it is like an item of a list.
    last = shard.tag.take(stop - 1)
    wordy = (plain >= 20) & (last != Tag.NUMBER.value) & (last != Tag.DIGIT.value)
    goes_on = (ending == newline) & ((last == Tag.BREAK.value) | wordy)

    showy = 2 * plain < length - 1
    scrap = (length < SHORTEST) | (length > LONGEST) | goes_on
    scrap |= (shard.word_shape.take(shard.word.take(first)) & Shape.LOWER.value) > 0
    scrap |= shard.tag.take(first) == Tag.BREAK.value
    no_prose = ((ending == newline) & ~goes_on) | (4 * plain < length - 1)
    no_prose |= shard.word_exact.take(ending) == _QUESTION
    dot = (length == 1) & (ending != newline)
    no_prose[:-2] |= (ending[:-2] != newline) & dot[1:-1] & dot[2:]  # a contents line's leader
    no_prose[np.searchsorted(stop, _odd_tokens(shard))] = True
    flaws = np.select(
        [no_prose & showy, no_prose, scrap, showy | (length > LONG)],
        [Flaw.TITLE, Flaw.NO_PROSE, Flaw.SCRAP, Flaw.HEAVY],
    )
    return np.append(flaws, 0).astype(np.uint8)


def _odd_tokens(shard: Shard) -> Array:
    """The lost characters, and the tokens at a bar or tab between a table's cells."""
    tokens = rows_with(shard.word, np.isin(shard.word_exact, _LOST_OR_BAR))
    if not (shard.columns["utf8_text"] == ord("\t")).any():
        return tokens
    before = np.searchsorted(shard.start, np.flatnonzero(encode(shard.text) == ord("\t"))) - 1
    # A tab that follows no word indents a line, or sets off its number.
    return np.append(tokens, before[shard.tag.take(before) >= FIRST_WORD])

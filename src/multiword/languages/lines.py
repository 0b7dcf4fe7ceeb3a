"""Telling a line that was wrapped from a title, a list item or a record."""

import re

import numpy as np

from multiword.arrays import Array, ranges
from multiword.languages import english
from multiword.languages.characters import (
    DIGIT,
    HAN,
    HYPHEN,
    INVISIBLE,
    LOWER,
    MARK,
    NEWLINE,
    SPACE,
    UPPER,
    decode,
    fold,
    is_one_of,
)

NARROWEST, WIDEST = 36, 260
"""The wrap widths that are believed, in columns; a Chinese character takes two."""
FULL = 0.86
"""A line is full if it and the next word reach this share of the wrap width."""

_LAST_WORD, _FIRST_WORD = re.compile(r"[^\W\d_]*$"), re.compile(r"[^\W\d_]*")


def join_wrapped(codes: Array, kinds: Array, text_starts: Array) -> None:
    """Turn the line ends of wrapped lines in `kinds` into a space or into nothing.

    A newline must precede each text and follow the last.
    """
    newlines = np.flatnonzero(kinds == NEWLINE)
    returns = newlines[:-1][codes[newlines[:-1]] == ord("\r")]
    if len(returns):
        kinds[returns[codes[returns + 1] == ord("\n")]] = INVISIBLE
        newlines = newlines[kinds[newlines] == NEWLINE]
    if len(newlines) <= len(text_starts) + 1:
        return

    ink = kinds > SPACE
    after_blank = np.flatnonzero(ink[1:] & ~ink[:-1]) + 1
    before_blank = np.flatnonzero(ink[:-1] & ~ink[1:])
    first, last = newlines[:-1] + 1, newlines[1:] - 1
    indented, padded = ~ink[first], ~ink[last]
    first[indented] = after_blank[np.searchsorted(after_blank, first[indented])]
    last[padded] = before_blank[np.searchsorted(before_blank, last[padded]) - 1]

    # What wrapped is the next line's first word, or one Chinese character.
    blanks = np.append(before_blank, len(kinds))
    word = np.minimum(blanks[np.searchsorted(blanks, first)], last) - first + 1
    word = np.where(codes[first] >= 0x2E80, 2, np.minimum(word, 20))

    line = np.flatnonzero(_wrapped(codes, kinds, newlines, first, last, word, text_starts))
    end, resume = last[line], first[line + 1]
    kinds[ranges(end + 1, resume)] = INVISIBLE
    hyphenated = (kinds[end] == HYPHEN) & (kinds[end - 1] >= HAN) & (kinds[resume] >= HAN)
    unspaced = (codes[end] >= 0x2E80) | (codes[resume] >= 0x2E80) | (codes[end + 1] == 0xAD)
    kinds[newlines[line + 1][~hyphenated & ~unspaced]] = SPACE
    in_word = hyphenated & (kinds[end - 1] >= UPPER) & (kinds[resume] == LOWER)
    for hyphen, rest in zip(end[in_word].tolist(), resume[in_word].tolist(), strict=True):
        head = _LAST_WORD.findall(decode(codes[max(hyphen - 30, 0) : hyphen]))[0]
        tail = _FIRST_WORD.findall(decode(codes[rest : rest + 30]))[0]
        if english.is_one_word(head, tail):
            kinds[hyphen] = INVISIBLE


def _wrapped(
    codes: Array,
    kinds: Array,
    newlines: Array,
    first: Array,
    last: Array,
    word: Array,
    text_starts: Array,
) -> Array:
    """Whether each line runs on into the next, judged against its own text's wrap width."""
    starts = newlines[:-1] + 1
    text = np.searchsorted(text_starts, starts, "right") - 1
    filled = first <= last
    width = np.where(filled, last + 1 - starts, 0)
    if (wide := codes >= 0x2E80).any():
        width += np.add.reduceat(wide.view(np.uint8), starts, dtype=np.int32)

    def following(values: Array) -> Array:
        return np.append(values[1:], values[-1])

    continued = filled & following(filled) & (text == following(text))
    continued[-1] = False
    lower_next = following(kinds[first] == LOWER)
    indent = first - starts
    continued &= lower_next | (following(indent) <= indent)
    numbered = (kinds[first] == DIGIT) & is_one_of(codes.take(first + 1, mode="clip"), ".)、．")
    numbered &= kinds.take(first + 2, mode="clip") != DIGIT
    continued &= ~following(numbered)
    hyphen = (kinds[last] == HYPHEN) & (kinds[last - 1] >= UPPER)
    split_word: Array = (hyphen | (codes[last + 1] == 0xAD)) & continued & lower_next
    if width.max() < NARROWEST:
        return split_word

    # The ninth decile of the long lines, so that a table or an address does not set it.
    long = width >= NARROWEST
    number = np.bincount(text[long], minlength=len(text_starts))
    ordered = np.append(np.sort(text[long] << 32 | width[long]) & 0xFFFFFFFF, 0)
    wrap = np.where(number, ordered[np.cumsum(number) - 1 - number // 10], WIDEST + 1)[text]
    full = (width + 1 + following(word) >= FULL * wrap) & (width <= 1.3 * wrap) & (wrap <= WIDEST)

    marks = np.flatnonzero(kinds == MARK)
    mark = fold(codes[marks])
    stops = marks[(mark == ord("。")) | (is_one_of(mark, ".!?") & (kinds[marks + 1] < DIGIT))]
    stops_in = np.diff(np.searchsorted(stops, newlines))
    commas_in = np.diff(np.searchsorted(marks[mark == ord(",")], newlines))

    # In wrapped text, most long lines that break off in mid-sentence are full.
    broken = continued & (kinds[last] != MARK)
    full_lines = np.bincount(text, broken & full)[text]
    believed = 2 * full_lines >= np.bincount(text, broken & long)[text]
    believed &= (full_lines > 1) | lower_next | (stops_in + commas_in > 0)
    # There, an English line may also be short, after a dateline was cut or a word changed. It
    # runs on into a small letter, or into a line that lacks the indent of the text's paragraphs.
    indents = np.bincount(text, continued & full & (following(indent) < indent))[text] > 0
    flush_next = (
        indents & (kinds[last] >= DIGIT) & following((indent == 0) & (kinds[first] == UPPER))
    )
    carried = (lower_next & (3 * width >= wrap)) | ((lower_next | flush_next) & following(full))
    carried &= broken & (full_lines > 1)
    joined = continued & (full | carried) & believed

    # Records of equal length look full too, but a paragraph ends a sentence somewhere.
    paragraph = np.cumsum(np.append(False, ~joined[:-1]))
    joined &= np.bincount(paragraph, stops_in)[paragraph] > 0

    wrapped: Array = joined | split_word
    return wrapped

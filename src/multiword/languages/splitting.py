"""Finding where words begin and end, by the kinds of neighbouring characters."""

import re

import numpy as np

from multiword.arrays import Array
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
    fold,
)
from multiword.languages.chinese import Segmenter
from multiword.languages.tags import Gap

_ADDRESS_SIGNS = ("://", "@", "www.")
_ADDRESS_HEAD = re.compile(r"[A-Za-z0-9._+-]*").match
_ADDRESS_TAIL = re.compile(r"[A-Za-z0-9._~:/?#@!$&*+,;=%-]+[A-Za-z0-9/]").match


def keep_addresses_whole(text: str, kinds: Array) -> None:
    """Make each URL and e-mail address one word, which the lexicon takes for a boundary."""
    for sign in _ADDRESS_SIGNS:
        end = 0
        while (at := text.find(sign, end)) >= 0:
            end = at + 1
            if tail := _ADDRESS_TAIL(text, at):
                head = _ADDRESS_HEAD(text[max(at - 64, 0) : at][::-1])
                end = tail.end()
                kinds[at - (head.end() if head else 0) : end] = LOWER


def close_up_segmented(kinds: Array, text_starts: Array) -> None:
    """Where blanks stand between most Chinese words, they only show another tool's cuts."""
    han = kinds == HAN
    blanks = np.flatnonzero(han[:-1] & (kinds[1:] == SPACE)) + 1
    if len(blanks) >= 8:
        text = np.searchsorted(text_starts, blanks, "right") - 1
        number = np.bincount(text, minlength=len(text_starts))
        characters = np.add.reduceat(han.view(np.uint8), text_starts, dtype=np.int32)
        segmented = (number >= 8) & (number > 0.4 * characters)
        kinds[blanks[segmented[text]]] = INVISIBLE


def split(
    codes: Array, kinds: Array, segmenter: Segmenter, given: Array | None
) -> tuple[Array, Array, Array]:
    """Each token's start, end and gap. `given` marks where another tool began Chinese words.

    Spaces and the hyphens inside words are gaps. Every other mark, and each line end or
    stretch of blanks that separates, is a token.
    """
    possessives = _attach_marks(codes, kinds)
    han = kinds == HAN
    _separate_columns(kinds, han)

    hyphens = np.flatnonzero(kinds == HYPHEN)
    hyphens = hyphens[(kinds[hyphens - 1] >= HAN) & (kinds[hyphens + 1] >= HAN)]
    kinds[hyphens] = SPACE
    alphanumeric, inked = kinds >= DIGIT, kinds > SPACE
    begins = inked & ~han
    begins[1:] &= ~(alphanumeric[1:] & alphanumeric[:-1])
    begins[possessives] = True

    gap_at = np.zeros(len(kinds), np.uint8)
    gap_at[1:] = ~inked[:-1]
    gap_at[hyphens + 1] = Gap.HYPHEN
    if han.any():
        cut = han
        if given is not None:
            begins |= given == 1
            cut = han & (given == 0)
        places, gaps = segmenter.cut(codes, cut)
        begins[places] |= cut[places]
        begins[1:] |= han[1:] & ~han[:-1]
        inner = np.flatnonzero(gaps)
        gap_at[places[inner]] = gaps[inner]

    finishes = inked.copy()
    finishes[:-1] &= begins[1:] | ~inked[1:]
    starts = np.flatnonzero(begins)
    return starts, np.flatnonzero(finishes) + 1, gap_at.take(starts)


def _attach_marks(codes: Array, kinds: Array) -> Array:
    """Count the marks of 3.5, U.S., R&D, I/O, C++ and don't as letters. Returns each 's."""
    at = np.flatnonzero(kinds == MARK)
    at = at[kinds.take(at - 1) >= DIGIT]
    mark = fold(codes.take(at))
    before2, before, after, after2 = (kinds.take(at + i, mode="clip") for i in (-2, -1, 1, 2))
    following = fold(codes.take(at + 1))
    digits = (before == DIGIT) & (after == DIGIT)
    dot = mark == ord(".")
    initials = dot & (before >= UPPER) & (before2 < DIGIT) & (after == before) & (after2 < DIGIT)
    inside = initials | (digits & (dot | (codes.take(at) == ord(",")) | (mark == ord("/"))))
    inside |= (mark == ord("_")) & (after >= DIGIT)
    inside |= ((mark == ord("&")) | (mark == ord("/"))) & (before == UPPER) & (after == UPPER)
    inside |= ((mark == ord("+")) | (mark == ord("#"))) & (before != LOWER) & (after < DIGIT)
    apostrophe = (mark == ord("'")) & (after >= UPPER)
    kinds[at[inside | apostrophe]] = LOWER
    kinds[at[inside & (mark == ord("+")) & (following == ord("+"))] + 1] = LOWER
    last_dots = at[initials] + 2
    kinds[last_dots[codes[last_dots] == ord(".")]] = LOWER
    return np.extract(apostrophe & ((following | 32) == ord("s")) & (after2 < DIGIT), at)


def _separate_columns(kinds: Array, han: Array) -> None:
    """Make boundaries of three blanks in a row, and of a blank between Chinese characters."""
    space = kinds == SPACE
    wide = np.flatnonzero((kinds[:-3] > NEWLINE) & space[1:-2] & space[2:-1] & space[3:]) + 1
    kinds[wide] = MARK
    if not han.any():
        return
    between = han[:-2] & space[1:-1]
    between[:-1] &= han[2:-1] | (space[2:-1] & han[3:])
    kinds[np.flatnonzero(between) + 1] = MARK

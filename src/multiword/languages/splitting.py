"""Finding where words begin and end, by the kinds of neighbouring characters."""

import re

import numpy as np

from multiword.arrays import Array, ranges
from multiword.languages.characters import Kind, fold, is_one_of
from multiword.languages.chinese.segmenter import Segmenter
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
                kinds[at - (head.end() if head else 0) : end] = Kind.LOWER


def close_up_segmented(kinds: Array, text_starts: Array) -> None:
    """Where blanks stand between most Chinese words, they only show another tool's cuts."""
    han = kinds == Kind.HAN
    blanks = np.flatnonzero(han[:-1] & (kinds[1:] == Kind.SPACE)) + 1
    if len(blanks) >= 8:
        text = np.searchsorted(text_starts, blanks, "right") - 1
        number = np.bincount(text, minlength=len(text_starts))
        characters = np.add.reduceat(han.view(np.uint8), text_starts, dtype=np.int32)
        segmented = (number >= 8) & (number > 0.4 * characters)
        kinds[blanks[segmented[text]]] = Kind.INVISIBLE


def split(
    codes: Array, kinds: Array, segmenter: Segmenter, given: Array
) -> tuple[Array, Array, Array]:
    """Each token's start, end and gap. `given` holds the starts and ends of words not to segment.

    Spaces and the hyphens inside words are gaps. Every other mark, and each line end or
    stretch of blanks that separates, is a token.
    """
    possessives = _attach_marks(codes, kinds)
    han = kinds == Kind.HAN
    _separate_columns(kinds, han)

    hyphens = np.flatnonzero(kinds == Kind.HYPHEN)
    hyphens = hyphens[(kinds[hyphens - 1] >= Kind.HAN) & (kinds[hyphens + 1] >= Kind.HAN)]
    kinds[hyphens] = Kind.SPACE
    alphanumeric, inked = kinds >= Kind.DIGIT, kinds > Kind.SPACE
    begins = inked & ~han
    begins[1:] &= ~(alphanumeric[1:] & alphanumeric[:-1])
    begins[possessives] = True

    gap_at = np.zeros(len(kinds), np.uint8)
    gap_at[1:] = ~inked[:-1]
    gap_at[hyphens + 1] = Gap.HYPHEN
    if han.any():
        cut = han.copy()
        cut[ranges(given[:, 0], given[:, 1])] = False
        begins[given[:, 0]] |= han[given[:, 0]]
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
    at = np.flatnonzero(kinds == Kind.MARK)
    at = at[kinds.take(at - 1) >= Kind.DIGIT]
    mark = fold(codes.take(at))
    before2, before, after, after2 = (kinds.take(at + i, mode="clip") for i in (-2, -1, 1, 2))
    following = fold(codes.take(at + 1))
    between_singles = (before2 < Kind.DIGIT) & (after2 < Kind.DIGIT)

    initials = (mark == ord(".")) & (before >= Kind.UPPER) & (after == before) & between_singles
    separator = is_one_of(mark, "./") | (codes.take(at) == ord(","))  # but not a Chinese comma
    number = separator & (before == Kind.DIGIT) & (after == Kind.DIGIT)
    identifier = (mark == ord("_")) & (after >= Kind.DIGIT)
    capitals = is_one_of(mark, "&/") & (before == Kind.UPPER) & (after == Kind.UPPER)
    suffix = is_one_of(mark, "+#") & (before != Kind.LOWER) & (after < Kind.DIGIT)
    apostrophe = (mark == ord("'")) & (after >= Kind.UPPER)
    kinds[at[initials | number | identifier | capitals | suffix | apostrophe]] = Kind.LOWER

    second_pluses = at[suffix & (mark == ord("+")) & (following == ord("+"))] + 1
    last_dots = at[initials] + 2
    kinds[second_pluses] = kinds[last_dots[codes[last_dots] == ord(".")]] = Kind.LOWER
    return np.extract(apostrophe & is_one_of(following, "sS") & (after2 < Kind.DIGIT), at)


def _separate_columns(kinds: Array, han: Array) -> None:
    """Make boundaries of three blanks in a row, and of a blank between Chinese characters."""
    space = kinds == Kind.SPACE
    wide = np.flatnonzero((kinds[:-3] > Kind.NEWLINE) & space[1:-2] & space[2:-1] & space[3:]) + 1
    kinds[wide] = Kind.MARK
    if not han.any():
        return
    between = han[:-2] & space[1:-1]
    between[:-1] &= han[2:-1] | (space[2:-1] & han[3:])
    kinds[np.flatnonzero(between) + 1] = Kind.MARK

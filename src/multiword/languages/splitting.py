"""Finding where words begin and end, by the kinds of neighbouring characters."""

import numpy as np

from multiword.arrays import Array, ranges
from multiword.languages.characters import Kind
from multiword.languages.chinese.segmenter import Segmenter
from multiword.languages.marks import attach_marks
from multiword.languages.tags import Gap


def split(
    codes: Array, kinds: Array, segmenter: Segmenter, given: Array
) -> tuple[Array, Array, Array]:
    """Each token's start, end and gap. `given` holds the starts and ends of words not to segment.

    Spaces and the hyphens inside words are gaps. Every other mark, and each line end or
    stretch of blanks that separates, is a token.
    """
    possessives, name_dots = attach_marks(codes, kinds)
    han = kinds == Kind.HAN
    _separate_columns(kinds, han)
    kinds[name_dots] = Kind.SPACE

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
        opening, gaps = segmenter.cut(codes, cut)
        begins |= opening
        begins[1:] |= han[1:] & ~han[:-1]
        gap_at |= gaps

    finishes = inked.copy()
    finishes[:-1] &= begins[1:] | ~inked[1:]
    starts = np.flatnonzero(begins)
    return starts, np.flatnonzero(finishes) + 1, gap_at.take(starts)


def _separate_columns(kinds: Array, han: Array) -> None:
    """Make boundaries of three blanks in a row, and of a blank between Chinese characters."""
    space = kinds == Kind.SPACE
    wide = np.flatnonzero((kinds[:-3] > Kind.NEWLINE) & space[1:-2] & space[2:-1] & space[3:]) + 1
    kinds[wide] = Kind.MARK
    if not han.any():
        return
    between = han[:-3] & space[1:-2] & (han[2:-1] | (space[2:-1] & han[3:]))
    kinds[np.flatnonzero(between) + 1] = Kind.MARK

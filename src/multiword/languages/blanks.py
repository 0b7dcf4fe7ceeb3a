"""Blanks that OCR, a PDF or another segmenter left inside words and terms."""

import re
from unicodedata import normalize

import numpy as np

from multiword.arrays import Array
from multiword.languages.characters import LIGATURES, Kind, fold, is_one_of
from multiword.languages.english.tables import CLASSES
from multiword.languages.english.words import is_one_word
from multiword.languages.tags import FIRST_CONTENT
from multiword.languages.wordlists import zipf_frequencies

_LETTERS = re.compile(f"[A-Za-z{LIGATURES}]{{0,30}}").match
_WORD = 3.0
"""The Zipf frequency of a word that is no mere piece of one."""
_MANY = 8


def close_up_english(text: str, codes: Array, kinds: Array) -> None:
    """Rejoin "tur- bine", and the words that fell apart at a ligature: "ﬂ ow", "of ﬁ ce"."""
    at = np.flatnonzero(kinds == Kind.HYPHEN)
    at = at[(kinds[at - 1] >= Kind.UPPER) & (kinds[at + 1] == Kind.SPACE)]
    for hyphen in at[kinds[at + 2] == Kind.LOWER].tolist():
        head, tail = _before(text, hyphen), _after(text, hyphen + 2)
        if _are_pieces(head, tail):
            kinds[hyphen : hyphen + 2] = Kind.INVISIBLE
        elif len(head) > 2 and head[1:].islower() and CLASSES.get(tail, 99) >= FIRST_CONTENT:
            kinds[hyphen] = Kind.INVISIBLE  # "wind- turbine", but not "pre- and post-war"

    # A ligature may have been spelt out already: "fl ow".
    at = np.flatnonzero(codes == ord("f")) + 1
    at = at[is_one_of(codes.take(at), "il")]
    places = at[kinds[at + 1] == Kind.SPACE].tolist()
    if any(ligature in text for ligature in LIGATURES):
        places += np.flatnonzero(codes - np.uint32(ord(LIGATURES[0])) < len(LIGATURES)).tolist()
    for last in places:
        kinds[_blanks_in_word(text, last)] = Kind.INVISIBLE


def _blanks_in_word(text: str, last: int) -> list[int]:
    """Which blanks are inside the word that has a ligature ending at `last`."""
    left, blank_after = _before(text, last + 1), [last + 1] if text[last + 1] == " " else []
    start, right = last + 1 - len(left), _after(text, last + 1 + len(blank_after))
    if len(_plain(left)) <= 3 and left[0] in "f" + LIGATURES and text[start - 1] == " ":
        # "in ﬂow" and "air ﬂow" are two words, but "of ﬁce" and "con ﬁ rm" are one.
        head = _before(text, start - 1)
        whole = _zipf(left + right) >= _WORD and (not blank_after or head in CLASSES)
        if not whole and _are_pieces(head, left + right):
            return [start - 1, *blank_after]
    return blank_after if right.islower() and _are_pieces(left, right) else []


def _before(text: str, end: int) -> str:
    return _after(text[max(end - 30, 0) : end][::-1], 0)[::-1]


def _after(text: str, start: int) -> str:
    return letters[0] if (letters := _LETTERS(text, start)) else ""


def _plain(letters: str) -> str:
    return normalize("NFKC", letters).lower()


def _zipf(letters: str) -> float:
    return zipf_frequencies("en").get(_plain(letters), 0)


def _are_pieces(head: str, tail: str) -> bool:
    known = bool(head and tail and _zipf(head + tail))
    return known and is_one_word(_plain(head), _plain(tail))


def close_up_chinese(codes: Array, kinds: Array, text_starts: Array) -> None:
    """Hide a blank inside a sentence, and all blanks of a text that is full of them.

    Elsewhere, as in a heading or a line of keywords, a blank parts two terms.
    """
    han = kinds == Kind.HAN
    blanks = np.flatnonzero(han[:-1] & (kinds[1:] == Kind.SPACE)) + 1
    if not len(blanks):
        return
    marks = np.flatnonzero((kinds == Kind.MARK) | (kinds == Kind.NEWLINE))
    mark = fold(codes.take(marks))
    ends_clause = is_one_of(mark, "。,;:!?\n\t")
    marks, mark = marks[ends_clause], mark[ends_clause]
    following = np.searchsorted(marks, blanks)
    before, after = mark[following - 1], mark[following]
    listed = (before == ord(":")) & (after != ord(","))
    stray = han[blanks + 1] & (codes[blanks] == ord(" ")) & is_one_of(after, "。,;!?") & ~listed

    text = np.searchsorted(text_starts, blanks, "right") - 1
    number, strays = (np.bincount(some, minlength=len(text_starts)) for some in (text, text[stray]))
    characters = np.add.reduceat(han.view(np.uint8), text_starts, dtype=np.int32)
    full = (number >= _MANY) & ((number > 0.4 * characters) | (strays > 0.1 * characters))
    kinds[blanks[stray | full[text]]] = Kind.INVISIBLE

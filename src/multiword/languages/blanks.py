"""Blanks that OCR, a PDF or another segmenter left inside words and terms."""

import re
from itertools import starmap
from unicodedata import normalize

import numpy as np

from multiword.arrays import Array
from multiword.languages.characters import LIGATURES, Kind, decode, excerpts, fold, is_one_of
from multiword.languages.chinese.segmenter import Segmenter
from multiword.languages.english.tables import CLASSES
from multiword.languages.english.words import is_one_word
from multiword.languages.tags import FIRST_CONTENT, Shape, Tag
from multiword.languages.wordlists import brill_lexicon, zipf_frequencies

_LETTERS = re.compile(f"[A-Za-z{LIGATURES}]{{0,30}}").match
_WORD = 3.0
"""The Zipf frequency of a word that is no mere piece of one."""
_MANY = 8
_SHORTEST_BROKEN = 6


def read_ocr_hyphens(text: str, codes: Array, kinds: Array) -> None:
    """Some OCR writes ¬ for the hyphen at a line's end."""
    if "¬" in text:
        at = np.flatnonzero(codes == ord("¬"))
        kinds[at[(kinds[at - 1] == Kind.LOWER) & (kinds[at + 1] <= Kind.NEWLINE)]] = Kind.HYPHEN


def close_up_english(text: str, codes: Array, kinds: Array) -> None:
    """Rejoin "tur- bine", and the words that fell apart at a ligature: "ﬂ ow", "of ﬁ ce"."""
    at = np.flatnonzero(kinds == Kind.HYPHEN)
    at = at[(kinds[at + 1] == Kind.SPACE) & (kinds.take(at + 2, mode="clip") == Kind.LOWER)]
    for hyphen in at[kinds[at - 1] == Kind.SPACE].tolist():  # "tur - bine", or else a dash
        if _is_broken_word(_before(text, hyphen - 1), _after(text, hyphen + 2)):
            kinds[hyphen - 1 : hyphen + 2] = Kind.INVISIBLE
    for hyphen in at[kinds[at - 1] >= Kind.UPPER].tolist():
        head, tail = _before(text, hyphen), _after(text, hyphen + 2)
        if _are_pieces(head, tail):
            kinds[hyphen : hyphen + 2] = Kind.INVISIBLE
        elif len(head) > 2 and head[1:].islower() and CLASSES.get(tail, 99) >= FIRST_CONTENT:
            kinds[hyphen] = Kind.INVISIBLE  # "wind- turbine", but not "pre- and post-war"

    # A ligature may have been spelt out already: "fl ow".
    at = np.flatnonzero(codes == ord("f")) + 1
    at = at[is_one_of(codes.take(at), "il")]
    places = at[kinds[at + 1] == Kind.SPACE].tolist()
    if not text.isascii():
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
    return zipf_frequencies("en")[_plain(letters)]


def _are_pieces(head: str, tail: str) -> bool:
    known = bool(head and tail and _zipf(head + tail))
    return known and is_one_word(_plain(head), _plain(tail))


def _is_broken_word(head: str, tail: str) -> bool:
    """Whether two pieces spell a word, and one of them is too rare to have been meant."""
    whole = (head + tail).lower()
    if not (head and tail and len(whole) >= _SHORTEST_BROKEN and brill_lexicon()[whole]):
        return False
    pieces = (piece for piece in (head.lower(), tail) if not brill_lexicon()[piece])
    return any(_zipf(piece) < _zipf(whole) for piece in pieces)


def second_pieces(codes: Array, starts: Array, ends: Array, word: Array, words: Array) -> Array:
    """The tokens that a blank has parted from the start of their word: "tur bine", "the rmal"."""
    small = (words["shape"] & Shape.LOWER.value) > 0
    odd = small & ((words["shape"] & Shape.KNOWN.value) == 0)
    odd &= ~np.isin(words["tag"], (Tag.UNIT, Tag.NUMBER, Tag.SYMBOL))
    is_odd = odd.take(word)
    at = np.flatnonzero(is_odd[1:] | is_odd[:-1]) + 1
    at = at[small.take(word.take(at))]
    at = at[(codes.take(starts.take(at) - 1) == ord(" ")) & (starts[at] - ends[at - 1] == 1)]
    pairs = excerpts(codes, starts.take(at - 1), ends.take(at))
    closed = pairs.replace(" ", "").lower().split("\0")[:-1]
    at = at[brill_lexicon().of(closed).astype(bool)]
    pieces = (decode(codes[starts[one - 1] : ends[one]]).split(" ", 1) for one in at.tolist())
    at = at[np.fromiter(starmap(_is_broken_word, pieces), bool, len(at))]
    return np.extract(np.diff(at, prepend=-1) > 1, at)


def close_up_chinese(codes: Array, kinds: Array, text_starts: Array, segmenter: Segmenter) -> None:
    """Hide a blank inside a sentence or a word, and all blanks of a text that is full of them.

    Elsewhere, as in a heading or a line of keywords, a blank parts two terms.
    """
    han = kinds == Kind.HAN
    blanks = np.flatnonzero(han[:-1] & (kinds[1:] == Kind.SPACE)) + 1
    if not len(blanks):
        return
    marks = np.flatnonzero((kinds == Kind.MARK) | (kinds == Kind.NEWLINE))
    mark = fold(codes.take(marks))
    mark[(mark == ord(".")) & han[marks - 1]] = ord("。")  # as scientific journals write it
    ends_clause = is_one_of(mark, "。,;:!?\n\t")
    marks, mark = marks[ends_clause], mark[ends_clause]
    following = np.searchsorted(marks, blanks)
    before, after = mark[following - 1], mark[following]
    listed = (before == ord(":")) & (after != ord(","))
    between = han[blanks + 1] & is_one_of(codes[blanks], " \xa0")
    stray = between & is_one_of(after, "。,;!?") & ~listed

    text = np.searchsorted(text_starts, blanks, "right") - 1
    number, strays = (np.bincount(some, minlength=len(text_starts)) for some in (text, text[stray]))
    characters = np.add.reduceat(han.view(np.uint8), text_starts, dtype=np.int32)
    full = (number >= _MANY) & ((number > 0.4 * characters) | (strays > 0.1 * characters))
    hidden = stray | full[text]
    if (doubtful := between & ~hidden).any():
        hidden[doubtful] = _are_inside_words(blanks[doubtful], codes, han, segmenter)
    kinds[blanks[hidden]] = Kind.INVISIBLE


def _are_inside_words(blanks: Array, codes: Array, han: Array, segmenter: Segmenter) -> Array:
    """Whether the segmenter would not cut there, given the three characters on either side."""
    around = (blanks[:, None] + np.array([-3, -2, -1, 1, 2, 3, 0])).ravel()
    begins, _ = segmenter.cut(codes.take(around, mode="clip"), han.take(around, mode="clip"))
    return ~begins[3::7]

"""Text as a column of code points, and what kind of character each is."""

import unicodedata
from functools import cache

import numpy as np
from opencc import OpenCC

from multiword.arrays import Array, ranges
from multiword.script import is_han


class Kind:
    """Plain integers, because they are compared with whole columns. Word characters come last."""

    UNSEEN, INVISIBLE, SPACE, NEWLINE, MARK, HYPHEN, HAN, DIGIT, UPPER, LOWER = range(10)


_KINDS = np.zeros(0x110000, np.uint8)
_FOLDED = np.zeros(0x110000, np.uint32)
_SAME = {"’": "'", "ʼ": "'", "｡": "。"}


def encode(text: str) -> Array:
    return np.frombuffer(text.encode("utf-32-le", "replace"), np.uint32)


def decode(codes: Array) -> str:
    return str(codes.data, "utf-32-le")


def excerpts(codes: Array, starts: Array, ends: Array) -> str:
    """Each `codes[start:end]` and a NUL."""
    chosen = codes.take(ranges(starts, ends + 1), mode="clip")
    chosen[chosen == 0] = ord(" ")
    chosen[np.cumsum(ends + 1 - starts) - 1] = 0
    return decode(chosen)


def kinds_of(codes: Array) -> Array:
    """The kind of each character. Each is looked up in Unicode once, on first sight."""
    kinds = _KINDS.take(codes)
    if not kinds.all():
        unseen = np.flatnonzero(kinds == Kind.UNSEEN)
        new = codes.take(unseen)
        for code in np.flatnonzero(np.bincount(new)).tolist():
            kind, folded = _describe(chr(code))
            _FOLDED[code] = ord(folded)  # first, for a thread that reads the kind meanwhile
            _KINDS[code] = kind
        kinds[unseen] = _KINDS.take(new)
    return kinds


def fold(codes: Array) -> Array:
    """Half-width, Simplified forms, one for one, of characters that `kinds_of` has seen."""
    return _FOLDED.take(codes)


def folded(text: str) -> str:
    """The same for any text."""
    kinds_of(codes := encode(text))
    return decode(fold(codes))


def is_one_of(codes: Array, characters: str) -> Array:
    return np.asarray((encode(characters)[:, None] == codes).any(axis=0))


def _describe(character: str) -> tuple[int, str]:
    normal = unicodedata.normalize("NFKC", character)
    plain = _SAME.get(character, normal if len(normal) == 1 else character)
    category = unicodedata.category(plain)
    if character in "\n\r\v\f\x85\u2028\u2029":
        return Kind.NEWLINE, "\n"
    if category == "Zs":
        return Kind.SPACE, " "
    if category == "Cf" or "\ufe00" <= plain <= "\ufe0f":
        return Kind.INVISIBLE, plain
    if plain in "-‐‑–":
        return Kind.HYPHEN, "-"
    if is_han(ord(plain)):
        return Kind.HAN, _simplifier().convert(plain)[0]
    if unicodedata.category(character) == "Nd" or character in "²³₀₁₂₃₄₅₆₇₈₉":
        return Kind.DIGIT, plain
    if category[0] in "LM" or category == "Nl":
        return (Kind.UPPER if plain.isupper() else Kind.LOWER), plain
    return Kind.MARK, character if plain.isalnum() else plain  # ① is no 1


@cache
def _simplifier() -> OpenCC:
    return OpenCC("t2s")


kinds_of(np.arange(128, dtype=np.uint32))  # or a whole first shard would be unseen

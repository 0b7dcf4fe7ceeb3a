"""Text as a column of code points, and what kind of character each is."""

import unicodedata
from functools import cache

import numpy as np
from opencc import OpenCC

from multiword.arrays import Array, fingerprints, ranges
from multiword.script import is_han


class Kind:
    """Plain integers, because they are compared with whole columns. Word characters come last."""

    UNSEEN, INVISIBLE, SPACE, NEWLINE, MARK, HYPHEN, HAN, DIGIT, UPPER, LOWER = range(10)


_BLOCK = 1 << 16
_KINDS = np.zeros(0x110000, np.uint8)
_FOLDED = np.zeros(0x110000, np.uint32)
LIGATURES = "ﬀﬁﬂﬃﬄﬅﬆ"
# PDFs put these radicals for the characters that they look like, and NFKC leaves them as they are.
_RADICALS = """⺁厂⺎兀⺒巳⺓幺⺛旡⺜日⺝月⺞歺⺠民⺩王⺫目⺬示⺮竹⺯糹⺰纟⺶羊⺼肉⺽臼⻁虎⻃覀\
⻄西⻅见⻆角⻈讠⻉贝⻊足⻋车⻐钅⻑長⻒镸⻓长⻔门⻗雨⻘青⻙韦⻚页⻛风⻜飞⻝食⻠饣⻡首⻢马⻣骨\
⻤鬼⻥鱼⻦鸟⻧卤⻨麦⻩黄⻪黾⻫斉⻬齐⻭歯⻮齿⻯竜⻰龙⻱龜⻲亀⼾户"""
_SAME = {"’": "'", "ʼ": "'", "′": "'", "｡": "。", "・": "·", "‧": "·"}
_SAME |= dict(zip(_RADICALS[::2], _RADICALS[1::2], strict=True))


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


def fingerprints_apart(codes: Array, starts: Array, ends: Array) -> Array:
    """The fingerprint of each `codes[start:end]`, where these are a small part of the text."""
    lengths = ends - starts
    ends_apart = np.cumsum(lengths)
    return fingerprints(codes.take(ranges(starts, ends)), ends_apart - lengths, ends_apart)


def _look_up(table: Array, codes: Array) -> Array:
    """In blocks, since `take` first copies all the codes as 64-bit numbers."""
    found = np.empty(len(codes), table.dtype)
    for at in range(0, len(codes), _BLOCK):
        table.take(codes[at : at + _BLOCK], out=found[at : at + _BLOCK], mode="clip")
    return found


def kinds_of(codes: Array) -> Array:
    """The kind of each character. Each is looked up in Unicode once, on first sight."""
    kinds = _look_up(_KINDS, codes)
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
    return _look_up(_FOLDED, codes)


def folded(text: str) -> str:
    """The same for any text."""
    kinds_of(codes := encode(text))
    return decode(fold(codes))


def is_one_of(codes: Array, characters: str) -> Array:
    return np.asarray((encode(characters)[:, None] == codes).any(axis=0))


def ordinary(character: str) -> str:
    """The usual character for a full-width form, a radical or the like."""
    normal = unicodedata.normalize("NFKC", character)
    return _SAME.get(character, normal if len(normal) == 1 else character)


def _describe(character: str) -> tuple[int, str]:
    plain = ordinary(character)
    category = unicodedata.category(plain)
    if character in "\n\r\v\f\x85\u2028\u2029":
        return Kind.NEWLINE, "\n"
    if category == "Zs":
        return Kind.SPACE, " "
    if category == "Cf" or "\ufe00" <= plain <= "\ufe0f":
        return Kind.INVISIBLE, plain
    if plain in "-‐‑–":
        return Kind.HYPHEN, "-"
    if character not in "ªº" and unicodedata.decomposition(character).startswith("<super>"):
        return Kind.MARK, character  # until `raised` has seen where it stands
    if is_han(ord(plain)):
        return Kind.HAN, _simplifier().convert(plain)[0]
    if unicodedata.category(character) == "Nd" or character in "₀₁₂₃₄₅₆₇₈₉":
        return Kind.DIGIT, plain
    if category[0] in "LM" or category == "Nl":
        return (Kind.UPPER if plain.isupper() else Kind.LOWER), plain
    return Kind.MARK, character if plain.isalnum() else plain  # ① is no 1


@cache
def _simplifier() -> OpenCC:
    return OpenCC("t2s")


kinds_of(np.arange(128, dtype=np.uint32))  # or a whole first shard would be unseen

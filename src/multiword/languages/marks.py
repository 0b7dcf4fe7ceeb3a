"""Marks that belong to a word, as in 3.5, R&D, Node.js, Na+ and iron(III)."""

import re

import numpy as np

from multiword.arrays import Array
from multiword.languages.characters import Kind, decode, fold, is_one_of
from multiword.script import HAN

_ADDRESS_SIGNS = ("://", "@", "www.")
_ADDRESS_HEAD = re.compile(r"[A-Za-z0-9._+-]*").match
_ADDRESS_TAIL = re.compile(r"[A-Za-z0-9._~:/?#@!$&*+,;=%-]+[A-Za-z0-9/]").match

_LOCANT = r"(?:\d{1,2}[A-Za-z]?|[A-Zα-ωomp]|cis|trans)['′’]{0,2}"
_VALENCE = r"[(（](?:I{1,3}|IV|VI{0,3}|[Ⅰ-Ⅷ])[)）]"
_FORMULA = re.compile(
    rf"(?<=[A-Za-z]){_VALENCE}|(?<=[{HAN}]){_VALENCE}(?=[{HAN}])"  # iron(III), 铁(III)离子
    r"|(?:(?<=[Pp]oly)|(?<=\b[Bb]is)|(?<=[Tt]ris))\([A-Za-z0-9, -]{1,40}\)"  # poly(vinyl chloride)
    r"|(?<=[A-Z])\([A-Z]\)(?=[A-Z]\b)|(?:(?<=[A-Z][a-z])|(?<=ium))\(0\)"  # NAD(P)H, Pd(0)
    r"|(?<=[A-Za-z])\([A-Z][A-Za-z0-9₀-₉]{1,5}\)(?=[0-9₀-₉](?![0-9]))"  # Ca(OH)2
    r"|(?<=[a-z])[(\[][a-z0-9,-]{1,24}[)\]](?=[a-z]{4})"  # benzo[a]pyrene
    r"|\((?:[-+±−]|\d?[RSEZ](?:,\d?[RSEZ])*)\)(?=-[A-Za-z0-9])"  # (S)-ibuprofen
    rf"|(?:(?<=(?<![A-Za-z])[A-Zα-ωomp])|(?<=\d)|(?<=\d[A-Za-z])|(?<=cis)|(?<=trans))"
    rf"['′’]{{0,2}}(?:(?:[,，]{_LOCANT}){{1,8}}|(?<=['′’]))(?=-[A-Za-z({HAN}])"  # N,N'-, 5'-
    r"|(?<=[A-Za-z0-9])[+⁺]/(?=[A-Z][a-z]?[\d²]?[-+⁺⁻])"  # Na+/K+
    r"|(?:(?<=[A-Z]{2}\d)|(?<=[A-Z]{2}\d\d))\+(?=[A-Z])"  # CD4+CD25+
).match
_ANION = re.compile(
    r"(?:(?<=Cl|Br|OH)|(?<=[A-Z]\d)|(?<=\b[FI]))-(?! (?:and|or|to)\b)[\s.,;)]"
).match
_OPENER = re.compile(r"(?:the|this|there|an?|i|it|we|you|s?he|they|my|and|but|if)[ ']").match
"""Of a sentence that was typed straight after a full stop."""


def keep_addresses_whole(text: str, codes: Array, kinds: Array, marks: Array) -> None:
    """Make each URL and e-mail address one word, which the lexicon takes for a boundary."""
    mark = codes.take(marks)
    colons, dots = marks[mark == ord(":")], marks[mark == ord(".")]
    dots = dots[codes.take(dots - 1) == ord("w")]
    signs = colons[codes[colons + 1] == ord("/")], marks[mark == ord("@")], dots - 3
    end = 0
    for at in np.sort(np.concatenate(signs)).tolist():
        if at >= end and text.startswith(_ADDRESS_SIGNS, at) and (tail := _ADDRESS_TAIL(text, at)):
            head = _ADDRESS_HEAD(text[max(at - 64, 0) : at][::-1])
            end = tail.end()
            kinds[at - (head.end() if head else 0) : end] = Kind.LOWER


def keep_formulas_whole(text: str, codes: Array, kinds: Array, marks: Array) -> None:
    """Count the brackets, commas, primes and signs of chemical names as letters."""
    at = marks[is_one_of(codes.take(marks), "(（[,，'′’+⁺") & (kinds.take(marks) != Kind.INVISIBLE)]
    before, after, after2 = (kinds.take(at + i, mode="clip") for i in (-1, 1, 2))
    # Patterns are tried only where they have a chance: not in "a, b", "(see" or 1,000.
    likely = (before >= Kind.DIGIT) & (after > Kind.NEWLINE) & (after2 != Kind.SPACE)
    likely &= (after != Kind.HAN) & ((after != Kind.DIGIT) | (after2 != Kind.DIGIT))
    likely |= is_one_of(codes.take(at), "(（") & (after2 <= Kind.UPPER) & (after != Kind.HAN)
    for start in at[likely].tolist():
        if formula := _FORMULA(text, start):
            kinds[start : formula.end()] = Kind.LOWER
    at = np.flatnonzero(kinds == Kind.HYPHEN)
    for start in at[(kinds[at - 1] >= Kind.DIGIT) & (kinds[at + 1] <= Kind.MARK)].tolist():
        if kinds[start + 1] != Kind.INVISIBLE and _ANION(text, start):
            kinds[start] = Kind.LOWER


def attach_marks(codes: Array, kinds: Array) -> tuple[Array, Array]:
    """Count as letters the marks that their neighbours alone show to be inside a word.

    Returns the places of each 's, and of each dot between the parts of a name in Chinese.
    """
    at = np.flatnonzero(kinds == Kind.MARK)
    mark = fold(codes.take(at))
    dots = at[is_one_of(mark, "·•")]
    before, after = kinds[dots - 1], kinds[dots + 1]
    name_dots = dots[np.minimum(before, after) == Kind.HAN]  # 马丁·路德
    dots = at[(mark == ord(".")) & (kinds.take(at + 1) >= Kind.UPPER)]
    before, after = kinds[dots - 1], kinds[dots + 1]
    ending = (after == Kind.LOWER) & (before <= Kind.NEWLINE)  # .deb
    net = (codes[dots + 1] == ord("N")) & (codes[dots + 2] == ord("E")) & (before < Kind.DIGIT)
    leading = dots[ending | net]

    inner = kinds.take(at - 1) >= Kind.DIGIT
    at, mark = at[inner], mark[inner]
    before2, before, after, after2 = (kinds.take(at + i, mode="clip") for i in (-2, -1, 1, 2))
    following = fold(codes.take(at + 1))
    between_singles = (before2 < Kind.DIGIT) & (after2 < Kind.DIGIT)

    dot = mark == ord(".")
    initials = dot & (before >= Kind.UPPER) & (after == before) & between_singles
    # Node.js, ASP.NET and Ph.D., but not a sentence that follows without a blank, nor E.coli.
    capitals = (before == Kind.UPPER) & (after == Kind.UPPER)
    degree = dot & (after == Kind.UPPER) & (codes.take(at + 2, mode="clip") == ord("."))
    degree &= (before2 == Kind.UPPER) & (before == Kind.LOWER)
    dotted = (after == Kind.LOWER) | (capitals & (after2 == Kind.UPPER))
    dotted &= dot & (before2 >= Kind.UPPER)
    dotted[dotted] = [not _OPENER(decode(codes[one + 1 : one + 8])) for one in at[dotted].tolist()]
    separator = is_one_of(mark, "./") | (codes.take(at) == ord(","))  # but not a Chinese comma
    number = separator & (before == Kind.DIGIT) & (after == Kind.DIGIT)
    identifier = is_one_of(mark, "_·") & (after >= Kind.DIGIT)
    capitals &= is_one_of(mark, "&/")
    suffix = is_one_of(mark, "+−") | ((mark == ord("#")) & (before != Kind.LOWER))
    suffix &= after < Kind.DIGIT
    apostrophe = (mark == ord("'")) & (after >= Kind.UPPER)
    inside = initials | degree | dotted | number | identifier | capitals | suffix | apostrophe
    kinds[at[inside]] = kinds[leading] = Kind.LOWER

    second_pluses = at[suffix & (mark == ord("+")) & (following == ord("+"))] + 1
    last_dots = at[initials | degree] + 2
    kinds[second_pluses] = kinds[last_dots[codes[last_dots] == ord(".")]] = Kind.LOWER
    possessive = apostrophe & is_one_of(following, "sS") & (after2 < Kind.DIGIT)
    return at[possessive], name_dots

"""HTML's tags and entities, and a terminal's colour codes, that were left in plain text."""

import re
from collections.abc import Iterator
from html import unescape
from html.entities import html5

import numpy as np

from multiword.arrays import Array, ranges
from multiword.languages.characters import Kind, encode, is_one_of, kinds_of

OPENERS = "<&\x1b"
_INLINE = "a|abbr|b|big|cite|code|em|emphasis|font|i|kbd|mark|s|small|span|strong|sub|tt|u|var"
# A tag stays on one line, or it could reach into the next text.
_ATTRIBUTE = r""" +[\w:-]++(?:=(?:"[^"<\n]*"|'[^'<\n]*'|[^\s"'<>]+))?"""
_ATTRIBUTES = rf"(?=[^<>=]*=)(?:{_ATTRIBUTE})++"
# A bare tag that nothing closes is spoken of, not used: "the <table> element".
_CLOSED = r"(?=>.{0,1000}?</(?P=name)>)"
_TAG = re.compile(
    r"<(?:(?<=\w{3}<)(?P<citation>sup>\d[\d,– -]{0,20}</sup)"
    rf"|(?P<end>/)?(?!sup>)(?P<name>(?P<inline>(?i:{_INLINE}))|[A-Za-z][A-Za-z0-9]*+)"
    rf"(?(end)|(?:{_ATTRIBUTES} ?/?| ?/|(?<=br)|{_CLOSED})))>"
)
_COLOUR = re.compile(r"\x1b\[[0-9;]{0,20}m")
_ENTITY = re.compile(r"&(?:amp;)?(\w{2,10};|#[0-9]{2,6};|#[xX][0-9A-Fa-f]{2,5};)")


def find_markup(text: str, places: Array) -> Iterator[tuple[int, int, str]]:
    """Of each at these places: its start, its end, and the character that it stands for, if any."""
    for at in places.tolist():
        if text[at] == "<":
            if tag := _TAG.match(text, at):
                yield at, tag.end(), "" if tag["inline"] or tag["citation"] else "\n"
        elif colour := _COLOUR.match(text, at):
            yield at, colour.end(), ""
        elif entity := _ENTITY.match(text, at):
            name = entity[1]
            if len(meant := unescape(f"&{name}") if name[0] == "#" else html5.get(name, "")) == 1:
                yield at, entity.end(), meant


def read_markup(text: str, codes: Array, kinds: Array, marks: Array) -> tuple[Array, Array]:
    """Put what each stands for in its first place, and hide the rest.

    Returns the new codes, and a row for each with its start and its end.
    """
    at = marks.compress(is_one_of(codes.take(marks), OPENERS))
    found = list(find_markup(text, at[kinds[at] == Kind.MARK]))
    places = np.array([place[:2] for place in found], np.int64).reshape(-1, 2)
    if found:
        codes, (start, end) = codes.copy(), places.T
        codes[start] = encode("".join(meant or "\u200b" for *_, meant in found))
        kinds[start] = kinds_of(codes[start])
        kinds[ranges(start + 1, end)] = Kind.INVISIBLE
    return codes, places

"""From the glyphs that a PDF draws back to the characters that were typed."""

import re
import unicodedata

from multiword.reading.decoding import BOUNDARY
from multiword.reading.formats.pdf_glyphs import Glyphs
from multiword.script import HAN_OR_PUNCTUATION

NOTHING = "\u200b"
"""Holds the place of a character that was taken out, so that the others keep their positions."""

_ACCENTS = dict(
    zip(
        "`´ˆ˜¯˘˙¨˚˝ˇ¸˛",
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328",
        strict=True,
    )
)
_ACCENTS |= {mark: mark for mark in _ACCENTS.values()}
_ACCENT = re.compile(f"[{''.join(_ACCENTS)}]")
_UNMAPPED = re.compile("[\x00\x01\x03-\x08\x0e-\x1f\x80-\x9f\ud800-\uf8ff\uffff]")
_LETTER_SPACED = re.compile(r" (?<=(?<!\S)[A-Za-z] )(?:[A-Za-z] {1,3}){3,}[A-Za-z]\b")
_SPACE_BY_HAN = re.compile(f" (?:(?<=[{HAN_OR_PUNCTUATION}] )|(?=[{HAN_OR_PUNCTUATION}]))")
# Fonts share glyphs between radicals and characters, and between ligatures and letters.
_GLYPH_FORMS = re.compile("[\u2e80-\u2fdf\ufb00-\ufb06]")


def page_text(glyphs: Glyphs) -> str:
    """The page's text, mended in ways that move no character."""
    text = _UNMAPPED.sub(BOUNDARY, glyphs.text)
    text = _LETTER_SPACED.sub(lambda found: _closed_up(glyphs, found), text)
    if accents := [found.start() for found in _ACCENT.finditer(text)]:
        characters = list(text)
        for position in accents:
            _put_on_letter(glyphs, characters, position)
        text = "".join(characters)
    return text


def _closed_up(glyphs: Glyphs, letters: re.Match[str]) -> str:
    """PDFium takes the tracking of a heading for spaces."""
    return "".join(
        NOTHING if one == " " and glyphs.is_generated(at) and _is_narrow(glyphs, at) else one
        for at, one in enumerate(letters[0], letters.start())
    )


def _is_narrow(glyphs: Glyphs, space: int) -> bool:
    return 0 < glyphs.box(space + 1)[0] - glyphs.box(space - 1)[1] < glyphs.style(space - 1)[0] / 2


def typed(glyphs: Glyphs, text: str, start: int) -> str:
    """A piece of the page's text, from position `start`, as it was typed."""
    if text[-1] in "\ufffe\x02\xad":
        text = text[:-1] + "-"
    if text.isascii():
        return text
    # PDFium takes the loose setting of Chinese for spaces.
    text = _SPACE_BY_HAN.sub(
        lambda found: "" if glyphs.is_generated(start + found.start()) else " ", text
    )
    text = _GLYPH_FORMS.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
    return text.replace(NOTHING, "")


def _put_on_letter(glyphs: Glyphs, characters: list[str], accent: int) -> None:
    """TeX draws an accent and its letter as two glyphs, one over the other."""
    before, after = (
        next((n for n in side if not characters[n].isspace()), accent)
        for side in (range(accent - 1, -1, -1), range(accent + 1, len(characters)))
    )
    left, right, bottom, top = glyphs.box(accent)
    size = glyphs.style(accent)[0]
    for letter in (after, before):
        box = glyphs.box(letter)
        is_over = (
            box[0] < (left + right) / 2 < box[1] and box[2] - size < top and bottom < box[3] + size
        )
        marked = characters[letter].replace("ı", "i") + _ACCENTS[characters[accent]]
        if is_over and len(composed := unicodedata.normalize("NFC", marked)) == 1:
            first, last = sorted((letter, accent))
            # Moving to the accent and back may have passed for a space or a line end.
            if abs(glyphs.box(after)[0] - glyphs.box(before)[1]) < 0.2 * size:
                first, last = before, after
            for position in range(first, last):
                if characters[position].isspace():
                    characters[position] = NOTHING
            characters[letter], characters[accent] = composed, NOTHING
            return

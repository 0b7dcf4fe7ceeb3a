"""What TMX, XLIFF and PO share: units of text in two languages, with formatting codes inside."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from multiword.errors import InputError
from multiword.reading.decoding import BOUNDARY
from multiword.reading.document import Document, sides
from multiword.reading.file import File
from multiword.reading.formats import markup
from multiword.reading.formats.fragments import as_shown
from multiword.reading.formats.markup import Element, local_name
from multiword.reading.formats.raised import raised
from multiword.script import HAN

_LANGUAGES = {"en": "en", "eng": "en", "english": "en"} | dict.fromkeys(
    ("zh", "zho", "chi", "cmn", "chinese"), "zh"
)
_HAN = re.compile(f"[{HAN}]")
_CITATION, _WORD_END = re.compile(r"[0-9]{1,3}([,–-][0-9]{1,3})*"), re.compile("[a-z]{4}")
_AROUND_TEXT = {"hi", "g", "mrk", "pc"}
_PLACEHOLDERS = {"ph", "x"}


class Unit(NamedTuple):
    label: str | None
    texts: list[tuple[str | None, str]]
    """Each with the code of its language, where the file gives one."""


def documents(file: File, units: Iterable[Unit]) -> Iterator[Document]:
    """A document for the English side of each unit, and one for the Chinese."""
    others: set[str] = set()
    found = False
    for number, (label, texts) in enumerate(units, 1):
        by_language: dict[str, list[str]] = {}
        for code, text in texts:
            text = as_shown(text)
            if not text.strip(f"{BOUNDARY} \n"):
                continue
            language = _language(code) if code else "zh" if _HAN.search(text) else "en"
            if language in ("en", "zh"):
                by_language.setdefault(language, []).append(text)
                found = True
            else:
                others.add(language)
        joined = ((language, "\n\n".join(several)) for language, several in by_language.items())
        yield from sides(f"{file.name}#{label or number}", f"{file.name}#{number}", joined)
    if others and not found:
        raise InputError("It has no Chinese or English segments. Export one of those languages.")
    if others:
        name = f"{file.name}, text in {', '.join(sorted(others))}"
        file.log.skip(name, "Only Chinese and English are read.")


@lru_cache(maxsize=64)
def _language(code: str) -> str:
    language = re.split("[-_ @.]", code.strip().lower())[0]
    return _LANGUAGES.get(language, language)


def segment_text(segment: Element) -> str:
    """Only the original file says what a code does; one that sets off a number raises it."""
    pieces = list(filter(None, _pieces(segment)))
    for at, (before, piece) in enumerate(pairwise(pieces), 1):
        if _CITATION.fullmatch(piece) and _WORD_END.fullmatch(before[-4:]):
            pieces[at] = raised(piece)
    return markup.paragraph(pieces)


def _pieces(segment: Element) -> Iterator[str]:
    yield segment.text or ""
    for child in segment:
        name = local_name(child)
        if name in _PLACEHOLDERS:
            yield BOUNDARY
        # Any other element holds the original file's formatting codes.
        elif name in _AROUND_TEXT and not _is_deleted(child):
            yield from _pieces(child)
        yield child.tail or ""


def _is_deleted(mark: Element) -> bool:
    """A tracked change, as Trados and memoQ write it."""
    return bool(mark.get("mtype") == "x-sdl-deleted" or mark.get("{MQXliff}tctype") == "del")

"""What the readers of marked-up text share."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from html.entities import name2codepoint
from typing import Any

from multiword.reading import decoding
from multiword.reading.file import File, parsing
from multiword.script import HAN_OR_PUNCTUATION

Element = Any
LINE_BREAK = "\0"
"""Stands for a line break that the markup asks for, while other white space is collapsed."""
XML_LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"

_DECLARED = re.compile(
    r"""(<meta|<\?xml|"Content-Type:)[^>]*?(?:charset|encoding)\s*=\s*["']?([\w-]+)""", re.I
)
_WRAPPED_HAN = re.compile(rf"\n(?<=[{HAN_OR_PUNCTUATION}]\n)\s*(?=[{HAN_OR_PUNCTUATION}])")
_ENTITY = re.compile(r"&(\w+);")
_INVISIBLE = re.compile("[\xad\u200b\u2060\ufeff]")


def paragraph(pieces: Iterable[str]) -> str:
    """Join text as a browser shows it: a line end in the source is a space, except in Chinese."""
    text = "".join(pieces)
    if not text.isascii():
        text = _INVISIBLE.sub("", text).replace("\r\n", "\n")
        text = _WRAPPED_HAN.sub("", "\n".join(line.rstrip(" \t") for line in text.split("\n")))
    if LINE_BREAK not in text:
        return " ".join(text.split())
    return "\n".join(" ".join(line.split()) for line in text.split(LINE_BREAK)).strip()


def source_text(file: File) -> str:
    return decoding.whole_text(file, _declared(file))


def _declared(file: File) -> str | None:
    if found := _DECLARED.search(decoding.preview(file)):
        with suppress(LookupError):
            encoding = decoding.widened(found[2])
            # Editors write these by default, whatever they then save the file in.
            is_default = encoding == "cp1252" and found[1].lower() == "<meta"
            if not (is_default or encoding.startswith(("utf", "ascii"))):
                return encoding
    return None


def xml_elements(text: Iterable[str], *names: str) -> Iterator[Element]:
    """Parse pieces of XML, yielding each element of these names as it ends, and then the root.

    No DTD or external entity is ever fetched.
    """
    from lxml import etree

    parser = etree.XMLPullParser(
        events=("end",) if names else (),
        tag=[f"{{*}}{name}" for name in names] or None,
        encoding="utf-8",
        resolve_entities="internal",
        remove_comments=True,
        remove_pis=True,
        huge_tree=True,
    )
    started = False
    with parsing("well-formed XML", etree.LxmlError):
        for piece in text:
            piece = piece if started else piece.lstrip()
            started = started or bool(piece)
            parser.feed(_ENTITY.sub(_html_entity, piece).encode())
            for _, element in parser.read_events():
                yield element
        yield parser.close()


def streamed(file: File, *names: str) -> Iterator[Element]:
    """The elements of these names, from a file of any size. Each is dropped once it is used."""
    for element in xml_elements(decoding.text_lines(file, declared=_declared(file)), *names):
        if local_name(element) in names:
            yield element
            element.clear()
            while element.getprevious() is not None:
                del element.getparent()[0]


def _html_entity(match: re.Match[str]) -> str:
    # Such as &nbsp;, which documents take from a DTD.
    code = name2codepoint.get(match[1], 0)
    return chr(code) if code > 127 else match[0]


def local_name(element: Element) -> str:
    return str(element.tag).rpartition("}")[2]

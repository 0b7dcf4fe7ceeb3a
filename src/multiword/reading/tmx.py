"""Translation memories: a document for each unit, of its Chinese and English segments."""

import re
from collections.abc import Iterator

from multiword.errors import InputError
from multiword.reading import markup
from multiword.reading.decoding import BOUNDARY, text_lines
from multiword.reading.document import Document
from multiword.reading.file import File
from multiword.reading.markup import Element, local_name

_LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"
_WANTED = re.compile(r"(en|eng|zh|zho|chi|cmn)([-_]|$)", re.I)


def read(file: File) -> Iterator[Document]:
    number = found = 0
    for unit in markup.xml_elements(text_lines(file), "{*}tu"):
        if local_name(unit) != "tu":
            continue
        number += 1
        segments = [
            markup.paragraph(_pieces(segment))
            for variant in unit.iterchildren("{*}tuv")
            if _WANTED.match(variant.get(_LANGUAGE) or variant.get("lang") or "en")
            for segment in variant.iterchildren("{*}seg")
        ]
        if segments:
            found += 1
            yield Document(f"{file.name}#{unit.get('tuid') or number}", "\n\n".join(segments))
        while unit.getprevious() is not None:  # so that the tree does not grow
            del unit.getparent()[0]
    if number and not found:
        raise InputError("It has no Chinese or English segments. Export one of those languages.")


def _pieces(segment: Element) -> Iterator[str]:
    yield segment.text or ""
    for child in segment:
        # Elements other than these two hold the original file's formatting codes.
        if local_name(child) == "hi":
            yield from _pieces(child)
        elif local_name(child) == "ph":
            yield BOUNDARY
        yield child.tail or ""

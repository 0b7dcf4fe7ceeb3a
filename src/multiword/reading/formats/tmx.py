"""Translation memories: a document for the English side of each unit, and one for the Chinese."""

import re
from collections.abc import Iterator

from multiword.errors import InputError
from multiword.reading.decoding import BOUNDARY, text_lines
from multiword.reading.document import Document, sides
from multiword.reading.file import File
from multiword.reading.formats import markup
from multiword.reading.formats.markup import Element, local_name

_LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"
_CODES = {"en": "en", "eng": "en", "zh": "zh", "zho": "zh", "chi": "zh", "cmn": "zh"}


def read(file: File) -> Iterator[Document]:
    number = found = 0
    for unit in markup.xml_elements(text_lines(file), "{*}tu"):
        if local_name(unit) != "tu":
            continue
        number += 1
        segments: dict[str, list[str]] = {}
        for variant in unit.iterchildren("{*}tuv"):
            code = variant.get(_LANGUAGE) or variant.get("lang") or "en"
            if language := _CODES.get(re.split("[-_]", code.lower())[0]):
                for segment in variant.iterchildren("{*}seg"):
                    segments.setdefault(language, []).append(markup.paragraph(_pieces(segment)))
        found += len(segments)
        texts = ((language, "\n\n".join(several)) for language, several in segments.items())
        name = f"{file.name}#{unit.get('tuid') or number}"
        yield from sides(name, f"{file.name}#{number}", texts)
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

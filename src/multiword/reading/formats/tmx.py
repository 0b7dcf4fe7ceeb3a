"""Translation memories."""

from collections.abc import Iterator

from multiword.reading.document import Document
from multiword.reading.file import File
from multiword.reading.formats import markup, translations
from multiword.reading.formats.markup import XML_LANGUAGE, Element
from multiword.reading.formats.translations import Unit, segment_text


def read(file: File) -> Iterator[Document]:
    return translations.documents(file, map(_unit, markup.streamed(file, "tu")))


def _unit(unit: Element) -> Unit:
    texts = [
        (variant.get(XML_LANGUAGE) or variant.get("lang"), segment_text(segment))
        for variant in unit.iterchildren("{*}tuv")
        for segment in variant.iterchildren("{*}seg")
    ]
    return Unit(unit.get("tuid"), texts)

"""Word documents: body, tables, text boxes, diagrams and notes, with tracked changes accepted."""

import re
from collections.abc import Iterator

from multiword.errors import InputError
from multiword.reading.decoding import BOUNDARY
from multiword.reading.document import Document
from multiword.reading.file import File
from multiword.reading.formats import office
from multiword.reading.formats.office import Part, Text
from multiword.reading.formats.plain import from_paragraphs
from multiword.reading.package import open_package

_PARTS = (r"word/document\d*\.xml", r"word/footnotes\.xml", r"word/endnotes\.xml")


def read(file: File) -> Iterator[Document | File]:
    office.refuse_old(file, "DOCX")
    with open_package(file, "DOCX") as package:
        names = [name for part in _PARTS for name in package.namelist() if re.fullmatch(part, name)]
        if not names:
            raise InputError("It is a zip archive with no Word document. Save it as DOCX again.")
        parts = [Part(package, name) for name in names]
        parts += parts[0].linked("diagramData", "chart")
        paragraphs = Text(parts, _raised_styles(parts[0])).paragraphs
        if not any(paragraphs):  # a text file saved as DOCX: each line is a "preformatted" one
            paragraphs = Text(parts, keep_code=True).paragraphs
            paragraphs = paragraphs if file.options.lines else ["\n".join(paragraphs)]
        embedded = list(office.embedded_files(file, parts))
    # A picture alone on its line is no text.
    yield from from_paragraphs(file, (one for one in paragraphs if one.strip(BOUNDARY)))
    yield from embedded


def _raised_styles(document: Part) -> frozenset[str]:
    """The styles that make superscripts, of those that its runs use."""
    if next(document.root.iter("{*}rStyle"), None) is None:  # parsing styles is slow
        return frozenset()
    return frozenset(
        value
        for styles in document.linked("styles")
        for properties in styles.root.iterfind("{*}style/{*}rPr")
        if office.is_superscript(properties)
        for key, value in properties.getparent().items()
        if key.endswith("styleId")
    )

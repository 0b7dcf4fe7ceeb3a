"""PowerPoint: each slide in the order shown, with its tables, diagrams, charts and notes."""

from collections.abc import Iterator

from multiword.reading.document import Document
from multiword.reading.file import File
from multiword.reading.formats import office
from multiword.reading.formats.office import Part, Text
from multiword.reading.formats.plain import from_paragraphs
from multiword.reading.package import open_package

PRESENTATION = "ppt/presentation.xml"


def read(file: File) -> Iterator[Document | File]:
    office.refuse_old(file, "PPTX")
    with open_package(file, "PPTX") as package:
        presentation = Part(package, PRESENTATION)
        parts = []
        for name in dict.fromkeys(map(presentation.target, presentation.root.iter("{*}sldId"))):
            if name:
                slide = Part(package, name)
                parts += [slide, *slide.linked("diagramData", "chart"), *slide.linked("notesSlide")]
        paragraphs = Text(parts).paragraphs
        embedded = list(office.embedded_files(file, parts))
    yield from from_paragraphs(file, paragraphs)
    yield from embedded

"""XLIFF 1.2 and 2, which Trados and memoQ also write. Each segment is a unit of its own."""

from collections.abc import Iterator

from multiword.reading.document import Document
from multiword.reading.file import File
from multiword.reading.formats import markup, translations
from multiword.reading.formats.markup import XML_LANGUAGE, Element, local_name
from multiword.reading.formats.translations import Unit, segment_text

_Segment = tuple[str, Element, Element | None]
"""What its name adds to its unit's, its source and its target."""


def read(file: File) -> Iterator[Document]:
    return translations.documents(file, _units(file))


def _units(file: File) -> Iterator[Unit]:
    for unit in markup.streamed(file, "trans-unit", "unit"):
        source_code = _inherited(unit, "source-language", "srcLang")
        target_code = _inherited(unit, "target-language", "trgLang")
        if local_name(unit) == "unit":
            segments = _segments_of_version_2(unit)
        else:
            segments = _segments_of_version_1(unit)
        for mark, source, target in segments:
            original = segment_text(source)
            texts = [(source.get(XML_LANGUAGE, source_code), original)]
            # Tools fill a target with a copy of its source until it is translated.
            if target is not None and (translation := segment_text(target)) != original:
                texts.append((target.get(XML_LANGUAGE, target_code), translation))
            label = unit.get("id")
            yield Unit(f"{label}.{mark}" if label and len(segments) > 1 else label, texts)


def _inherited(unit: Element, *names: str) -> str | None:
    values = (outer.get(name) for outer in unit.iterancestors() for name in names)
    return next(filter(None, values), None)


def _segments_of_version_1(unit: Element) -> list[_Segment]:
    source, target = unit.find("{*}source"), unit.find("{*}target")
    sources, targets = _marked(unit.find("{*}seg-source")), _marked(target)
    if sources and (target is None or targets) and targets.keys() <= sources.keys():
        return [(mark, one, targets.get(mark)) for mark, one in sources.items()]
    return [] if source is None else [("", source, target)]


def _marked(side: Element | None) -> dict[str, Element]:
    marks = () if side is None else side.iter("{*}mrk")
    return {mark.get("mid", ""): mark for mark in marks if mark.get("mtype") == "seg"}


def _segments_of_version_2(unit: Element) -> list[_Segment]:
    return [
        (str(number), source, source.getparent().find("{*}target"))
        for number, source in enumerate(unit.iterfind("{*}segment/{*}source"), 1)
    ]

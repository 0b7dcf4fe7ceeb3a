"""What DOCX and PPTX share: parts that point to each other, and paragraphs made of runs."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property, lru_cache
from io import BytesIO
from urllib.parse import unquote
from zipfile import ZipFile

from multiword.errors import InputError
from multiword.reading import limits
from multiword.reading.decoding import BOUNDARY
from multiword.reading.file import File
from multiword.reading.formats import markup
from multiword.reading.formats.markup import Element
from multiword.reading.formats.raised import raised

_CHARACTERS = {
    **dict.fromkeys(("tab", "ptab"), markup.LINE_BREAK * 2),
    **dict.fromkeys(("br", "cr"), markup.LINE_BREAK),
    **dict.fromkeys(("sym", "oMath"), BOUNDARY),
    "noBreakHyphen": "-",
}
# Fallback repeats a text box for old versions of Office; rt is a pronunciation guide; fld is a
# slide's number or date.
_LEFT_OUT = {"del", "moveFrom", "Fallback", "rt", "fld", "tblPr", "tcPr", "spPr", "endParaRPr"}
_RUNNING = {"hdr", "ftr", "sldNum", "dt"}
_CODE_STYLE = re.compile(r"(source|html)?code(block|char)?$|verbatim|(html)?preformatted", re.I)
_CITATION = re.compile(r"[0-9, –-]+").fullmatch
_READABLE = (".docx", ".docm", ".pptx", ".xlsx", ".htm", ".html", ".xhtml", ".txt")


def refuse_old(file: File, kind: str) -> None:
    if file.head(4) == b"\xd0\xcf\x11\xe0":
        old = kind[:3].lower()
        raise InputError(
            f"It is encrypted, or an old .{old}. Save it as {kind}, without a password."
        )


class Part:
    """One XML file of a package."""

    def __init__(self, package: ZipFile, name: str) -> None:
        from lxml import etree

        self.package, self.name = package, name
        parser = etree.XMLParser(resolve_entities=False, huge_tree=True)
        self.root: Element = etree.fromstring(self._bytes(name), parser)

    def _bytes(self, name: str) -> bytes:
        try:
            return self.package.read(name)
        except KeyError:
            raise ValueError(f"{name} is missing") from None

    @cached_property
    def links(self) -> dict[str, tuple[str, str]]:
        """By id, the kind and the name of each part that this one points to."""
        folder, name = posixpath.split(self.name)
        listing = f"{folder}/_rels/{name}.rels"
        if listing not in self.package.NameToInfo:
            return {}
        return {
            link.get("Id"): (
                posixpath.basename(link.get("Type", "")),
                posixpath.normpath(posixpath.join(folder, unquote(link.get("Target", "")))).lstrip(
                    "/"
                ),
            )
            for link in Part(self.package, listing).root
            if link.get("TargetMode") != "External"
        }

    def target(self, element: Element) -> str | None:
        """The name of the part that an element points to."""
        link = next((value for key, value in element.items() if key.endswith("}id")), None)
        return self.links[link][1] if link in self.links else None

    def linked(self, *kinds: str) -> list["Part"]:
        names = (name for kind, name in self.links.values() if kind in kinds)
        return [Part(self.package, name) for name in dict.fromkeys(names)]

    def embedded(self) -> Iterator[str]:
        """The names of the files inside it, other than equations."""
        for element in self.root.iter("{*}OLEObject", "{*}objectEmbed", "{*}oleObj", "{*}altChunk"):
            is_equation = any(value.startswith("Equation") for value in element.values())
            if not is_equation and (name := self.target(element)):
                yield name


def embedded_files(file: File, parts: list[Part]) -> Iterator[File]:
    """Each is read as a member of an archive is, or else reported."""
    allowance = file.allowance or limits.Allowance(file.size())
    holders = {name: part for part in parts for name in part.embedded()}
    for member, part in holders.items():
        name, info = (
            f"{file.name}/{posixpath.basename(member)}",
            part.package.NameToInfo.get(member),
        )
        if not (info and member.lower().endswith(_READABLE) and file.depth < limits.NESTING):
            file.note(name, "This embedded object is not read. Save it as a file of its own.")
            continue
        allowance.spend(info.file_size)
        limits.check_size(info.file_size)
        stream = BytesIO(part.package.read(info))
        yield replace(
            file, name=name, stream=stream, alone=False, depth=file.depth + 1, allowance=allowance
        )


class Text:
    """The paragraphs of some parts, with tracked changes accepted."""

    def __init__(
        self,
        parts: list[Part],
        raised_styles: frozenset[str] = frozenset(),
        keep_code: bool = False,
    ) -> None:
        self._raised_styles, self._keep_code = raised_styles, keep_code
        self._groups: list[list[str]] = []
        for part in parts:
            self._gather(part.root, [])
        self.paragraphs = [markup.paragraph(group) for group in self._groups]

    def _gather(self, parent: Element, pieces: list[str]) -> None:
        """Add the text under `parent` to `pieces`, but each paragraph to a group of its own."""
        is_raised = is_lifted = False
        unfinished: list[str] | None = None
        for element in parent:
            name = _name(element.tag)
            if name == "t" and not len(element):  # in a diagram, it holds paragraphs
                text = (element.text or "").replace("\t", _CHARACTERS["tab"])
                pieces.append(
                    raised(text) if is_raised or (is_lifted and _CITATION(text)) else text
                )
            elif name in ("pPr", "rPr"):
                settings = _settings(element)
                style = settings.get("rStyle") or settings.get("pStyle") or ""
                if style and not self._keep_code and _CODE_STYLE.match(style):
                    pieces.append(BOUNDARY if name == "rPr" else "")
                    return
                if settings.get("vanish", "0") not in ("0", "false", "off"):
                    return
                is_raised = is_superscript(element, settings) or (
                    style in self._raised_styles and "vertAlign" not in settings
                )
                is_lifted = settings.get("position", "0")[:1] not in "-0"  # by so many points
            elif name == "p":
                if unfinished is None:
                    unfinished = []
                    self._groups.append(unfinished)
                self._gather(element, unfinished)
                unfinished = unfinished if _runs_into_next(element) else None
            elif name in _CHARACTERS:
                pieces.append(_CHARACTERS[name])
            elif name == "strCache":  # the labels of a chart
                self._groups += [[label.text or ""] for label in element.iter("{*}v")]
            elif name not in _LEFT_OUT and not (name == "sp" and _is_running(element)):
                if _stands_in_line(name, element):
                    pieces.append(BOUNDARY)
                unfinished = None if name == "tbl" else unfinished
                self._gather(element, pieces)


@lru_cache(4096)
def _name(tag: object) -> str:
    return str(tag).rpartition("}")[2]


def _settings(properties: Element) -> dict[str, str]:
    return {_name(setting.tag): "".join(setting.values()[:1]) for setting in properties}


def is_superscript(properties: Element, settings: dict[str, str] | None = None) -> bool:
    settings = _settings(properties) if settings is None else settings
    # DrawingML gives the rise as a share of the font's size, and Word as a word.
    rise = properties.get("baseline", "0")
    return settings.get("vertAlign") == "superscript" or rise[:1] not in "-0"


def _runs_into_next(paragraph: Element) -> bool:
    """Whether it is a drop cap, or its paragraph mark was deleted."""
    if len(paragraph) and _name(paragraph[0].tag) == "pPr":
        for setting in paragraph[0]:
            name = _name(setting.tag)
            if name == "rPr" and any(_name(one.tag) in ("del", "moveFrom") for one in setting):
                return True
            if name == "framePr":
                kinds = (value for key, value in setting.items() if _name(key) == "dropCap")
                if next(kinds, "none") != "none":
                    return True
    return False


def _is_running(shape: Element) -> bool:
    """Whether it holds a slide's header, footer, number or date."""
    return any(one.get("type") in _RUNNING for one in shape.iter("{*}ph"))


def _stands_in_line(name: str, element: Element) -> bool:
    """Whether it is a picture or an object between words. One that floats parts nothing."""
    if name == "pict":
        return not any("absolute" in shape.get("style", "") for shape in element)
    return name in ("object", "inline")

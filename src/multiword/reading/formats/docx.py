"""Word documents: body, tables, text boxes and notes, with tracked changes accepted."""

import re
from collections.abc import Iterator

from multiword.errors import InputError
from multiword.reading.decoding import BOUNDARY
from multiword.reading.document import Document
from multiword.reading.file import File
from multiword.reading.formats import markup
from multiword.reading.formats.markup import Element, local_name
from multiword.reading.formats.plain import from_paragraphs
from multiword.reading.package import open_package

_PARTS = (r"word/document\d*\.xml", r"word/footnotes\.xml", r"word/endnotes\.xml")
_CHARACTERS = {
    "tab": markup.LINE_BREAK * 2,
    "br": markup.LINE_BREAK,
    "cr": markup.LINE_BREAK,
    "noBreakHyphen": "-",
    "sym": BOUNDARY,
    "oMath": BOUNDARY,
}
# Fallback repeats a text box for old versions of Word; rt is a pronunciation guide.
_LEFT_OUT = {"del", "moveFrom", "Fallback", "rt"}
_CODE_STYLE = re.compile(r"(source|html)?code(block|char)?$|verbatim|(html)?preformatted", re.I)
_NO_STYLE = re.compile("(?!)")


def read(file: File) -> Iterator[Document]:
    from lxml import etree

    if file.head(4) == b"\xd0\xcf\x11\xe0":
        raise InputError("It is encrypted, or an old .doc. Save it as DOCX, without a password.")
    parser = etree.XMLParser(resolve_entities=False, huge_tree=True)
    with open_package(file, "DOCX") as package:
        parts = [name for part in _PARTS for name in package.namelist() if re.fullmatch(part, name)]
        if not parts:
            raise InputError("It is a zip archive with no Word document. Save it as DOCX again.")
        roots = [etree.fromstring(package.read(name), parser) for name in parts]
        paragraphs = _paragraphs(roots, _CODE_STYLE)
        if not any(paragraphs):  # a text file saved as DOCX: each line is a "preformatted" one
            paragraphs = _paragraphs(roots, _NO_STYLE)
            paragraphs = paragraphs if file.options.lines else ["\n".join(paragraphs)]
    return from_paragraphs(file, paragraphs)


def _paragraphs(roots: list[Element], code: re.Pattern[str]) -> list[str]:
    groups: list[list[str]] = []
    for root in roots:
        _gather(root, [], groups, code)
    return [markup.paragraph(group) for group in groups]


def _gather(
    parent: Element, pieces: list[str], groups: list[list[str]], code: re.Pattern[str]
) -> None:
    """Add the text under `parent` to `pieces`, and each paragraph under it to `groups`."""
    for element in parent:
        name = local_name(element)
        if name == "t":
            pieces.append(element.text or "")
        elif name in ("pPr", "rPr"):
            for setting in element:
                kind = local_name(setting)
                if kind in ("pStyle", "rStyle") and any(map(code.match, setting.values())):
                    pieces.append(BOUNDARY if kind == "rStyle" else "")
                    return
                if kind == "vanish" and not {"0", "false", "off"} & set(setting.values()):
                    return
        elif name == "p":
            groups.append([])
            _gather(element, groups[-1], groups, code)
        elif name in _CHARACTERS:
            pieces.append(_CHARACTERS[name])
        elif name not in _LEFT_OUT:
            _gather(element, pieces, groups, code)

"""XML of any vocabulary. An element inside running text is inline; any other is a paragraph."""

import re
from collections.abc import Iterator

from multiword.errors import InputError
from multiword.reading.decoding import BOUNDARY, preview
from multiword.reading.document import Document
from multiword.reading.file import File, parsing
from multiword.reading.formats import html, markup, tmx, xliff
from multiword.reading.formats.fragments import as_shown
from multiword.reading.formats.markup import Element, local_name
from multiword.reading.formats.plain import from_paragraphs
from multiword.reading.formats.raised import raised

# The names that TEI, JATS, DocBook and DITA use.
_BLOCKS = {
    *("p", "para", "title", "head", "item", "li", "list", "list-item", "listitem"),
    *("td", "th", "cell", "entry"),
}
_NOTES = {"note", "fn", "footnote", "indexterm"}
_INLINE = {"b", "i", "em", "strong", "hi", "italic", "bold", "emphasis", "sub", "span", "sc"}
_LEFT_OUT = {
    *("teiHeader", "fw", "script", "style", "pre", "code", "codeblock", "codeph"),
    *("programlisting", "math", "tex-math", "formula"),
}
_ELEMENT = re.compile(r"<(?:\w+:)?(\w+)")


def read(file: File) -> Iterator[Document]:
    start = preview(file)
    if not start.strip():
        yield Document(file.name, "")
        return
    outermost = _ELEMENT.search(re.sub(r"(?s)<!--.*?(-->|\Z)", "", start))
    if outermost and (format := {"tmx": tmx, "xliff": xliff, "html": html}.get(outermost[1])):
        yield from format.read(file)
        return
    (root,) = markup.xml_elements([markup.source_text(file)])
    if file.options.text_column is None:
        yield from from_paragraphs(file, _paragraphs(root))
        return
    wanted = file.options.text_column
    found = [one for one in root.iter() if local_name(one).lower() == wanted.lower()]
    if not found:
        names = ", ".join(list(dict.fromkeys(map(local_name, root.iter())))[:40])
        raise InputError(f"It has no element '{wanted}'. Give `text_column` one of: {names}.")
    for number, element in enumerate(found, 1):
        yield Document(f"{file.name}#{number}", "\n\n".join(_paragraphs(element)))


def _paragraphs(root: Element) -> list[str]:
    groups: list[list[str]] = [[]]
    notes: list[Element] = []  # they follow the text, so as not to part its sentences

    def gather(element: Element, inline: bool) -> None:
        texts = [element.text, *(child.tail for child in element)]
        running = inline or any(text and not text.isspace() for text in texts)
        groups[-1].append(element.text or "")
        for child in element:
            name = local_name(child)
            if name in _LEFT_OUT and not (name == "pre" and html.is_prose(_text(child))):
                groups[-1].append(BOUNDARY)
            elif _is_raised(child, name):
                groups[-1].append(raised(_text(child)))
            elif name in ("br", "lb"):
                groups[-1].append(markup.LINE_BREAK)
            elif running and name in _NOTES:
                notes.append(child)
            elif name in _INLINE or (running and name not in _BLOCKS):
                gather(child, inline=True)
            else:
                groups.append([])
                gather(child, inline=False)
                groups.append([])
            groups[-1].append(child.tail or "")

    with parsing("XML of a usual depth", RecursionError):
        gather(root, inline=False)
        for note in notes:
            groups.append([])
            gather(note, inline=False)
    texts = (as_shown(markup.paragraph(group)) for group in groups)
    return [text for text in texts if text.strip(f"{BOUNDARY} ")]


def _text(element: Element) -> str:
    return "".join(element.itertext())


def _is_raised(element: Element, name: str) -> bool:
    if name in ("xref", "ref"):  # a bare citation number, which a style sheet raises
        kind = element.get("ref-type") or element.get("type")
        return kind in ("bibr", "fn", "aff", "foot") and not _text(element).strip("0123456789,–- ")
    return name in ("sup", "superscript") or element.get("rend", "").startswith("sup")

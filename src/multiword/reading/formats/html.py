"""HTML: the text that a visitor reads, without the site's furniture or its code."""

import re
from collections.abc import Iterator, Mapping

from multiword.reading.decoding import BOUNDARY
from multiword.reading.document import Document
from multiword.reading.file import File, parsing
from multiword.reading.formats import markup
from multiword.reading.formats.plain import from_paragraphs


def _tags(names: str) -> frozenset[str]:
    return frozenset(names.split())


_INLINE = _tags(
    "a abbr acronym b bdi bdo big cite data dfn em font i ins mark nobr q rb ruby small span "
    "strong sub sup time u wbr img o:p"
)
_CODE = _tags("code kbd samp tt var math svg")
_UNSPOKEN = _tags("script style template rt rp del s strike")
_LEFT_OUT = _tags("title xmp listing nav noscript iframe select textarea button footer")
_FURNITURE = _tags("navigation banner contentinfo search")
_HEADINGS = _tags("h1 h2 h3 h4 h5 h6")
_CONTENT = _tags("article main section")
_HIDDEN = re.compile(r"display\s*:\s*none", re.I)
_PAGE_END = re.compile(r"</(?:body|html)\s*>", re.I)


def read(file: File) -> Iterator[Document]:
    return from_paragraphs(file, paragraphs(markup.source_text(file)))


def paragraphs(source: str) -> list[str]:
    from lxml import etree

    if not source.strip():
        return []
    # Events, not a tree: lxml's trees stop at a depth that pages with unclosed tags reach.
    parser = etree.HTMLParser(target=_Text(), encoding="utf-8", huge_tree=True)
    with parsing("HTML", etree.LxmlError):
        # Browsers show what follows </html>; libxml2 may drop it.
        found: list[str] = etree.fromstring(_PAGE_END.sub("", source).encode(), parser)
    return found


class _Text:
    """Receives the parser's events and gathers paragraphs."""

    def __init__(self) -> None:
        self.paragraphs: list[str] = []
        self.pieces: list[str] = []
        self.preformatted: list[str] = []
        self.open = ["page"]  # for each open element, the kind of region that it is in

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        region = self.open[-1]
        if region != "left out":
            self._edge(tag)
            if tag == "pre":
                self.preformatted.append("\n\n")
            elif tag in _CODE:
                self.pieces.append(BOUNDARY)
            elif tag == "br":
                self.pieces.append(markup.LINE_BREAK)
            if tag in _CODE or tag in _UNSPOKEN or tag in _LEFT_OUT or _is_hidden(attributes):
                region = "left out"
            elif tag == "pre" or region == "preformatted":
                region = "preformatted"
            elif tag in _CONTENT or (region == "banner" and tag in _HEADINGS):
                region = "content"
            elif tag == "header" and region == "page":
                region = "banner"
        self.open.append(region)

    def end(self, tag: str) -> None:
        if len(self.open) > 1:
            self.open.pop()
        if self.open[-1] != "left out":
            self._edge(tag)

    def data(self, text: str) -> None:
        if self.open[-1] in ("page", "content"):
            self.pieces.append(text)
        elif self.open[-1] == "preformatted":
            self.preformatted.append(text)

    def close(self) -> list[str]:
        self._edge("html")
        # Beside prose, <pre> holds code. With none, it holds a text file saved as a page.
        return self.paragraphs or ["".join(self.preformatted)]

    def _edge(self, tag: str) -> None:
        if self.pieces and not (tag in _INLINE or tag in _CODE or tag in _UNSPOKEN or tag == "br"):
            text = markup.paragraph(self.pieces)
            if text.strip(f"{BOUNDARY} "):
                self.paragraphs.append(text)
            self.pieces.clear()


def _is_hidden(attributes: Mapping[str, str]) -> bool:
    return bool(attributes) and (
        "hidden" in attributes
        or attributes.get("role") in _FURNITURE
        or _HIDDEN.search(attributes.get("style") or "") is not None
    )

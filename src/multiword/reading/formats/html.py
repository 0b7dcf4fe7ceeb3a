"""HTML, parsed as browsers do: the text that a visitor reads, without furniture or code."""

import re
from collections.abc import Iterator
from html import unescape
from html.entities import html5
from itertools import accumulate
from typing import Any

from multiword.errors import InputError
from multiword.reading import limits
from multiword.reading.decoding import BOUNDARY
from multiword.reading.document import Document
from multiword.reading.file import File
from multiword.reading.formats import markup
from multiword.reading.formats.markup import LINE_BREAK
from multiword.reading.formats.plain import from_paragraphs
from multiword.reading.formats.raised import raised
from multiword.script import HAN, HAN_OR_PUNCTUATION

Node = Any
_END = "\uffff"
"""Of a paragraph. Unicode keeps this code point out of text."""

_HEADINGS = "h1, h2, h3, h4, h5, h6"
_BLOCKS = (
    f"{_HEADINGS}, p, div, li, dt, dd, td, th, caption, ul, ol, dl, table, hr, blockquote, center, "
    "address, article, aside, main, section, header, footer, nav, figure, figcaption, details, "
    "summary, dialog, form, fieldset, legend, textarea, pre, xmp, listing, plaintext"
)
_UNSEEN = "script, style, title, noscript, noembed, noframes, iframe, rt, rp, del, s, strike"
_UNSEEN += ", [hidden]:not([hidden=until-found]), a.headerlink"
_CONTROLS = "button, select, datalist, math, svg"
_CODE = "code, kbd, samp, tt, var"
_NOT_DISPLAYED = re.compile(r"display\s*:\s*none", re.I)

_FURNITURE = "nav, [role=navigation], [role=banner], [role=contentinfo], [role=search]"
_PAGE_EDGES = ":is(header, footer):not(:is(article, main, section, blockquote, figure) *)"
_FURNITURE_NAME = re.compile(
    r"(?<![a-z])(\w*nav|nav(bar|header|footer|igation|links)|menu|breadcrumbs?|pagination"
    r"|toc|list-of-\w+|banner|footer)(?![a-z])",
    re.I,
)
# An element with more text than this, besides its links, is unclosed or holds the page itself.
_MOST_FURNITURE_BYTES, _MOST_NAMED_BYTES = 2000, 200
_NO_LETTERS = re.compile(r"[\W\d]+")
_CODE_NAME = re.compile("code|lang|brush|highlight|pretty|listing|screen|synopsis|src", re.I)
_PLAIN_WORD = re.compile(
    rf"[{HAN_OR_PUNCTUATION}]{{1,2}}|(?<!\S)[(\"'“‘]?[^\W\d_{HAN}]+(?:['’-][^\W\d_]+)*"
    r"[.,;:!?)\"'”’]{0,2}(?!\S)"
)
_WORD = re.compile(rf"[{HAN_OR_PUNCTUATION}]{{1,2}}|[^\s{HAN}]+")

_SELF_CLOSED = re.compile(r"<(?!br\b)(\w+)(\s[^<>]*)?/>")
_NESTING = re.compile(r"<(/?)(?!(?:p|li|d[dt]|t[dhr]|option|[bh]r|img|input)\b)[a-z]", re.I)
# In lower case unless it closes, since news writes a company's ticker as <P> or <BR>.
_TAG = re.compile(
    r"<(?:/(?i:p|div|span|font|[abiu]|em|strong|su[bp]|h\d|li|[ou]l|t[dhr]|table|code|pre|body"
    r"|html|blockquote|section|article|center|label|small|mark|script|style)>"
    r"|(?:br|p|li|div|img|span|a|font)(?: [\w-]+=[^<>]*)?(?<!<a)\s*/?>|BR ?/>)"
)
_NO_TAG = re.compile(r"<(?!/?[a-zA-Z][^<>]*>|!--|![dD])")
_ENTITY = re.compile(r"&(#\d{1,7};|#[xX][0-9a-fA-F]{1,6};|\w+;)")


def read(file: File) -> Iterator[Document]:
    return from_paragraphs(file, paragraphs(markup.source_text(file)))


def as_shown(text: str) -> str:
    """A record's text without the HTML that it may hold. Its line ends are kept."""
    if "<" in text and _TAG.search(text):
        return "\n\n".join(paragraphs(_NO_TAG.sub("&lt;", text), line_end=LINE_BREAK))
    return _ENTITY.sub(_character, text) if "&" in text else text


def _character(entity: re.Match[str]) -> str:
    return unescape(entity[0]) if entity[1][0] == "#" else html5.get(entity[1], entity[0])


def is_prose(text: str) -> bool:
    """Whether preformatted text is mostly plain words, as against code. Numbers do not count."""
    words = [word for word in _WORD.findall(text) if word.strip("0123456789.,%>*-")]
    return len(_PLAIN_WORD.findall(text)) > 0.7 * len(words)


def paragraphs(source: str, line_end: str = "\n") -> list[str]:
    body = _parsed(source)
    if body is None:  # a page of frames
        return []
    _remove_unseen(body)
    _remove_furniture(body)
    for node in _inside(body, "sup"):
        if node.css_first(_BLOCKS) is None:  # or else it is unclosed
            node.replace_with(raised(node.text()))
    for node in _inside(body, "br"):
        node.replace_with(LINE_BREAK)
    _remove_code(body)
    for node in _inside(body, _BLOCKS):
        node.insert_before(_END)
        node.insert_after(_END)
    pieces = body.text().replace("\n", line_end).split(_END)
    texts = (markup.paragraph([piece]) for piece in pieces if piece and not piece.isspace())
    return [text for text in texts if text.strip(f"{BOUNDARY} \n")]


def _parsed(source: str) -> Node | None:
    from selectolax.lexbor import LexborHTMLParser

    if "/1999/xhtml" in source[:2000]:  # in HTML, <script/> would take in the rest of the page
        source = _SELF_CLOSED.sub(r"<\1\2></\1>", source)
    if source.count("<") > limits.HTML_NESTING:
        depths = accumulate(-1 if slash else 1 for slash in _NESTING.findall(source))
        if max(depths, default=0) > limits.HTML_NESTING:
            raise InputError(
                f"Its elements are nested more than {limits.HTML_NESTING:,} deep. "
                "Save it as plain text."
            )
    return LexborHTMLParser(source).body


def _inside(node: Node, selector: str) -> list[Node]:
    return [found for found in node.css(selector) if found.mem_id != node.mem_id]


def _remove_unseen(body: Node) -> None:
    styled = _inside(body, "[style*=none i]")
    hidden = [node for node in styled if _NOT_DISPLAYED.search(node.attrs["style"])]
    for node in hidden + _inside(body, _UNSEEN):
        node.remove(recursive=False)
    for node in _inside(body, _CONTROLS):
        node.replace_with(BOUNDARY)


def _remove_furniture(body: Node) -> None:
    """Menus, tables of contents, and the site's header and footer. A header's title stays."""
    for node in _inside(body, f"{_FURNITURE}, {_PAGE_EDGES}"):
        if _unlinked_bytes(node) < _MOST_FURNITURE_BYTES and not node.css_first("main, article"):
            titles = node.css(_HEADINGS) if node.tag == "header" else []
            node.replace_with(_END.join(["", *(title.text() for title in titles), ""]))
    for node in _inside(body, ":is(div, ul, ol, dl, table, aside):is([class], [id])"):
        if (
            _FURNITURE_NAME.search(_names(node))
            and node.css_first("a[href]")
            and _unlinked_bytes(node) < _MOST_NAMED_BYTES
        ):
            node.replace_with(_END)


def _names(node: Node) -> str:
    attributes = node.attributes
    return f"{attributes.get('class') or ''} {attributes.get('id') or ''}"


def _unlinked_bytes(node: Node) -> int:
    def size(one: Node) -> int:  # in bytes, as a Chinese character says about thrice as much
        return len(_NO_LETTERS.sub("", one.text()).encode())

    return size(node) - sum(map(size, node.css("a[href]")))


def _remove_code(body: Node) -> None:
    for node in _inside(body, _CODE):
        # An unclosed <tt> or <code> takes in whole paragraphs.
        text = node.text()
        if len(text) < 80 or node.parent.tag == "pre" or not is_prose(text):
            node.replace_with(BOUNDARY)
    blocks = _inside(body, "pre, xmp, listing, plaintext")
    # Where it is all that the page has, it is a text file that was saved as a page.
    is_all = len(blocks) == 1 and blocks[0].text().strip() == body.text().strip()
    for node in blocks:
        is_code = _CODE_NAME.search(_names(node)) or "highlight" in _names(node.parent)
        pieces = re.split(r"\n\s*\n", node.text().replace(LINE_BREAK, "\n"))
        kept = (piece for piece in pieces if is_all or (not is_code and is_prose(piece)))
        node.replace_with(_END.join(["", *kept, ""]).replace("\n", LINE_BREAK))

"""HTML, parsed as browsers do: the text that a visitor reads, without furniture or code."""

import re
from collections.abc import Iterator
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
    "summary, dialog, form, fieldset, legend, textarea, pre, xmp, listing, plaintext, menu, "
    "button, svg text"
)
_UNSEEN = "script, style, title, noscript, noembed, noframes, iframe, rt, rp, del, svg desc"
_UNSEEN += ", [hidden]:not([hidden=until-found]), a.headerlink"
_CONTROLS = "select, datalist, input, img, math, svg:not(:has(text))"
_RAISED = "sup, span[style*=super i], [role=doc-noteref], span.sup, span.superscript"
# A number in an element of its own, straight after a word, which a style sheet will raise.
_CITATION = re.compile(
    r"(<(?<=[a-z]{4}<)(?:/?(?:a|span|font|[bi]|em)\b[^<>]*><){0,4}(?:a|span|font|small)\b[^<>]*>)"
    r"([0-9]{1,3}(?:[,–-][0-9]{1,3})*)(?=</)"
)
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
_MOST_COMMAND_BYTES = 14
"""A button with more is a heading that opens its section."""
_SENTENCE_END = re.compile(r"(?<![\s.])[.!?。！？][\"”’)]?\s*$")
_TWO_LETTERS = re.compile("[A-Za-z]{2}").match
_NO_LETTERS = re.compile(r"[\W\d]+")
_CODE_NAME = re.compile(
    r"code|lang(?!(uage)?-(en|zh|text|plain|none))|brush|highlight|pretty|listing|screen\b"
    r"|synopsis|src",
    re.I,
)
_HIGHLIGHTED = re.compile(r"\bhighlight(?!-(box|text|none))")
_PLAIN_WORD = re.compile(
    rf"[{HAN_OR_PUNCTUATION}]{{1,2}}|(?<!\S)[(\"'“‘]?[^\W\d_{HAN}]+(?:['’-][^\W\d_]+)*"
    r"[.,;:!?)\"'”’]{0,2}(?!\S)"
)
_WORD = re.compile(rf"[{HAN_OR_PUNCTUATION}]{{1,2}}|[^\s{HAN}]+")

_SELF_CLOSED = re.compile(r"<(?!br\b)(\w+)(\s[^<>]*)?/>")
_NESTING = re.compile(r"<(/?)(?!(?:p|li|d[dt]|t[dhr]|option|[bh]r|img|input)\b)[a-z]", re.I)
_OPENING = re.compile(r"<(?:([a-zA-Z][\w:-]*+)(\s[^<>]*|/)?>|(?!/[a-zA-Z][^<>]*>|!--|![dD]))")
_CLOSING = re.compile(r"</([\w:-]+)")
_MAY_BE_OPEN = frozenset(f"{_BLOCKS}, html, head, body, tbody, tr, br, wbr, b, i, u".split(", "))
# Unless closed, these would hide all that follows.
_HIDING = frozenset(f"{_UNSEEN}, {_CODE}, select, template, math, svg, textarea, xmp".split(", "))
_WHOLLY_MARKED = re.compile(r"\s*<(p|div|html|!doctype|h\d|[ou]l|article|section)\b", re.I)


def read(file: File) -> Iterator[Document]:
    return from_paragraphs(file, paragraphs(markup.source_text(file)))


def text_of_fragment(text: str) -> str:
    """Where no block opens it, its lines stay."""
    line_end = "\n" if _WHOLLY_MARKED.match(text) else LINE_BREAK
    return "\n\n".join(paragraphs(with_false_tags_escaped(text), line_end))


def with_false_tags_escaped(text: str) -> str:
    """In prose with some HTML, `List<String>`, `a<b and c>d` and "the <title> tag" are text."""
    closed = {name.lower() for name in _CLOSING.findall(text)}

    def escaped(found: re.Match[str]) -> str:
        name, rest = (found[1] or "").lower(), found[2] or ""
        if name in _HIDING and name not in closed:
            is_tag = False
        elif "=" in rest or rest.endswith("/"):
            is_tag = True
        else:
            is_tag = (name in closed or name in _MAY_BE_OPEN) and len(rest.split()) < 2
        return found[0] if is_tag else f"&lt;{found[0][1:]}"

    head, mark, tail = _OPENING.sub(escaped, text).rpartition("-->")
    return head + mark + tail.replace("<!--", "&lt;!--")


def is_prose(text: str) -> bool:
    """Whether preformatted text is mostly plain words, as against code. Numbers do not count."""
    words = [word for word in _WORD.findall(text) if word.strip("0123456789.,%>*-")]
    return len(_PLAIN_WORD.findall(text)) > (0.5 if ends_sentence(text) else 0.7) * len(words)


def ends_sentence(text: str) -> bool:
    return _SENTENCE_END.search(text.rstrip()[-4:]) is not None


def paragraphs(source: str, line_end: str = "\n") -> list[str]:
    body = _parsed(_CITATION.sub(lambda found: found[1] + raised(found[2]), source))
    if body is None:  # a page of frames
        return []
    _remove_unseen(body)
    _remove_furniture(body)
    for node in reversed(_inside(body, _RAISED)):
        if node.css_first(_BLOCKS) is None:  # or else it is unclosed
            node.replace_with(raised(node.text()))
    for node in _inside(body, "br"):
        node.replace_with(LINE_BREAK)
    for node in _inside(body, "a + a"):  # such as keywords, which only a style sheet sets apart
        if node.prev.tag == "a" and _TWO_LETTERS(node.prev.text()[-1:] + node.text()[:1]):
            node.insert_before(LINE_BREAK)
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
        source = _SELF_CLOSED.sub(lambda tag: f"{tag[0][:-2]}></{tag[1]}>", source)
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
    buttons = [
        one for one in _inside(body, "button") if _unlinked_bytes(one) <= _MOST_COMMAND_BYTES
    ]
    for node in buttons + _inside(body, _CONTROLS):
        node.replace_with(BOUNDARY)


def _remove_furniture(body: Node) -> None:
    """Menus, tables of contents, and the site's header and footer. A header's own text stays."""
    for node in _inside(body, f"{_FURNITURE}, {_PAGE_EDGES}"):
        if _unlinked_bytes(node) < _MOST_FURNITURE_BYTES and not node.css_first("main, article"):
            own = node.css(f"{_HEADINGS}, p") if node.tag == "header" else []
            own = [one for one in own if one.tag != "p" or ends_sentence(one.text())]
            node.replace_with(_END.join(["", *(one.text() for one in own), ""]))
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
        if len(text) < 80 or node.parent.tag == "pre" or not is_prose(text[:400]):
            node.replace_with(BOUNDARY)
    blocks = _inside(body, "pre, xmp, listing, plaintext")
    # Where it is all that the page has, it is a text file that was saved as a page.
    is_all = len(blocks) == 1 and blocks[0].text().strip() == body.text().strip()
    for node in blocks:
        is_code = _CODE_NAME.search(_names(node)) or _HIGHLIGHTED.search(_names(node.parent))
        pieces = re.split(r"\n\s*\n", node.text().replace(LINE_BREAK, "\n"))
        kept = (piece for piece in pieces if is_all or (not is_code and is_prose(piece)))
        node.replace_with(_END.join(["", *kept, ""]).replace("\n", LINE_BREAK))

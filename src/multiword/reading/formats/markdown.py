"""Markdown, by way of the HTML that it stands for."""

import re
from collections.abc import Iterator
from functools import cache
from html import escape
from typing import Any

from multiword.reading.decoding import BOUNDARY, whole_text
from multiword.reading.document import Document
from multiword.reading.file import File
from multiword.reading.formats import html
from multiword.reading.formats.plain import from_paragraphs
from multiword.reading.formats.raised import raised
from multiword.script import HAN

_FRONT_MATTER = re.compile(
    r"(---|\+\+\+) *\r?\n(?=[\w-]+ *[:=]).*?\n(?:\1|\.\.\.) *\r?$", re.S | re.M
)
# As in Pandoc, "$5 and $6" is no formula: there is no space inside the marks, or digit after.
_DOLLARS = re.compile(r"\$\$(?:(?!\n\s*\n)[^$`])+\$\$|\$(?=[^\s\d$])[^$`\n]*(?<=\S)\$(?!\d)")
_WORDS = re.compile(rf"[{HAN}]|[a-z]{{2}} [a-z]{{2}}")
_TEX = re.compile(r"\\[a-zA-Z]|[_^=]")
_PROSE_FENCE = re.compile(
    r"(text|txt|plain(text)?)$|\{(note|tip|hint|warning|important|admonition)"
)
_NOTE = re.compile(r"^ {0,3}\[\^[^\]\s]+\]:", re.M)
_NOTE_MARK = re.compile(r"\[\^([^\]\s]+)\]")
_RAISED = re.compile(r"\^([0-9A-Za-z,+–-]+)\^")


@cache
def _parser() -> Any:
    from markdown_it import MarkdownIt

    parser = MarkdownIt("commonmark", {"maxNesting": 100}).enable(["table", "strikethrough"])
    parser.add_render_rule("code_block", _preformatted)
    parser.add_render_rule("fence", _preformatted)
    return parser


def _preformatted(renderer: object, tokens: list[Any], position: int, *_: object) -> str:
    """An indented block may be prose, as Chinese paragraphs are; so may a fence's sentences."""
    block = tokens[position]
    kind = block.info.strip()
    may_be_prose = block.type == "code_block" or _PROSE_FENCE.match(kind)
    if may_be_prose or (not kind and html.ends_sentence(block.content)):
        return f"<pre>{escape(block.content)}</pre>"
    return "<hr>"


def read(file: File) -> Iterator[Document]:
    text = whole_text(file)
    if front_matter := _FRONT_MATTER.match(text):
        text = text[front_matter.end() :]
    # A note becomes a paragraph. CommonMark would take it for a link's address, and hide it.
    text = _NOTE.sub("\n", _DOLLARS.sub(_without_formula, text))
    text = _RAISED.sub(_raised, _NOTE_MARK.sub(_raised, text))
    return from_paragraphs(
        file, html.paragraphs(html.with_false_tags_escaped(_parser().render(text)))
    )


def _without_formula(match: re.Match[str]) -> str:
    return match[0] if _WORDS.search(match[0]) and not _TEX.search(match[0]) else BOUNDARY


def _raised(match: re.Match[str]) -> str:
    return raised(match[1])

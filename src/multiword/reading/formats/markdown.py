"""Markdown, by way of the HTML that it stands for."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from multiword.reading.decoding import BOUNDARY, whole_text
from multiword.reading.document import Document
from multiword.reading.file import File
from multiword.reading.formats import html
from multiword.reading.formats.plain import from_paragraphs

_FRONT_MATTER = re.compile(
    r"(---|\+\+\+) *\r?\n(?=[\w-]+ *[:=]).*?\n(?:\1|\.\.\.) *\r?$", re.S | re.M
)
# As in Pandoc, "$5 and $6" is no formula: there is no space inside the marks, or digit after.
_FORMULA = re.compile(r"\$\$[^$`]+\$\$|\$(?=[^\s\d])[^$`\n]*[^\s$`]\$(?!\d)")


@cache
def _parser() -> Any:
    from markdown_it import MarkdownIt

    return MarkdownIt("commonmark", {"maxNesting": 100}).enable(["table", "strikethrough"])


def read(file: File) -> Iterator[Document]:
    text = whole_text(file)
    if front_matter := _FRONT_MATTER.match(text):
        text = text[front_matter.end() :]
    return from_paragraphs(file, html.paragraphs(_parser().render(_FORMULA.sub(BOUNDARY, text))))

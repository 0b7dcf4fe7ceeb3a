"""Reuters-21578 SGML: a document for each story, of its title and body."""

import re
from collections.abc import Iterator
from html import unescape

from multiword.errors import InputError
from multiword.reading import html
from multiword.reading.decoding import whole_text
from multiword.reading.document import Document
from multiword.reading.file import File
from multiword.reading.plain import from_paragraphs

_ID = re.compile(r'NEWID="(\w+)"')
_CREDITS = re.compile(r"<(DATELINE|AUTHOR)>[^<]*</\1>")
_TAG = re.compile(r"<[^<>]*>")


def read(file: File) -> Iterator[Document]:
    source = whole_text(file)
    stories = source.split("<REUTERS")[1:]
    if not stories:
        yield from from_paragraphs(file, html.paragraphs(source))
    if not all("</REUTERS>" in story for story in stories):
        raise InputError("A story has no </REUTERS>: the file is cut short. Download it again.")
    for number, story in enumerate(stories, 1):
        text = story.partition("<TEXT")[2].partition(">")[2].partition("</TEXT>")[0]
        pieces = (unescape(piece).strip() for piece in _TAG.split(_CREDITS.sub("<>", text)))
        label = _ID.search(story)
        name = f"{file.name}#{label[1] if label else number}"
        yield Document(name, "\n\n".join(filter(None, pieces)))

"""Reuters-21578 SGML: a document for each story, of its title and body."""

import re
from collections.abc import Iterator
from html import unescape

from multiword.errors import InputError
from multiword.reading.decoding import whole_text
from multiword.reading.document import Document, Fields
from multiword.reading.file import File
from multiword.reading.formats import html
from multiword.reading.formats.plain import from_paragraphs

_ID = re.compile(r'NEWID="(\w+)"')
_CREDITS = re.compile(r"<(DATELINE|AUTHOR)>[^<]*</\1>")
_MONTHS = ("JAN", "FEB", "MAR", "APR", "MAY", "JUN", "JUL", "AUG", "SEP", "OCT", "NOV", "DEC")
_DATE = re.compile(rf"<DATE>\s*(\d\d?)-({'|'.join(_MONTHS)})-(\d{{4}})")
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
        yield Document(name, "\n\n".join(filter(None, pieces)), fields=_fields(story))


def _fields(story: str) -> Fields:
    fields: dict[str, str | list[str]] = {}
    for tag in ("TOPICS", "PLACES", "PEOPLE", "ORGS", "EXCHANGES"):
        listed = story.partition(f"<{tag}>")[2].partition(f"</{tag}>")[0]
        fields[tag.lower()] = re.findall("<D>([^<]*)</D>", listed)
    if date := _DATE.search(story):
        fields["date"] = f"{date[3]}-{_MONTHS.index(date[2]) + 1:02}-{date[1]:0>2}"
    return fields

"""What every reader yields."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

Fields = Mapping[str, str | list[str]]


class Origin(NamedTuple):
    """The file that a document came from. Both are empty for a stream, or a text from Python."""

    name: str = ""
    place: str = ""
    """A digest of its full path or URL, which is not itself kept."""


class TaggedWord(NamedTuple):
    """A word that another tagger found: `text[start:end]`, with its Universal POS tag."""

    start: int
    end: int
    tag: str


class Document(NamedTuple):
    """One text. Every offset that multiword reports counts characters of `text`."""

    name: str
    """How the user finds it again: `notes/a.txt`, `news.jsonl#17`. Never an absolute path."""
    text: str
    words: Sequence[TaggedWord] | None = None
    """Set only for text that was segmented and tagged elsewhere."""
    fields: Fields | None = None
    """The other columns of its record, as text."""
    language: str | None = None
    """For one side of a translation: "en" or "zh"."""
    pair: str | None = None
    """What it shares with its translation, and with no other document of its origin."""
    origin: Origin = Origin()
    """Filled in when a corpus is loaded."""


def sides(
    name: str, pair: str, texts: Iterable[tuple[str, str]], fields: Fields | None = None
) -> list[Document]:
    """A document for each (language, text) of a translation, unless that side is blank."""
    return [
        Document(f"{name}:{language}", text, None, fields, language, pair)
        for language, text in texts
        if text.strip()
    ]

"""What every reader yields."""

from collections.abc import Sequence
from typing import NamedTuple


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

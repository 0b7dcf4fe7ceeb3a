"""Cutting long documents into parts, and gathering parts into shard-sized batches."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, TypeVar

from multiword.reading.document import Document

T = TypeVar("T")
LONGEST_PART = 1 << 19
"""Characters. Fixed, so that where a document is cut never depends on the shard size."""
_FIRST_CHINESE = "\u2e80"
_SAMPLE_STEP = 100
"""Every so-manyth character of a text is enough to tell whether it is Chinese."""

# From best to worst. Only the last two can cut through a term, in text that has gone a
# quarter of a million characters without a mark or a line end.
_CUTS = [
    re.compile(rf"(?s).*(?:{cut})")
    for cut in (r"\n\r?\n", r"[.!?]\s(?=\s*[A-Z])|[。！？]", r"[,;.]\s|[，；、]|\n", r"\s", r".")
]


class Part(NamedTuple):
    """A document, or a stretch of one that begins at character `offset`."""

    document: Document
    offset: int


def batches(
    documents: Iterable[Document], characters: int, english: int | None = None
) -> Iterator[list[Part]]:
    """The documents' parts in order, about `characters` to a batch, or `english` if not Chinese."""
    stretch = (english or characters) // characters

    def size_of(part: Part) -> int:
        text = part.document.text
        is_english = text.isascii() or max(text[::_SAMPLE_STEP]) < _FIRST_CHINESE
        # A part costs as much as some characters would, even if it is empty.
        return len(text) // (stretch if is_english else 1) + 16

    return gather(_all_parts(documents), size_of, characters)


def gather(items: Iterable[T], size_of: Callable[[T], int], enough: int) -> Iterator[list[T]]:
    """Successive lists of the items, each closed as soon as their sizes add up to `enough`."""
    batch: list[T] = []
    size = 0
    for item in items:
        batch.append(item)
        size += size_of(item)
        if size >= enough:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _all_parts(documents: Iterable[Document]) -> Iterator[Part]:
    for document in documents:
        if len(document.text) <= LONGEST_PART:
            yield Part(document, 0)
        else:
            yield from _parts(document)


def _parts(document: Document) -> Iterator[Part]:
    text, words = document.text, document.words
    start = 0
    while start < len(text):
        end = start + LONGEST_PART
        if end < len(text):
            found = (cut.match(text, end - LONGEST_PART // 2, end) for cut in _CUTS)
            end = next(filter(None, found)).end()
        inside = words and [
            word._replace(start=word.start - start, end=min(word.end, end) - start)
            for word in words[bisect_left(words, (start,)) : bisect_left(words, (end,))]
        ]
        yield Part(document._replace(text=text[start:end], words=inside), start)
        start = end

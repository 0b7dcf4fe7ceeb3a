"""Writing tagged words out as the text that they came from."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from multiword.reading.document import Document, TaggedWord
from multiword.reading.plain import HAN

_HAN = re.compile(f"[{HAN}]")


class Token(NamedTuple):
    form: str
    tag: str
    space_after: bool = True


def document_of(name: str, sentences: Iterable[Sequence[Token]]) -> Document:
    """Each sentence becomes a paragraph. No space is put beside a Chinese character."""
    pieces: list[str] = []
    words: list[TaggedWord] = []
    end = 0
    for sentence in sentences:
        gap = "\n\n" if pieces else ""
        for form, tag, space_after in sentence:
            if gap == " " and _HAN.match(form):
                gap = ""
            start = end + len(gap)
            end = start + len(form)
            pieces.append(gap + form)
            words.append(TaggedWord(start, end, tag))
            gap = " " if space_after and not _HAN.match(form[-1:]) else ""
    return Document(name, "".join(pieces), words)

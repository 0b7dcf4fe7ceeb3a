"""Plain text, which is passed on untouched."""

from collections.abc import Iterable, Iterator

from multiword.reading.decoding import text_lines, whole_text
from multiword.reading.document import Document
from multiword.reading.file import File


def read(file: File) -> Iterator[Document]:
    if file.options.lines:
        yield from _numbered(file, text_lines(file))
    else:
        yield Document(file.name, whole_text(file))


def from_paragraphs(file: File, paragraphs: Iterable[str]) -> Iterator[Document]:
    """Make one document of a marked-up file's paragraphs or, with `lines`, one of each."""
    kept = filter(None, map(str.strip, paragraphs))
    if file.options.lines:
        yield from _numbered(file, kept)
    else:
        yield Document(file.name, "\n\n".join(kept))


def _numbered(file: File, lines: Iterable[str]) -> Iterator[Document]:
    for number, line in enumerate(lines, file.part.line if file.part else 1):
        if not line.isspace():
            yield Document(f"{file.name}#{number}", line.rstrip("\r\n"))


def is_surely_prose(text: str) -> bool:
    """A quick test that no other format, and no byte-order mark, opens this text."""
    start = text[:100]
    return not (
        start.lstrip()[:1] in "\ufeff{[<#%"
        or "/" in start
        or start.startswith(("1\t", "1-", "PAR1", "msgid ", "WEBVTT"))
        or "-->" in start
        or "\0" in text
    )

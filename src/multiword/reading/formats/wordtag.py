"""`word/tag` text, as ICTCLAS, the People's Daily corpus and Penn-style taggers write it."""

import re
from collections.abc import Iterator
from functools import lru_cache

from multiword.reading.decoding import preview, text_lines
from multiword.reading.document import Document
from multiword.reading.file import File
from multiword.reading.formats import plain
from multiword.reading.tagged import Token, document_of, known, universal

# The People's Daily corpus brackets names, [中央/n 电视台/n]nt, and numbers its lines.
_TAGGED = re.compile(r"(?:\[(?!/))?(.+)/([^/\]]+)(?:\]/?[a-z]+)?")
_NAME_END = re.compile(r"(?<=[a-z])\]/?[a-z]+$")
_LINE_NUMBER = re.compile(r"^\d{8}-\d\d-\d{3}-\d{3}/m")
_CLOSING = re.compile(r"[.,;:!?%)\]}”]+$|''$|n't$|['’](?:s|re|ve|ll|d|m)?$", re.I)
_OPENING = {"(", "[", "{", "“", "``", "$"}
_ESCAPES = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"}
_SENTENCE_ENDS = {"。", "！", "？", ".", "!", "?"}


def read(file: File) -> Iterator[Document]:
    if not _is_tagged(preview(file).split()):
        yield from plain.read(file)
    elif file.options.lines:
        for number, line in enumerate(text_lines(file), 1):
            if not line.isspace():
                yield document_of(f"{file.name}#{number}", _sentences(line))
    else:
        yield document_of(file.name, (one for line in text_lines(file) for one in _sentences(line)))


def _is_tagged(items: list[str]) -> bool:
    """Nearly every item has a tag and some are nouns, unlike "and/or input/output"."""
    tags = [found[2] for item in items if (found := _TAGGED.fullmatch(item)) and known(found[2])]
    nouns = {"n", "vn", "nr", "ns", "nz", "NN", "NNS", "NNP", "NOUN", "PROPN"}
    return len(tags) >= 0.85 * (len(items) - 1) and not nouns.isdisjoint(tags)


def _sentences(line: str) -> Iterator[list[Token]]:
    tokens: list[Token] = []
    for item in _LINE_NUMBER.sub("", line).split():
        if not (parsed := _parse(item)):
            continue
        token, closing = parsed
        if tokens and closing:
            tokens[-1] = tokens[-1]._replace(space_after=False)
        if tokens and tokens[-1].form in _SENTENCE_ENDS and token.form[0].isalnum():
            yield tokens
            tokens = []
        tokens.append(token)
    if tokens:
        yield tokens


@lru_cache(maxsize=1 << 16)
def _parse(item: str) -> tuple[Token, bool] | None:
    """The token, and whether it follows the one before with no space."""
    found = _TAGGED.fullmatch(_NAME_END.sub("", item))
    if not found and item.startswith("/") and len(item) > 1:  # a tagged space
        return None
    form, tag = found.groups() if found else (item, "x")
    form = _ESCAPES.get(form, form).replace("\\/", "/")
    token = Token(form, universal(tag, form), tag != "HYPH" and form not in _OPENING)
    return token, tag == "HYPH" or bool(_CLOSING.match(form))

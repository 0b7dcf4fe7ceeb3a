"""CoNLL-U. `# newdoc` starts a document; with `lines`, every sentence does."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from multiword.errors import InputError
from multiword.reading.decoding import text_lines
from multiword.reading.document import Document
from multiword.reading.file import File, parsing
from multiword.reading.tagged import Token, document_of, universal

# Parsing the columns that we never look at would take most of the time.
_AS_WRITTEN: dict[str, Any] = dict.fromkeys(
    ("xpos", "feats", "head", "deps", "misc"), lambda line, position: line[position]
)


def read(file: File) -> Iterator[Document]:
    from conllu import parse_token_and_metadata
    from conllu.exceptions import ParseException

    name, documents = file.name, 0
    sentences: list[list[Token]] = []
    numbered = enumerate(text_lines(file), 1)
    for is_blank, group in groupby(numbered, lambda line: line[1].isspace()):
        if is_blank:
            continue
        numbers, lines = zip(*group, strict=True)
        with parsing(f"CoNLL-U from line {numbers[0]}", ParseException):
            block = "\n".join(map(str.strip, lines))
            sentence = parse_token_and_metadata(block, field_parsers=_AS_WRITTEN)
        if file.options.lines or any(key.startswith("newdoc") for key in sentence.metadata):
            if sentences:
                yield document_of(name, sentences)
            documents += 1
            label = sentence.metadata.get("sent_id" if file.options.lines else "newdoc id")
            name, sentences = f"{file.name}#{label or documents}", []
        if tokens := _tokens(sentence, numbers[0]):
            sentences.append(tokens)
    if sentences:
        yield document_of(name, sentences)


def _tokens(sentence: list[Any], line: int) -> list[Token]:
    tokens = []
    last_of_token, space_after_token = 0, True
    for word in sentence:
        tags = [word.get(column) or "_" for column in ("upos", "xpos")]
        if tags == ["_", "_"] and isinstance(word["id"], int):
            raise InputError(
                f"The sentence at line {line} has a word with no tag. "
                "Tag the text, or give it as plain text."
            )
        space_after = "SpaceAfter=No" not in (word.get("misc") or "")
        if not isinstance(word["id"], int):
            if word["id"] and word["id"][1] == "-":  # don't, followed by its words do and n't
                last_of_token, space_after_token = word["id"][2], space_after
            continue
        if word["id"] <= last_of_token:
            space_after = word["id"] == last_of_token and space_after_token
        tag = tags[1] if tags[0] == "_" or tags[1] in ("vn", "an") else tags[0]
        tokens.append(Token(word["form"], universal(tag, word["form"]), space_after))
    return tokens

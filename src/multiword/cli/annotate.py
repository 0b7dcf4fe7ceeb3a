"""`multiword annotate`."""

import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, BinaryIO

from multiword.cli.options import Input, tell_skipped
from multiword.cli.parsing import Option
from multiword.cli.printing import counted, tell
from multiword.errors import InputError, choose
from multiword.files import StrPath, check_output, plain_text_notes, replacing

if TYPE_CHECKING:
    from multiword.counting.annotation import Annotation


def _tokens(document: "Annotation") -> bytes:
    return " ".join(document.tokens).encode()


def _spans(document: "Annotation") -> bytes:
    import orjson

    text = document.text
    spans = [
        {"start": start, "end": end, "term": term, "text": text[start:end]}
        for start, end, term in document.spans
    ]
    return orjson.dumps({"id": document.name, "text": text, "spans": spans})


_FORMATS = {"txt": _tokens, "jsonl": _spans}


def annotate(
    source: Input,
    terms: Annotated[Path, Option("The list of terms to mark.", "FILE")],
    output: Annotated[
        Path | None,
        Option("File to write; its suffix picks the format.", "OUT", "-o"),
    ] = None,
    format: Annotated[
        str | None, Option("txt for tokens (the default), or jsonl for spans.", "NAME")
    ] = None,
    joiner: Annotated[str, Option("What stands for the spaces in a term.", "TEXT")] = "_",
    lowercase: Annotated[bool, Option("Write tokens in small letters.")] = False,
    words_only: Annotated[bool, Option("Leave out punctuation.")] = False,
    exact: Annotated[bool, Option("Leave plurals and other variants alone.")] = False,
) -> None:
    """Join each term into one token, or list the terms' spans; one document a line."""
    from multiword.api.annotate import TermTokenizer
    from multiword.api.corpus import Corpus
    from multiword.api.lists import files_among
    from multiword.reading import read_sources

    path = None if str(output) == "-" else output
    suffix = path.suffix[1:].lower() if path else ""
    line = choose("annotation format", format or suffix or "txt", _FORMATS)
    if any(map(str.isspace, joiner)) and line is _tokens:
        raise InputError("Spaces separate the tokens, so --joiner cannot hold one. Use _ or -.")
    inputs: list[StrPath] = [*files_among(terms, source.dictionary)]
    if path:
        check_output(path, inputs)

    # A bar would be drawn over the lines that go to the same terminal.
    pieces, dictionary, reading = source.find(bar=bool(path) or not sys.stdout.isatty())
    log = reading.log
    texts: Any
    if all(isinstance(piece, list) for piece in pieces):  # files pass through, and are not kept
        sources = [found for piece in pieces if isinstance(piece, list) for found in piece]
        texts = read_sources(sources, reading.options, log)
    else:
        texts = Corpus(reading.corpus(pieces, dictionary), log)
        dictionary = texts.sharded.dictionary
    tokenizer = TermTokenizer(
        terms,
        joiner=joiner,
        lowercase=lowercase,
        words_only=words_only,
        exact=exact,
        dictionary=dictionary,
    )
    documents = tokenizer.annotate(texts, reading.workers)
    log.files += files_among(*inputs)
    if path:
        with replacing(path, log.files) as draft, draft.open("wb") as stream:
            summary = _write(documents, line, stream, terms)
        for note in plain_text_notes(path, source.inputs) if line is _tokens else ():
            tell(note)
    else:
        summary = _write(documents, line, sys.stdout.buffer, terms)
    tell_skipped(log)
    broken = f" ({counted(log.broken_bytes, 'broken byte')})" if log.broken_bytes else ""
    tell(f"{summary}{broken}.")


def _write(
    documents: Iterable["Annotation"],
    line: Callable[["Annotation"], bytes],
    stream: BinaryIO,
    terms: Path,
) -> str:
    written = marked = listed = 0
    matched: set[int] = set()
    for document in documents:
        stream.write(line(document) + b"\n")
        written += 1
        marked += len(document.marks)
        matched.update(document.marks[:, 2].tolist())
        listed = len(document.terms)
    stream.flush()
    tell(f"{terms}: {len(matched):,} of {listed:,} entries matched.")
    return f"Marked {counted(marked, 'occurrence')} in {counted(written, 'document')}"

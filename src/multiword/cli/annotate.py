"""`multiword annotate`."""

import sys
from contextlib import ExitStack
from pathlib import Path

import click

import multiword as mw
from multiword.cli.command import READ, command
from multiword.cli.output import OUTPUT
from multiword.cli.printing import tell
from multiword.cli.source import INPUT, InputOptions
from multiword.errors import InputError, choose
from multiword.export.files import plain_text_notes, replacing
from multiword.messages import counted
from multiword.options.analyses import TokenOptions


@command
@INPUT
@click.option("--terms", type=READ, required=True, metavar="FILE", help="The terms to mark.")
@OUTPUT
@click.option("--format", metavar="NAME", help="txt for tokens (the default), or jsonl for spans.")
def annotate(
    inputs: tuple[str, ...],
    terms: Path,
    output: Path | None,
    format: str | None,
    options: TokenOptions,
    source: InputOptions,
) -> None:
    """Join each term into one token, or list the terms' spans; one document a line."""
    path = None if str(output) == "-" else output
    suffix = path.suffix[1:].lower() if path else ""
    spans = choose("annotation format", format or suffix or "txt", {"txt": False, "jsonl": True})
    if any(map(str.isspace, options.joiner)) and not spans:
        raise InputError("Spaces separate the tokens, so --joiner cannot hold one. Use _ or -.")
    arguments = source.arguments()
    if path is None and sys.stdout.isatty():  # a bar would be drawn over the lines
        arguments["progress"] = None
    texts = mw.stream_files(inputs, **arguments)
    written = marked = listed = 0
    matched: set[int] = set()
    with ExitStack() as stack:
        # The list of files grows as they are read, and is checked again at the end.
        stream = sys.stdout.buffer
        if path:
            stream = stack.enter_context(replacing(path, texts.log.files))
        for document in mw.annotate(texts, terms, **vars(options)):
            line = document.to_json() if spans else " ".join(document.tokens).encode()
            stream.write(line + b"\n")
            written, marked, listed = written + 1, marked + len(document.marks), len(document.terms)
            matched.update(document.marks[:, 2].tolist())
        stream.flush()
    for note in plain_text_notes(path, inputs) if path and not spans else ():
        tell(note)
    tell(f"{terms}: {len(matched):,} of {listed:,} entries matched.")
    note = f" ({counted(broken, 'broken byte')})" if (broken := texts.log.broken_bytes) else ""
    tell(f"Marked {counted(marked, 'occurrence')} in {counted(written, 'document')}{note}.")

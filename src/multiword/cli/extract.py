"""`multiword extract`."""

from pathlib import Path

import click

import multiword as mw
from multiword.cli.command import command
from multiword.cli.output import OUTPUT, SHORT_TABLE, Output, format_option
from multiword.cli.printing import tell
from multiword.cli.source import INPUT, InputOptions, described
from multiword.messages import counted
from multiword.options.extraction import ExtractOptions


@command
@INPUT
@OUTPUT
@format_option(terms=True)
@click.option(
    "--per-document",
    type=click.IntRange(1),
    metavar="K",
    help="Write each document's K key terms instead.",
)
def extract(
    inputs: tuple[str, ...],
    output: Path | None,
    format: str | None,
    per_document: int | None,
    options: ExtractOptions,
    source: InputOptions,
) -> None:
    """Find the terms of a corpus, best first."""
    out, rows = Output(output, format, terms=not per_document), options.top or SHORT_TABLE
    corpus = source.read(inputs)
    terms = mw.extract(corpus, **vars(source.with_reference(options)))
    if per_document:
        out.write(key_terms := mw.key_terms(corpus, terms, per_document), rows)
        listed = len(key_terms)
    else:
        wide = ["words", "variants", "source", "language", "kind", "definition"]
        if options.explain or options.scores:
            wide.append("example")
        out.write(terms.lazy().drop(wide if out.to_terminal else []), rows, terms.review)
        listed = len(terms)
    summary = f"{counted(len(terms), 'term')} from {described(corpus)}"
    more = " Write them all with -o FILE." if out.to_terminal and listed > rows else ""
    tell(f"{summary}; method {options.method}, minimum count {terms.min_count}.{more}")

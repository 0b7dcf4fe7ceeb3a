"""`multiword kwic`."""

from pathlib import Path

import click

from multiword.cli.command import READ, command
from multiword.cli.output import OUTPUT, Output, format_option
from multiword.cli.printing import tell
from multiword.cli.source import INPUT, InputOptions, described
from multiword.errors import InputError
from multiword.messages import counted
from multiword.options.analyses import ConcordanceOptions

_SHOWN = 200
"""Lines that a terminal gets, unless --limit says how many."""
TERM = click.option("--term", multiple=True, metavar="PHRASE", help="A phrase; repeatable.")
TERMS = click.option("--terms", type=READ, metavar="FILE", help="A list of phrases.")


@command
@INPUT
@TERM
@TERMS
@OUTPUT
@format_option(terms=False)
def kwic(
    inputs: tuple[str, ...],
    term: tuple[str, ...],
    terms: Path | None,
    output: Path | None,
    format: str | None,
    options: ConcordanceOptions,
    source: InputOptions,
) -> None:
    """Show each occurrence of a term in its context."""
    if not (term or terms):
        raise InputError("Say what to look for, with --term PHRASE or --terms FILE.")
    out, corpus = Output(output, format), source.read(inputs)
    lines = corpus.concordance([*term, *filter(None, [terms])], **vars(options))
    if out.to_terminal:  # a narrow terminal drops columns from the right
        lines = lines.select("left", "match", "right", "document", "start", "end")
    rows = None if options.limit else _SHOWN
    out.write(lines, rows)
    cut = out.to_terminal and rows is not None and len(lines) > rows
    more = f" These are the first {rows}; write them all with -o FILE." if cut else ""
    tell(f"{counted(len(lines), 'line')} from {described(corpus)}.{more}")

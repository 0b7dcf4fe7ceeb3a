"""`multiword pair`."""

from pathlib import Path

import click

import multiword as mw
from multiword.cli.command import READ, command
from multiword.cli.output import OUTPUT, SHORT_TABLE, Output, format_option
from multiword.cli.printing import tell
from multiword.cli.source import INPUT, InputOptions, described
from multiword.messages import counted
from multiword.options.pairing import PairOptions


@command
@INPUT
@click.option("--terms", type=READ, metavar="FILE", help="Pair the terms of this list.")
@OUTPUT
@format_option(terms=True)
def pair(
    inputs: tuple[str, ...],
    terms: Path | None,
    output: Path | None,
    format: str | None,
    options: PairOptions,
    source: InputOptions,
) -> None:
    """Pair terms with their translations."""
    out, rows = Output(output, format, terms=True), options.top or SHORT_TABLE
    corpus = source.read(inputs)
    pairs = mw.pair(corpus, terms, **vars(source.with_reference(options)))
    wide = ["example", "example_translation", "source", "language"] if out.to_terminal else []
    out.write(pairs.table.drop(wide), rows, pairs.review)
    paired = f"{pairs.table['translation'].count():,} of {counted(len(pairs), 'term')}"
    more = " Write them all with -o FILE." if out.to_terminal and len(pairs) > rows else ""
    tell(f"Paired {paired} from {described(corpus)}.{more}")

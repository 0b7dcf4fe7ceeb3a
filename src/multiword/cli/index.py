"""`multiword index`."""

import click

import multiword as mw
from multiword.cli.command import command
from multiword.cli.printing import tell
from multiword.cli.source import INPUT, InputOptions, described
from multiword.errors import InputError
from multiword.options.input import IndexOptions


@command
@INPUT
@click.option("-o", "--output", required=True, metavar="INDEX", help="Folder or URL.")
def index(
    inputs: tuple[str, ...], output: str, options: IndexOptions, source: InputOptions
) -> None:
    """Split and tag documents once, into an index that every command takes as INPUT."""
    if output in ("", "-"):
        raise InputError("An index is a folder. Name one with -o.")
    corpus = mw.write_index(inputs, output, **vars(options), **source.arguments())
    tell(f"{output} holds {described(corpus)}.")

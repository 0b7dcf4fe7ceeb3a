"""A table to a file, a pipe or the terminal."""

import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from multiword.cli.command import WRITTEN
from multiword.cli.printing import BAR, tell
from multiword.errors import InputError
from multiword.export.formats import FORMATS, find_format
from multiword.export.output import Review, save, write

if TYPE_CHECKING:
    import polars as pl

SHORT_TABLE = 25
"""Rows shown in a terminal."""
OUTPUT = click.option(
    "-o",
    "--output",
    type=WRITTEN,
    metavar="OUT",
    help="File to write; its suffix picks the format.",
)


def format_option(terms: bool) -> Callable[[Any], Any]:
    """Glossary formats are offered only for a list of terms."""
    names = [name for name, format in FORMATS.items() if terms or format.any_table]
    return click.option("--format", metavar="NAME", help=f"One of: {', '.join(names)}.")


class Output:
    def __init__(self, path: Path | None, format: str | None, terms: bool = False) -> None:
        """Finds what is wrong with the options before any long work."""
        self.path = None if str(path) == "-" else path
        self.format = find_format(self.path, format, terms=terms)
        self.to_terminal = self.path is None and format is None and sys.stdout.isatty()
        if self.path is None and self.format.binary and sys.stdout.isatty():
            raise InputError(f"{format} cannot be shown in a terminal. Name a file with -o.")

    def write(
        self,
        table: "pl.DataFrame | pl.LazyFrame",
        rows: int | None = SHORT_TABLE,
        review: Review | None = None,
    ) -> None:
        """`rows` limits only what a terminal shows."""
        BAR.clear()
        notes = []
        if self.to_terminal:
            from multiword.cli.terminal import show  # loads Rich and Polars

            show(table, rows=rows)
        elif self.path is None:
            notes = write(table, sys.stdout.buffer, self.format.name, review=review)
        else:
            given = click.get_current_context().params
            notes = save(
                table,
                self.path,
                self.format.name,
                inputs=filter(os.path.isdir, given.get("inputs", ())),
                review=review,
                decisions=given.get("decisions"),
            )
        for note in notes:
            tell(note)

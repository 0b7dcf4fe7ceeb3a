"""`multiword report`."""

from dataclasses import replace
from pathlib import Path

import click

import multiword as mw
from multiword.cli.command import WRITTEN, command
from multiword.cli.printing import tell
from multiword.cli.source import INPUT, InputOptions, described
from multiword.messages import counted, some
from multiword.options.extraction import SelectionOptions
from multiword.options.report import ReportOptions, check_page_name


@command
@INPUT
@click.option(
    "-o", "--output", type=WRITTEN, required=True, metavar="OUT", help="The .html to write."
)
def report(
    inputs: tuple[str, ...],
    output: Path,
    options: ReportOptions,
    selection: SelectionOptions,
    source: InputOptions,
) -> None:
    """Write an offline page on which to review terms."""
    check_page_name(output)
    corpus = source.read(inputs)
    options = replace(options, title=options.title or _title(inputs))
    written = mw.write_report(
        corpus, output, **vars(options), **vars(source.with_reference(selection))
    )
    tell(
        f"{counted(written.terms, 'term')} from {described(corpus)}. "
        f"Open {output} in a browser; it holds excerpts of the corpus."
    )


def _title(inputs: tuple[str, ...]) -> str:
    """The inputs' own names. Folders above them, and addresses, stay out of the page."""
    names = [Path(given).resolve().name for given in inputs if "://" not in given and given != "-"]
    return f"Terms in {some(names, 3)}" if names else ""

"""`multiword compare`."""

from pathlib import Path

import multiword as mw
from multiword.cli.command import command
from multiword.cli.fit import PLOT, by_option
from multiword.cli.kwic import TERM, TERMS
from multiword.cli.output import OUTPUT, Output, format_option
from multiword.cli.printing import tell
from multiword.cli.source import INPUT, InputOptions, described
from multiword.export.charts import chart_format
from multiword.messages import counted
from multiword.options.comparing import CompareOptions

_SHOWN = 10
"""Terms of each group that a terminal gets, unless --top says how many."""


@command
@INPUT
@by_option(required=True)
@TERM
@TERMS
@OUTPUT
@format_option(terms=False)
@PLOT
def compare(
    inputs: tuple[str, ...],
    by: str,
    term: tuple[str, ...],
    terms: Path | None,
    output: Path | None,
    format: str | None,
    plot: Path | None,
    options: CompareOptions,
    source: InputOptions,
) -> None:
    """List each group's most typical terms, or follow terms through time."""
    if plot:
        chart_format(plot)
    out, phrases = Output(output, format), [*term, *filter(None, [terms])] or None
    corpus = source.read(inputs)
    result = mw.compare(corpus, by, phrases, **vars(source.with_reference(options)))
    if plot:
        result.plot(plot)
    table, note = result.table, ""
    if out.to_terminal and not options.top:
        table = table.group_by("group", maintain_order=True).head(_SHOWN)
    if len(table) < len(result.table):
        note = f" These are the first {_SHOWN} of each; write them all with -o FILE."
    out.write(table, rows=None)
    tell(f"{counted(len(result.groups), 'group')} in {described(corpus)}.{note}")

"""`multiword evaluate`."""

from pathlib import Path

import click

import multiword as mw
from multiword.cli.command import command, protect
from multiword.cli.output import OUTPUT, Output, format_option
from multiword.cli.printing import tell
from multiword.messages import counted
from multiword.options.analyses import EvaluateOptions


@command
@click.argument("ranked")
@click.option(
    "--gold", required=True, metavar="FILE", help="A term list, or JSON Lines of text and terms."
)
@OUTPUT
@format_option(terms=False)
def evaluate(
    ranked: str, gold: str, output: Path | None, format: str | None, options: EvaluateOptions
) -> None:
    """Compare RANKED, a list of terms with the best first, with a gold list."""
    protect([ranked, gold])
    out = Output(output, format)
    result = mw.evaluate(ranked, gold, **vars(options))
    table = result.to_polars()
    if out.to_terminal:  # one row would be too wide
        cells = [f"{v:,}" if isinstance(v, int) else f"{v:.4f}" for v in table.row(0)]
        table = type(table)({"measure": table.columns, "value": cells})
    out.write(table, rows=None)
    summary = f"{counted(result.listed, 'term')} against {counted(result.gold, 'gold term')}"
    singles = counted(result.single_word_gold, "single-word gold term")
    if not result.single_word_gold:
        note = ""
    elif options.multiword_only:
        note = f" Left out {singles}."
    else:
        note = f" Recall counts {singles}; --multiword-only leaves single words out."
    tell(f"{summary}; {options.match} matching.{note}")

"""`multiword fit`."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

import multiword as mw
from multiword.cli.command import WRITTEN, command
from multiword.cli.kwic import TERM, TERMS
from multiword.cli.output import OUTPUT, SHORT_TABLE, Output, format_option
from multiword.cli.printing import printable, tell
from multiword.cli.source import InputOptions, described
from multiword.errors import InputError
from multiword.export.charts import CHART_FORMATS, chart_format, save_chart
from multiword.messages import counted
from multiword.options.analyses import FEW_TERMS, FitOptions
from multiword.options.extraction import SelectionOptions

PLOT = click.option(
    "--plot", type=WRITTEN, metavar="FILE", help=f"Save a chart: {', '.join(CHART_FORMATS)}."
)


def by_option(required: bool) -> Callable[[Any], Any]:
    help = "Group by a field; also FIELD=A,B, DATE:year and DATE:month."
    return click.option("--by", required=required, metavar="FIELD", help=help)


@command
@click.argument("inputs", nargs=-1, metavar="[INPUT]...")
@TERM
@TERMS
@by_option(required=False)
@OUTPUT
@format_option(terms=False)
@click.option("--by-count", is_flag=True, help="Write the paper's table for each term.")
@click.option("--held-out", is_flag=True, help="Compare models on unseen documents.")
@click.option("--zipf", is_flag=True, help="Write the share of terms at each count.")
@PLOT
def fit(
    inputs: tuple[str, ...],
    term: tuple[str, ...],
    terms: Path | None,
    by: str | None,
    output: Path | None,
    format: str | None,
    by_count: bool,
    held_out: bool,
    zipf: bool,
    plot: Path | None,
    options: FitOptions,
    selection: SelectionOptions,
    source: InputOptions,
) -> None:
    """Model how often terms occur in a document: given phrases, or all extracted terms."""
    if bool(inputs) == (options.histogram is not None):
        raise InputError("Give INPUT to read, or a --histogram, but not both.")
    if by_count + held_out + zipf > 1:
        raise InputError("Give only one of --by-count, --held-out and --zipf.")
    if plot and (held_out or (zipf and by)):
        raise InputError("--held-out has no chart, nor has --zipf with --by. Leave out --plot.")
    if plot:
        chart_format(plot)
    out, phrases = Output(output, format), [*term, *filter(None, [terms])] or None
    corpus = source.read(inputs) if inputs else None
    fits = mw.fit(corpus, phrases, by=by, **vars(options), **vars(source.with_reference(selection)))
    if plot:
        save_chart(fits.zipf_chart() if zipf else fits.chart(), plot)
    if by is not None and corpus is not None:
        if zipf:
            out.write(fits.stacked(lambda one: one.zipf().spectrum))
        elif held_out or by_count:
            out.write(fits.stacked(mw.Fits.held_out if held_out else mw.Fits.paper_table))
        else:
            out.write(fits.stacked(lambda one: one.summary if out.to_terminal else one.table))
        more = f" A terminal shows {SHORT_TABLE} rows; write all with -o FILE." * out.to_terminal
        tell(f"{counted(len(fits), 'group')} in {described(corpus)}.{more}")
        return
    # Extracted terms never count as few: a pipe's columns must not depend on the text.
    few = (phrases or options.histogram) and len(fits) <= FEW_TERMS
    note = ""
    if held_out:
        out.write(fits.held_out())
        note = " Log-loss is in nats a term, for half of the documents."
    elif zipf:
        law = fits.zipf()
        out.write(law.spectrum)
        note = (
            f" Exponents: {law.exponent:.2f} for count against rank, "
            f"{law.spectrum_exponent:.2f} for the share of terms at each count."
        )
    elif not (by_count or (few and output is None and format is None)):
        out.write(fits.summary if out.to_terminal else fits.table)
        note = _first(SHORT_TABLE, len(fits)) if out.to_terminal else ""
    elif out.to_terminal:
        _show_papers_tables(fits, out)
        note = _first(FEW_TERMS, len(fits))
    else:
        out.write(fits.paper_table())
    if plot and not zipf and len(fits) > FEW_TERMS:
        note += f" The chart has the first {FEW_TERMS}; choose others with --term."
    tell(f"{counted(len(fits), 'term')} in {described(corpus) if corpus else 'a histogram'}.{note}")


def _first(shown: int, terms: int) -> str:
    return f" These are the first {shown}; write them all with -o FILE." if terms > shown else ""


def _show_papers_tables(fits: "mw.Fits", out: Output) -> None:
    import polars as pl

    # As decimals, percentages keep the paper's two places.
    two_places = pl.col(pl.Float64).round(2).cast(pl.Decimal(scale=2))
    out.write(fits.summary.head(FEW_TERMS))
    for term in fits.terms[:FEW_TERMS]:
        print(f"\n{printable(term)}: percentage of documents at each count\n")
        out.write(fits.paper_table(term).drop("term").with_columns(two_places), rows=None)
        print()
        models = fits.table.filter(term=term).select("model", "aic", "p_value")
        parameters = [fits.model(term, name).describe() for name in models["model"]]
        out.write(models.with_columns(parameters=pl.Series(parameters)))
    print()

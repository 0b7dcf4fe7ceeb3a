"""`multiword fit`."""

from dataclasses import dataclass, fields
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import multiword as mw
from multiword.cli.options import Candidates, Input, Ranking, described
from multiword.cli.parsing import Argument, Option
from multiword.cli.printing import SHORT_TABLE, Output, counted, tell
from multiword.distributions import MODELS, model_names
from multiword.errors import InputError
from multiword.files import check_output
from multiword.report.charts import CHART_FORMATS, chart_format, save_chart

if TYPE_CHECKING:
    from multiword.api.fits import Fits


@dataclass(frozen=True)
class OptionalInput(Input):
    inputs: Annotated[
        list[str] | None,
        Argument("Files, folders, an index, or - for stdin.", "INPUT"),
    ] = None  # type: ignore[assignment]


def fit(
    source: OptionalInput,
    out: Output,
    term: Annotated[list[str] | None, Option("A phrase to fit; repeatable.", "PHRASE")] = None,
    terms: Annotated[Path | None, Option("A list of phrases to fit.", "FILE")] = None,
    exact: Annotated[bool, Option("Count no plurals or other variants.")] = False,
    histogram: Annotated[
        str | None, Option("Documents by count, in place of INPUT.", "0:165,1:9,3:2")
    ] = None,
    models: Annotated[str, Option(f"Any of: {', '.join(MODELS)}.", "A,B")] = "",
    by_count: Annotated[bool, Option("Write the paper's table for each term.")] = False,
    held_out: Annotated[bool, Option("Compare models on unseen documents.")] = False,
    zipf: Annotated[bool, Option("Write the share of terms at each count.")] = False,
    plot: Annotated[
        Path | None, Option(f"Save a chart, as one of: {', '.join(CHART_FORMATS)}.", "FILE")
    ] = None,
    top: Annotated[int | None, Option("Fit only the best N extracted terms.", "N")] = None,
    all: Annotated[bool, Option("Fit every candidate.")] = False,
    *,
    ranking: Ranking,
    candidates: Candidates,
) -> None:
    """Model how often terms occur in a document: given phrases, or all extracted terms."""
    from multiword.api.fits import FEW_TERMS
    from multiword.api.lists import files_among, tell_matches, terms_in

    faults = {
        "Give INPUT to read, or a --histogram": not source.inputs and histogram is None,
        "Give INPUT or --histogram, not both": source.inputs and histogram is not None,
        "Give only one of --by-count, --held-out and --zipf": by_count + held_out + zipf > 1,
        "--held-out has no chart. Leave out --plot": held_out and plot,
    }
    for message, found in faults.items():
        if found:
            raise InputError(f"{message}.")
    chosen = model_names(models)
    lists = files_among(terms, candidates.stop_words, candidates.exclude, ranking.ranker)
    out.check(lists, terms=False)
    if plot:
        chart_format(plot)
        check_output(plot, lists)
    listed = terms_in(terms)
    phrases = (*(term or ()), *listed) if term or terms else None
    extraction = _changed(ranking) | _changed(candidates)
    extraction |= ({} if top is None else {"top": top}) | ({"all": all} if all else {})

    corpus = source.read() if source.inputs else None
    if corpus:
        tell_matches(corpus.sharded, terms, listed)
    fits = mw.fit(corpus, phrases, exact=exact, models=chosen, histogram=histogram, **extraction)
    inputs = fits.inputs + lists
    if plot:
        save_chart(fits.zipf_chart() if zipf else fits.chart(), plot, inputs)
    # Extracted terms never count as few: a pipe's columns must not depend on the text.
    few = (phrases or histogram) and len(fits) <= FEW_TERMS
    note = ""
    if held_out:
        out.write(fits.held_out(), inputs)
        note = " Log-loss is in nats a term, for half of the documents."
    elif zipf:
        law = fits.zipf()
        out.write(law.spectrum, inputs)
        note = (
            f" Exponents: {law.exponent:.2f} for count against rank, "
            f"{law.spectrum_exponent:.2f} for the share of terms at each count."
        )
    elif by_count or (few and out == Output()):
        if out.to_terminal:
            _show_papers_tables(fits, out, FEW_TERMS)
        else:
            out.write(fits.paper_table(), inputs)
        note = _first(FEW_TERMS, len(fits)) if out.to_terminal else ""
    else:
        out.write(fits.summary if out.to_terminal else fits.table, inputs)
        note = _first(SHORT_TABLE, len(fits)) if out.to_terminal else ""
    if plot and not zipf and len(fits) > FEW_TERMS:
        note += f" The chart has the first {FEW_TERMS}; choose others with --term."
    tell(f"{counted(len(fits), 'term')} in {described(corpus) if corpus else 'a histogram'}.{note}")


def _changed(group: Ranking | Candidates) -> dict[str, Any]:
    """The options of a group that differ from their defaults."""
    given = vars(group)
    return {f.name: given[f.name] for f in fields(group) if given[f.name] != f.default}


def _first(shown: int, terms: int) -> str:
    return f" These are the first {shown}; write them all with -o FILE." if terms > shown else ""


def _show_papers_tables(fits: "Fits", out: Output, shown: int) -> None:
    import polars as pl

    from multiword.export.cells import one_line

    # As decimals, percentages keep the paper's two places.
    two_places = pl.col(pl.Float64).round(2).cast(pl.Decimal(scale=2))
    summary = fits.summary.head(shown)
    out.write(summary, ())
    for term, heading in summary.select("term", heading=one_line(pl.col("term"))).iter_rows():
        print(f"\n{heading}: percentage of documents at each count\n")
        out.write(fits.paper_table(term).drop("term").with_columns(two_places), (), rows=None)
        print()
        models = fits.table.filter(term=term).select("model", "aic", "p_value")
        parameters = [fits.model(term, name).describe() for name in models["model"]]
        out.write(models.with_columns(parameters=pl.Series(parameters)), ())
    print()

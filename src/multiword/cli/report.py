"""`multiword report`."""

from pathlib import Path
from typing import Annotated

import multiword as mw
from multiword.cli.options import Candidates, Input, Ranking, described
from multiword.cli.parsing import Option
from multiword.cli.printing import counted, tell
from multiword.report import COMPARED, EXAMPLES, TOP


def report(
    source: Input,
    output: Annotated[Path, Option("The .html to write.", "OUT", "-o")],
    ranking: Ranking,
    candidates: Candidates,
    top: Annotated[int | None, Option(f"List the best N terms. [default: {TOP}]", "N")] = None,
    all: Annotated[bool, Option("List every candidate, ranked.")] = False,
    examples: Annotated[int, Option("Concordance lines for each term.", "N")] = EXAMPLES,
    title: Annotated[str, Option("The page's title. [default: the input's name]", "TEXT")] = "",
    decisions: Annotated[Path | None, Option("An earlier review to go on from.", "FILE")] = None,
    gold: Annotated[Path | None, Option("Terms to draw precision and recall by.", "FILE")] = None,
    compare: Annotated[
        str, Option(f"Methods to draw with --gold. [default: {', '.join(COMPARED)}]", "A,B")
    ] = "",
    reference: Annotated[
        list[str] | None, Option("A general corpus for keyness to compare with.", "INPUT")
    ] = None,
) -> None:
    """Write an offline page on which to review terms."""
    from multiword.report.html import check_report_path
    from multiword.report.vega import vega_script

    check_report_path(output, ())
    vega_script()
    corpus = source.read()
    written = mw.write_report(
        corpus,
        output,
        **vars(ranking),
        **vars(candidates),
        top=top,
        all=all,
        examples=examples,
        title=title or _title(source.inputs),
        decisions=decisions,
        gold=gold,
        compare=compare,
        reference=Input(reference).read() if reference else None,
    )
    tell(
        f"{counted(written.terms, 'term')} from {described(corpus)}. "
        f"Open {output} in a browser; it holds excerpts of the corpus."
    )


def _title(inputs: list[str]) -> str:
    """The inputs' own names. Folders above them, and addresses, stay out of the page."""
    names = [Path(given).resolve().name for given in inputs if "://" not in given and given != "-"]
    more = f" and {len(names) - 3:,} more" if len(names) > 3 else ""
    return f"Terms in {', '.join(names[:3])}{more}" if names else "Terms"

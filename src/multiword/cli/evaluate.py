"""`multiword evaluate`."""

from typing import Annotated

import multiword as mw
from multiword.cli.parsing import Argument, Option
from multiword.cli.printing import Output, counted, tell
from multiword.evaluation import MATCHES, RANKS


def evaluate(
    ranked: Annotated[str, Argument("A term list or table, best first.", "RANKED")],
    gold: Annotated[str, Option("A term list, or JSON Lines of text and terms.", "FILE")],
    out: Output,
    match: Annotated[str, Option(f"One of: {', '.join(MATCHES)}.", "NAME")] = "exact",
    multiword_only: Annotated[bool, Option("Leave single words out of both lists.")] = False,
    at: Annotated[
        list[int] | None, Option(f"A rank to give the precision at. [default: {RANKS}]", "K")
    ] = None,
) -> None:
    """Compare a ranked list of terms with a gold list."""
    out.check([ranked, gold], terms=False)
    result = mw.evaluate(ranked, gold, match, multiword_only=multiword_only, at=at or RANKS)
    table = result.to_polars()
    if out.to_terminal:  # one row would be too wide
        cells = [f"{v:,}" if isinstance(v, int) else f"{v:.4f}" for v in table.row(0)]
        table = type(table)({"measure": table.columns, "value": cells})
    out.write(table, [ranked, gold], rows=None)
    summary = f"{counted(result.listed, 'term')} against {counted(result.gold, 'gold term')}"
    singles = counted(result.single_word_gold, "single-word gold term")
    if not result.single_word_gold:
        note = ""
    elif multiword_only:
        note = f" Left out {singles}."
    else:
        note = f" Recall counts {singles}; --multiword-only leaves single words out."
    tell(f"{summary}; {match} matching.{note}")

"""`multiword kwic`."""

from pathlib import Path
from typing import Annotated

from multiword.cli.options import Input, described
from multiword.cli.parsing import Option
from multiword.cli.printing import Output, counted, tell
from multiword.errors import InputError

_SHOWN = 200
"""Lines that a terminal gets, unless --limit says how many."""


def kwic(
    source: Input,
    out: Output,
    term: Annotated[list[str] | None, Option("A phrase to find; repeatable.", "PHRASE")] = None,
    terms: Annotated[Path | None, Option("A list of phrases to find.", "FILE")] = None,
    width: Annotated[int, Option("Columns of context on each side.", "N")] = 40,
    limit: Annotated[int | None, Option("Lines a term, spread over its documents.", "N")] = None,
    exact: Annotated[bool, Option("Leave out plurals and other variants.")] = False,
) -> None:
    """Show each occurrence of a term in its context."""
    from multiword.api.concordance import concordance
    from multiword.api.lists import files_among, tell_matches, terms_in

    listed = terms_in(terms)
    phrases = (*(term or ()), *listed)
    if not phrases:
        raise InputError("Say what to look for, with --term PHRASE or --terms FILE.")
    out.check(files_among(terms), terms=False)
    corpus = source.read()
    tell_matches(corpus.sharded, terms, listed)
    lines = concordance(corpus, phrases, width=width, limit=limit, exact=exact)
    if out.to_terminal:  # a narrow terminal drops columns from the right
        lines = lines.select("left", "match", "right", "document", "start", "end")
    rows = None if limit else _SHOWN
    out.write(lines, (*corpus.files, *files_among(terms)), rows)
    cut = out.to_terminal and rows is not None and len(lines) > rows
    more = f" These are the first {rows}; write them all with -o FILE." if cut else ""
    tell(f"{counted(len(lines), 'line')} from {described(corpus)}.{more}")

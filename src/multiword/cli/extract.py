"""`multiword extract`."""

from pathlib import Path
from typing import Annotated

import multiword as mw
from multiword.cli.options import Candidates, Input, Ranking, described
from multiword.cli.parsing import Option
from multiword.cli.printing import SHORT_TABLE, Output, counted, tell


def extract(
    source: Input,
    out: Output,
    ranking: Ranking,
    candidates: Candidates,
    top: Annotated[int | None, Option("Write only the best N terms.", "N")] = None,
    all: Annotated[bool, Option("Write every candidate, ranked.")] = False,
    scores: Annotated[str, Option("Further methods to add as columns.", "A,B")] = "",
    explain: Annotated[bool, Option("Say what moved each term's score.")] = False,
    decisions: Annotated[
        Path | None, Option("A review: keep its accepted terms and drop the rejected.", "FILE")
    ] = None,
    per_document: Annotated[
        int | None, Option("Write each document's K key terms instead.", "K")
    ] = None,
    reference: Annotated[
        list[str] | None, Option("A general corpus for keyness to compare with.", "INPUT")
    ] = None,
) -> None:
    """Find the terms of a corpus, best first."""
    out.check((), terms=per_document is None)
    corpus = source.read()
    terms = mw.extract(
        corpus,
        **vars(ranking),
        **vars(candidates),
        top=top,
        all=all,
        scores=scores,
        explain=explain,
        decisions=decisions,
        reference=Input(reference, memory=source.memory).read() if reference else None,
    )
    table = terms.lazy() if per_document is None else mw.key_terms(corpus, terms, per_document)
    if out.to_terminal and per_document is None:
        table = table.drop("words", "variants", "source", *["example"] * (explain or bool(scores)))
    rows = top or SHORT_TABLE
    out.write(table, terms.inputs, rows, terms.review if per_document is None else None)
    summary = f"{counted(len(terms), 'term')} from {described(corpus)}"
    listed = len(table) if per_document else len(terms)  # type: ignore[arg-type]
    more = " Write them all with -o FILE." if out.to_terminal and listed > rows else ""
    tell(f"{summary}; method {ranking.method}, minimum count {terms.min_count}.{more}")

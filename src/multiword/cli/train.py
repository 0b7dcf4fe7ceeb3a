"""`multiword train`."""

from pathlib import Path
from typing import Annotated

import multiword as mw
from multiword.cli.options import Candidates, Input, described
from multiword.cli.parsing import Option
from multiword.cli.printing import counted, tell
from multiword.files import check_output


def train(
    source: Input,
    candidates: Candidates,
    output: Annotated[Path, Option("The ranker to write.", "RANKER.json", "-o")],
    gold: Annotated[Path | None, Option("Some or all of these texts' terms.", "FILE")] = None,
    complete: Annotated[bool, Option("Take every other candidate for a non-term.")] = False,
    rejected: Annotated[Path | None, Option("Non-terms.", "FILE")] = None,
    decisions: Annotated[Path | None, Option("Accepted and rejected terms.", "FILE")] = None,
) -> None:
    """Adapt the default ranker to your own terms."""
    check_output(output)
    corpus = source.read()
    ranker = mw.train(
        corpus, gold, complete=complete, rejected=rejected, decisions=decisions, **vars(candidates)
    )
    ranker.save(output)
    terms, judged = ranker.learnt_from
    tell(
        f"Learnt from {counted(terms, 'term')} among {counted(judged, 'candidate')} in "
        f"{described(corpus)}. Use it with: multiword extract INPUT --ranker {output}"
    )

"""`multiword train`."""

from pathlib import Path

import click

import multiword as mw
from multiword.cli.command import WRITTEN, command
from multiword.cli.printing import tell
from multiword.cli.source import INPUT, InputOptions, described
from multiword.messages import counted
from multiword.options.extraction import CandidateOptions, TrainOptions


@command
@INPUT
@click.option(
    "-o", "--output", type=WRITTEN, required=True, metavar="RANKER.json", help="The file to write."
)
def train(
    inputs: tuple[str, ...],
    output: Path,
    labels: TrainOptions,
    candidates: CandidateOptions,
    source: InputOptions,
) -> None:
    """Adapt the ranking to your own terms."""
    corpus = source.read(inputs)
    ranker = mw.train(corpus, **vars(labels), **vars(candidates))
    ranker.save(output)
    terms, judged = ranker.learnt_from
    method = "" if labels.method == "combined" else f" --method {labels.method}"
    tell(
        f"Learnt from {counted(terms, 'term')} among {counted(judged, 'candidate')} in "
        f"{described(corpus)}. Use it with: multiword extract INPUT{method} --ranker {output}"
    )

"""INPUT, and the options for reading it."""

from dataclasses import dataclass, replace
from typing import Any, TypeVar

import click

import multiword as mw
from multiword.cli.command import READ, paths_of, protect
from multiword.cli.printing import progress
from multiword.head_start import take_head_start
from multiword.messages import counted
from multiword.options.extraction import SelectionOptions
from multiword.options.input import ReadOptions, Resources, Segmenting

Selection = TypeVar("Selection", bound=SelectionOptions)
INPUT = click.argument("inputs", nargs=-1, required=True, metavar="INPUT...")


@dataclass(frozen=True)
class InputOptions(Resources, ReadOptions, Segmenting):
    def arguments(self) -> dict[str, Any]:
        return vars(self) | {"progress": progress(), "ignore": tuple(paths_of(READ))}

    def read(self, inputs: tuple[str, ...]) -> "mw.Corpus":
        if self.scheduler is None:
            take_head_start(inputs, lambda: mw.extract)
        corpus = mw.Corpus.from_files(inputs, **self.arguments())
        protect(corpus.files)
        return corpus

    def with_reference(self, options: Selection) -> Selection:
        """The options, with the files of `--reference` read as a corpus."""
        if options.reference is None:
            return options
        return replace(options, reference=InputOptions(memory=self.memory).read(options.reference))


def described(corpus: "mw.Corpus") -> str:
    """The corpus's share of a summary line."""
    notes = [counted(corpus.words, "word"), *corpus.log.losses()]
    return f"{counted(len(corpus), 'document')} ({', '.join(notes)})"

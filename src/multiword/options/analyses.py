"""Options for what is done with a list of terms."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from multiword.options import Options, option

FEW_TERMS = 12
"""As many as can be read table by table, or seen in one chart."""


@dataclass(frozen=True)
class Matching(Options):
    exact: bool = option(False, "Match no plurals or other variants.")


@dataclass(frozen=True)
class ConcordanceOptions(Matching):
    width: int = option(40, "Columns of context on each side.", least=0)
    limit: int | None = option(None, "Lines a term, spread over its documents.", int, least=1)


@dataclass(frozen=True)
class TokenOptions(Matching):
    joiner: str = option("_", "What stands for the spaces in a term.", str, "TEXT")
    lowercase: bool = option(False, "Write tokens in small letters.")
    words_only: bool = option(False, "Leave out punctuation.")


@dataclass(frozen=True)
class FitOptions(Matching):
    models: str | Iterable[str] = option(
        "",
        "Any of: poisson, zib, g, k-mixture, two-poisson, negative-binomial, g-length.",
        metavar="A,B",
    )
    histogram: str | Mapping[int, int] | None = option(
        None, "Documents by count, in place of INPUT.", str, "0:165,1:9,3:2"
    )


@dataclass(frozen=True)
class EvaluateOptions(Options):
    match: str = option("exact", "One of: exact, approximate.", positional=True)
    multiword_only: bool = option(False, "Leave single words out of both lists.")
    at: Iterable[int] = option(
        (10, 100, 1000), "A rank to give the precision at.", int, repeatable=True
    )

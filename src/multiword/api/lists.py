"""Arguments that are lists of terms or words."""

import os
from collections.abc import Iterable
from pathlib import Path

from multiword import reading
from multiword.counting.phrase_lists import searchable
from multiword.errors import InputError
from multiword.files import StrPath

TermList = StrPath | Iterable[str]
"""The path of a list file, or the terms themselves. A string is always a path."""


def terms_in(given: TermList | None) -> tuple[str, ...]:
    if given is None:
        return ()
    if isinstance(given, str | os.PathLike):
        return searchable(reading.read_terms(given))
    terms = tuple(given)
    for place, term in enumerate(terms):
        if not isinstance(term, str):
            raise InputError(f"Item {place} of the list of terms is {term!r}, not a string.")
    return terms


def dictionary_in(given: TermList | None) -> tuple[str, ...]:
    if isinstance(given, str | os.PathLike):
        return tuple(reading.read_terms(given))
    return terms_in(given)


def decisions_in(path: StrPath | None) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The accepted and the rejected terms of a review."""
    decided = {} if path is None else reading.read_decisions(path)
    return (
        searchable([term for term, accepted in decided.items() if accepted]),
        searchable([term for term, accepted in decided.items() if not accepted]),
    )


def names_in(given: str | Iterable[str]) -> tuple[str, ...]:
    """Names of methods, given one by one or as "a,b"."""
    names = given.split(",") if isinstance(given, str) else given
    return tuple(name.strip() for name in names if name.strip())


def files_among(*given: object) -> tuple[Path, ...]:
    """The arguments that are paths: inputs that no output may replace."""
    return tuple(Path(item).absolute() for item in given if isinstance(item, str | os.PathLike))

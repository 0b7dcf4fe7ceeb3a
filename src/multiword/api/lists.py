"""Arguments that are lists of terms or words."""

import os
from collections.abc import Iterable
from pathlib import Path

from multiword import reading
from multiword.errors import InputError
from multiword.files import StrPath

TermList = StrPath | Iterable[str]
"""The path of a list file, or the terms themselves. A string is always a path."""


def terms_in(given: TermList | None) -> tuple[str, ...]:
    if given is None:
        return ()
    if isinstance(given, str | os.PathLike):
        return tuple(reading.read_terms(given))
    terms = tuple(given)
    for place, term in enumerate(terms):
        if not isinstance(term, str):
            raise InputError(f"Item {place} of the list of terms is {term!r}, not a string.")
    return terms


def dictionary_in(given: TermList | None) -> tuple[str, ...]:
    is_path = isinstance(given, str | os.PathLike)
    return tuple(reading.read_dictionary(given)) if is_path else terms_in(given)  # type: ignore[arg-type]


def files_among(*given: object) -> tuple[Path, ...]:
    """The arguments that are paths: inputs that no output may replace."""
    return tuple(Path(item).absolute() for item in given if isinstance(item, str | os.PathLike))

"""The error that stands for a fault in what the user gave us."""

from collections.abc import Mapping
from difflib import get_close_matches
from typing import TypeVar

from multiword.messages import some

T = TypeVar("T")


class InputError(ValueError):
    """Bad input. The message names the file or option, the cause and the fix."""


def choose(kind: str, name: str, choices: Mapping[str, T]) -> T:
    """Look up a method, model or format by the name that the user typed."""
    if name in choices:
        return choices[name]
    close = get_close_matches(name.lower(), choices, n=1)
    hint = f" Did you mean '{close[0]}'?" if close else ""
    raise InputError(f"Unknown {kind} '{name}'.{hint} Choose from: {some(list(choices), 40)}.")


def install_hint(extra: str) -> str:
    """How to get an optional part. The name multiword on PyPI is not ours, so a path is given."""
    return f'In your clone of multiword, run: pip install ".[{extra}]"'

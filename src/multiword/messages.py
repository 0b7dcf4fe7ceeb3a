"""Telling the user things.

A message names an argument as Python does, in backticks: `min_count`, `all=True`,
`method="frequency"`. The command rewrites those as its flags.
"""

import logging
import traceback
import warnings
from collections.abc import Sequence
from itertools import takewhile

LOG = logging.getLogger("multiword")
"""Gets the lines of a summary, at the level INFO. What needs attention is a warning instead."""


def warn(message: str, category: type[Warning] = UserWarning) -> None:
    """Warn at the line of the user's program that called us."""
    modules = (frame.f_globals.get("__package__") or "" for frame, _ in traceback.walk_stack(None))
    ours = takewhile(lambda package: package.partition(".")[0] == "multiword", modules)
    warnings.warn(message, category, stacklevel=len(list(ours)) + 1)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def some(items: Sequence[str], most: int = 5) -> str:
    """The first few, and how many more there are."""
    more = f" and {len(items) - most:,} more" if len(items) > most else ""
    return ", ".join(items[:most]) + more

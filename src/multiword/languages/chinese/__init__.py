"""Chinese, which is written without blanks between its words."""

import re

from multiword.script import HAN

_BLANK_IN_CHINESE = f" (?<=[{HAN}] )(?=[{HAN}])"


def close_up(phrase: str) -> str:
    """A phrase that a user typed, on one line and without blanks between Chinese words."""
    line = " ".join(words := phrase.split())
    return re.sub(_BLANK_IN_CHINESE, "", line) if len(words) > 1 and not line.isascii() else line

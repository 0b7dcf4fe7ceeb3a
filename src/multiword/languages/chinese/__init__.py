"""Chinese, which is written without blanks between its words."""

import re

from multiword.script import HAN

_BLANK_IN_CHINESE = f" (?<=[{HAN}] )(?=[{HAN}])"


def close_up(phrase: str) -> str:
    """A phrase that a user typed, on one line and without blanks between Chinese words."""
    return re.sub(_BLANK_IN_CHINESE, "", " ".join(phrase.split()))

"""How much of a corpus is Chinese, English, or neither."""

from typing import NamedTuple

from multiword.arrays import Array
from multiword.errors import InputError
from multiword.languages.tags import FIRST_CONTENT, FIRST_WORD, Shape, Tag

_ENOUGH_TO_JUDGE = 80
_LEAST_KNOWN = 0.3
_FUNCTION_WORD = 12
"""Letters added for "the" or "that", which stay English in the thickest jargon."""


class Letters(NamedTuple):
    """Letters in Chinese words, in ordinary English words, and in all other words."""

    chinese: int = 0
    english: int = 0
    other: int = 0


def count_letters(counts: Array, shapes: Array, sizes: Array, tags: Array) -> Letters:
    """From each distinct word's count, shape, size and tag."""
    letters = counts * (sizes + _FUNCTION_WORD * (tags < FIRST_CONTENT)) * (tags >= FIRST_WORD)
    han, known = (shapes & Shape.HAN.value) > 0, (shapes & Shape.KNOWN.value) > 0
    # Names, codes and figures belong to no language; "a", "in" and "an" to several.
    plain = ((shapes & Shape.LOWER.value) > 0) & (sizes > 2) & (tags != Tag.SYMBOL.value)
    # Kana are read as short words between Chinese characters, and must outweigh those.
    caseless = (shapes & Shape.CASELESS.value) > 0
    return Letters(
        int((counts * sizes)[han].sum()),
        int(letters[known & ~han & (sizes > 2)].sum()),
        int(letters[plain & ~known].sum() + 4 * letters[caseless].sum()),
    )


def check_language(letters: Letters) -> None:
    if sum(letters) >= _ENOUGH_TO_JUDGE and letters.other > (1 - _LEAST_KNOWN) * sum(letters):
        raise InputError(
            "The text seems to be in neither Chinese nor English, the two languages that "
            "multiword reads. If it is in one of them, name its encoding with --encoding."
        )

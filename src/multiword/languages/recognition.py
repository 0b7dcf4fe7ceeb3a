"""How much of a corpus is Chinese, English, or neither."""

from typing import NamedTuple

from multiword.arrays import Array
from multiword.errors import InputError
from multiword.languages.tags import FIRST_CONTENT, FIRST_WORD, Shape

_ENOUGH_TO_JUDGE = 48
_FOREIGN_WORD = 12
"""Letters that each sign of another language stands for: most of its words give none."""
_ENOUGH_CHARACTERS = 13
_LEAST_IN_WORDS = 0.15
"""The share of characters that stand in longer words. Other scripts read as GBK form few."""


class Letters(NamedTuple):
    """About how many letters are Chinese, English and of other languages.

    Names, codes and jargon count for none, so that no technical text is taken for foreign.
    """

    chinese: int = 0
    english: int = 0
    other: int = 0


def count_letters(counts: Array, shapes: Array, sizes: Array, tags: Array) -> Letters:
    """From each distinct word's count, shape, size and tag."""
    counts = counts * (tags >= FIRST_WORD)
    han, known, foreign = ((shapes & s.value) > 0 for s in (Shape.HAN, Shape.KNOWN, Shape.FOREIGN))
    letters = counts * sizes
    english = known & ~han & ~foreign & (sizes > 2)  # "a", "in" and "an" are in many languages
    other = _FOREIGN_WORD * int(counts[foreign].sum())
    chinese, in_words = int(letters[han].sum()), int(letters[han & (sizes > 1)].sum())
    grammar = int(letters[han & (tags < FIRST_CONTENT)].sum())
    if chinese >= _ENOUGH_CHARACTERS and max(in_words, 2 * grammar) < _LEAST_IN_WORDS * chinese:
        chinese, other = 0, other + 4 * chinese
    return Letters(chinese, int(letters[english].sum()), other)


def check_language(letters: Letters) -> None:
    # A Chinese character says as much as three letters.
    if letters.other > max(3 * letters.chinese + 2 * letters.english, _ENOUGH_TO_JUDGE):
        raise InputError(
            "The text seems to be in neither Chinese nor English, the two languages that "
            "multiword reads. If it is in one of them, name its encoding with `encoding`."
        )

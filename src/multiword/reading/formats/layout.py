"""From lines placed on a page back to the paragraphs that were typed."""

import math
import re
from collections import Counter, defaultdict
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from multiword.script import HAN_OR_PUNCTUATION

BODY = 0.35
"""Text within this share of a page's height from its middle is never a header or footer."""
BREAK = "\n\n"
SENTENCE_ENDS = ".!?。！？"

_ITEM = re.compile(r"[•◦▪■●\ufffd]|\* |\d{1,2}\.(\d{1,2}\.?)* [A-Z]|[一二三四五六七八九十]{1,2}、")
# Chinese punctuation cannot open a line, so it takes the character before it along.
_FIRST_WORD = re.compile(rf"[(（“《]?[{HAN_OR_PUNCTUATION}][^\w\s]*|[^\s{HAN_OR_PUNCTUATION}]+")
_HAN = re.compile(f"[{HAN_OR_PUNCTUATION}]")
_PAGES = re.compile(r", [0-9–]+,?$")  # as the entries of an index end
_HANGING = "，。、；：！？,."
_NEARBY = 12


class Line(NamedTuple):
    """Lengths are in points, on the page turned so that the line is upright."""

    text: str
    left: float
    right: float
    baseline: float
    """It grows upwards."""
    size: float
    height: float
    """From 0 at the foot of the page to 1 at its head."""
    is_bold: bool = False
    """From end to end, as a heading is."""
    turn: int = 0
    """Degrees to the left."""


def main_turn(lines: list[Line]) -> int:
    """The right angle at which most of the text stands."""
    if not any(line.turn for line in lines):
        return 0
    letters = Counter[int]()
    for line in lines:
        letters[line.turn] += len(line.text)
    return max((0, 90, 180, 270), key=letters.__getitem__)


def line_numbers(lines: list[Line]) -> set[Line]:
    """Columns of evenly rising numbers that stand clear of a page of prose."""
    numbers = [line for line in lines if len(line.text) < 6 and line.text.isdecimal()]
    if not numbers:
        return set()
    prose = [line for line in lines if not line.text.isdecimal()]
    if not prose or median((line.right - line.left) / line.size for line in prose) < 12:
        return set()
    found: set[Line] = set()
    while numbers:
        first = numbers[0]
        middle, size = (first.left + first.right) / 2, first.size
        column = {first, *(one for one in numbers if one.left - size < middle < one.right + size)}
        numbers = [one for one in numbers if one not in column]
        values = [int(one.text) for one in sorted(column, key=lambda one: -one.baseline)]
        steps = [after - before for before, after in pairwise(values)]
        is_even = any(2 * steps.count(step) > len(steps) for step in (1, 2, 5, 10))
        # A short page that counts in fives may show only one.
        is_even |= len(values) == 1 and values[0] % 5 == 0 and abs(first.height - 0.5) < BODY
        if is_even and 5 * sum(line.left < middle < line.right for line in prose) <= len(prose):
            found |= column
    return found


def leadings(lines: list[Line]) -> dict[int, int]:
    """For each font size, the distance between a paragraph's lines, which are the long ones."""
    steps: defaultdict[int, dict[int, float]] = defaultdict(dict)
    for line, following in pairwise(lines):
        step = line.baseline - following.baseline
        if 0.5 * line.size < step < 3 * line.size:
            weights, rounded = steps[round(line.size)], round(step)
            weights[rounded] = weights.get(rounded, 0) + (line.right - line.left) ** 2
    return {
        size: min(step for step, weight in weights.items() if 3 * weight >= max(weights.values()))
        for size, weights in steps.items()
    }


def room_after(lines: list[Line], position: int) -> float:
    """The space left at the end of a line. It is endless where nothing suggests wrapped text."""
    line = lines[position]
    size, low, high = line.size, line.left - 3 * line.size, line.left + 3 * line.size
    nearby = lines[max(0, position - _NEARBY) : position + _NEARBY]
    # Chinese punctuation may hang in the margin.
    edges = sorted(
        [one.right - size * (one.text[-1] in _HANGING) for one in nearby if low < one.left < high]
    )
    if len(edges) < 2:  # centred, or alone in its cell
        edge = max(one.right for one in nearby)
    else:
        edge = edges[-2] if len(edges) > 5 else edges[-1]  # one line may overhang
    is_short_item = edge - line.left < 8 * size
    return math.inf if is_short_item or len(lines) == 1 else edge - line.right


def may_run_on(line: Line, following: Line, leading: float) -> bool:
    """Whether two lines are set as those of one paragraph are."""
    size, step = line.size, line.baseline - following.baseline
    if step > 1.15 * leading + 1 or abs(step) < 0.5 * size or line.turn != following.turn:
        return False
    if line.is_bold != following.is_bold or _ITEM.match(following.text):
        return False
    change = abs(following.size - size) / size
    # Chinese is often set smaller than the Latin letters in the same line.
    if change > 0.12 and (change > 0.16 or not _HAN.search(line.text + following.text)):
        return False
    # A full line may yet be a paragraph's last, which an indent after it shows.
    is_indented = step > 0 and following.left - line.left > 0.8 * size
    return not (is_indented and line.text[-1] in SENTENCE_ENDS)


def room_needed(following: Line) -> float:
    """For the first word of a line to have stood at the end of the one before."""
    text, size = following.text, following.size
    word = _FIRST_WORD.match(text)
    length = word.end() if word else 1
    if _HAN.search(text, 0, 2):
        return size * (length + 0.4)
    return 1.4 * min((following.right - following.left) / len(text), 0.6 * size) * (length + 1)


def is_hyphenated(line: Line, following: Line) -> bool:
    return line.text[-1] == "-" and line.text[-2:-1].islower() and following.text[0].islower()


def joint_after(lines: list[Line], position: int, leading: float, margin: float) -> str:
    """What stands between a line and the next: a break, unless lack of room parted them.

    No line of the page ends to the right of `margin`.
    """
    line, following = lines[position], lines[position + 1]
    if line.text[-1] == "-" and is_hyphenated(line, following):
        return "\n"
    if not may_run_on(line, following, leading):
        return BREAK
    is_cell = position and abs(lines[position - 1].baseline - line.baseline) < 0.5 * line.size
    if is_cell and following.right < line.left + line.size and following.baseline < line.baseline:
        return BREAK
    if line.text[-1].isdecimal() and all(_PAGES.search(one.text) for one in (line, following)):
        return BREAK
    is_full = margin - line.right < line.size and line.right - line.left > 9 * line.size
    if is_full or room_after(lines, position) <= room_needed(following):
        return joint(line.text, following.text)
    return BREAK


def joint(line: str, following: str) -> str:
    """What stands where a paragraph was wrapped."""
    if line[-1] == "-" and not line.endswith(" -"):
        return "\n"  # only a dictionary can tell whether the hyphen belongs to the word
    return space_between(line, following)


def space_between(before: str, after: str) -> str:
    return "" if _HAN.match(before[-1]) or _HAN.match(after) else " "

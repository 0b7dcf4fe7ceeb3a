"""From lines placed on pages back to the paragraphs that were typed."""

import re
from collections import Counter, defaultdict
from itertools import pairwise
from typing import NamedTuple

from multiword.script import HAN_OR_PUNCTUATION

BODY = 0.35
"""Text within this share of a page's height from its middle is never a header or footer."""
CELL_GAP = 1.5
"""A gap in a line of more than this many times its font size parts two cells of a table."""

_PAGE_NUMBER = re.compile(
    r"[-–—·•\s]*(page|p\.|第)?\s*(\d{1,4}|[ivx]{1,5})\s*页?\s*((of|/|，?\s*共)\s*\d+\s*页?)?[-–—·•\s]*",
    re.I,
)
_ITEM = re.compile(r"[•◦▪■●\ufffd]|\* |\d{1,2}\.(\d{1,2}\.?)* [A-Z]|[一二三四五六七八九十]{1,2}、")
# Chinese punctuation cannot open a line, so it takes the character before it along.
_FIRST_WORD = re.compile(rf"[(（“《]?[{HAN_OR_PUNCTUATION}][^\w\s]*|[^\s{HAN_OR_PUNCTUATION}]+")
_HAN = re.compile(f"[{HAN_OR_PUNCTUATION}]")
_HANGING = "，。、；：！？,."
_NEARBY = 12


class Line(NamedTuple):
    """Lengths are in points, and `baseline` grows upwards."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    height: float
    """From 0 at the foot of the page to 1 at its head."""
    is_bold: bool
    """From end to end, as a heading is."""


def without_running_lines(pages: list[list[Line]]) -> list[list[Line]]:
    """Drop page numbers, and lines that come back in the same place in the margins."""
    everywhere = Counter(_wording(line) for page in pages for line in page)
    margins = [_in_margins(page) for page in pages]
    in_margins = Counter(_wording(line) for margin in margins for line in margin)
    lines_at, repeats_at = Counter[int](), Counter[int]()
    for page, margin in zip(pages, margins, strict=True):
        lines_at.update(map(_place, page))
        for line in margin:
            # A heading may repeat a running head; but a text that repeats itself is not one.
            wording = _wording(line)
            repeats_at[_place(line)] += in_margins[wording] >= max(2, 0.6 * everywhere[wording])
    # Judging places, not lines, also catches the head of a chapter that fills one page.
    running = {place for place, count in repeats_at.items() if count >= 0.6 * lines_at[place]}
    dropped = [
        {one for one in margin if _place(one) in running or _PAGE_NUMBER.fullmatch(one.text)}
        for margin in margins
    ]
    return [
        [line for line in page if line not in drop]
        for page, drop in zip(pages, dropped, strict=True)
    ]


def _place(line: Line) -> int:
    return round(line.height * 300)


def _wording(line: Line) -> str:
    return re.sub(r"[\d\s]+", "", line.text)


def _in_margins(page: list[Line]) -> set[Line]:
    """The outermost lines of a page, and any few more that a gap sets off from the body."""
    found: set[Line] = set()
    downwards = sorted(page, key=lambda line: -line.baseline)
    for inwards in (downwards, downwards[::-1]):
        outer = [line for line in inwards[:6] if abs(line.height - 0.5) > BODY]
        found.update(line for line in outer if abs(line.baseline - inwards[0].baseline) < 2)
        for count, (line, inner) in enumerate(zip(outer, inwards[1:], strict=False), 1):
            if abs(line.baseline - inner.baseline) > 1.7 * line.size:
                found.update(outer[:count])
                break
    return found


def paragraphs(pages: list[list[Line]]) -> list[str]:
    """Join each line to the next if only lack of room can have parted them."""
    lines = [line for page in pages for line in page]
    steps: defaultdict[int, Counter[int]] = defaultdict(Counter)
    for line, following in pairwise(lines):
        if 0.5 * line.size < line.baseline - following.baseline < 3 * line.size:
            steps[round(line.size)][round(line.baseline - following.baseline)] += 1
    leading = {size: _leading(counts) for size, counts in steps.items()}
    groups: list[list[str]] = []
    for position, line in enumerate(lines):
        nearby = lines[max(0, position - _NEARBY) : position + _NEARBY]
        previous = lines[position - 1]
        if position and _runs_on(previous, line, nearby, leading.get(round(previous.size), 0)):
            groups[-1] += [_joint(previous.text, line.text), line.text]
        else:
            groups.append([line.text])
    return ["".join(group) for group in groups]


def _leading(steps: Counter[int]) -> int:
    """The distance between the lines of a paragraph: the least that is at all common."""
    return min(step for step, count in steps.items() if 5 * count >= max(steps.values()))


def _runs_on(line: Line, following: Line, nearby: list[Line], leading: int) -> bool:
    size = line.size
    step = line.baseline - following.baseline
    if abs(step) < 0.5 * size:  # one line, drawn in pieces
        return abs(following.left - line.right) < size
    if re.search(r"[a-z]-$", line.text) and following.text[:1].islower():
        return True
    # Chinese is often set smaller than the Latin letters in the same line.
    tolerance = 0.16 if _HAN.search(line.text + following.text) else 0.12
    if _ITEM.match(following.text) or abs(following.size - size) > tolerance * size:
        return False
    if step > 1.15 * leading + 1 or line.is_bold != following.is_bold:
        return False
    column = [one for one in nearby if abs(one.left - line.left) < 3 * size]
    # Chinese punctuation may hang in the margin.
    edges = sorted(one.right - size * (one.text[-1] in _HANGING) for one in column)
    edge = edges[-2] if len(edges) > 5 else edges[-1]  # one line may overhang
    if len(edges) < 2:  # centred, or alone in its cell
        edge = max(one.right for one in nearby)
    if edge - line.left < 8 * size:  # a list of short items
        return False
    word = _FIRST_WORD.match(following.text)
    letter = (following.right - following.left) / max(len(following.text), 1)
    length = len(word[0]) if word else 1
    if _HAN.search(following.text, 0, 2):
        needed = size * (length + 0.4)
    else:
        needed = 1.4 * min(letter, 0.6 * size) * (length + 1)
    if edge - line.right > needed:
        return False
    # A full line may yet be a paragraph's last, which an indent after it shows.
    return not (
        step > 0 and following.left - line.left > 0.8 * size and line.text[-1] in ".!?。！？"
    )


def _joint(line: str, following: str) -> str:
    if line.endswith("-") and not line.endswith(" -"):
        return "\n"  # only a dictionary can tell whether the hyphen belongs to the word
    return "" if _HAN.match(line[-1]) or _HAN.match(following) else " "

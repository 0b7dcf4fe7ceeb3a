"""Joining pages: running heads, watermarks, and paragraphs that go on past a footnote.

`lay_out` settles all that one page can show, and leaves `join` a few blocks of text to place.
"""

import re
from collections import Counter
from itertools import pairwise
from statistics import median_high
from typing import NamedTuple

from multiword.reading.formats import layout
from multiword.reading.formats.layout import BREAK, Line

_PAGE_NUMBER = re.compile(
    r"[-–—·•\s]*(page|p\.|第)?\s*(\d{1,4}|[ivx]{1,5})\s*页?\s*((of|/|，?\s*共)\s*\d+\s*页?)?[-–—·•\s]*",
    re.I,
)
# The dots that lead to a page number, in a table of contents or an index.
_FOLIO = r"(?: ?(?:[0-9]++|[ivxlc]++)[-–,]?)"
_LEADER = re.compile(rf"[.·…](?:(?: ?[.·…]){{5,}}+{_FOLIO}*|(?: ?[.·…])++{_FOLIO}+)$")
_DOTS = re.compile(r"\. \.|\.\.\.\.|····|……")
_ENTRY = "\x03"
"""Stands for a leader until the pages are joined."""
_SMALLER = 0.95
_LARGE = 2
_MOST_NOTES = 30

_Stamp = tuple[bytes, int]


class Block(NamedTuple):
    """Successive lines in one size of type, which may make several paragraphs."""

    text: str
    first: Line
    last: Line
    joint: str | None
    """What stands before the page's next block. None at the end of the page."""
    room: float
    """At the end of its last line."""
    leading: float
    in_margin: bool
    """This and the next are true only of a block of one line."""
    stands_out: bool
    """Large, or at an angle to the rest of the page."""


class Page(NamedTuple):
    blocks: list[Block]
    places: list[int]
    """The heights at which it has lines."""
    wordings: bytes
    """Its lines without their digits."""
    is_scan: bool
    slanted: frozenset[str] = frozenset()
    """What was taken for a watermark by its look alone."""


def lay_out(lines: list[Line], is_scan: bool = False) -> Page:
    if not lines:
        return Page([], [], b"", is_scan)
    turn = layout.main_turn(lines)
    upright = [line for line in lines if line.turn == turn]
    size = median_high([line.size for line in upright or lines])
    # Text at an angle may be drawn at any point, and must not part the lines around it. If it is
    # slanted and larger than the rest, it is a watermark.
    turned = [line for line in lines if line.turn != turn]
    slanted = {line for line in turned if line.turn % 90 and line.size >= 1.2 * size}
    turned = [line for line in turned if line not in slanted]
    lines = upright + turned
    whole = "\n".join([line.text for line in lines])
    if _DOTS.search(whole):
        lines = list(map(_without_leader, lines))
    large = [line for line in upright if line.size > _LARGE * size]
    blocks = _blocks(lines, _in_margins(upright), {*turned, *large})
    places = sorted(set(map(_place, lines)))
    return Page(blocks, places, _wording(whole), is_scan, frozenset(one.text for one in slanted))


def _without_leader(line: Line) -> Line:
    leader = _LEADER.search(line.text)
    if not leader:
        return line
    # With no width it is never full, so its paragraph ends.
    return line._replace(text=line.text[: leader.start()].rstrip() + _ENTRY, right=line.left)


def _blocks(lines: list[Line], margins: set[Line], standing_out: set[Line]) -> list[Block]:
    leadings, margin = layout.leadings(lines), max([line.right for line in lines])
    apart = margins | standing_out
    is_apart = [line in apart for line in lines]
    blocks: list[Block] = []
    pieces: list[str] = []
    first = 0
    for position, line in enumerate(lines):
        leading, after = leadings.get(round(line.size), 0), position + 1
        joint = layout.joint_after(lines, position, leading, margin) if after < len(lines) else None
        pieces.append(line.text)
        if joint is None or is_apart[position] or is_apart[after] or _differ(line, lines[after]):
            room, text = layout.room_after(lines, position), "".join(pieces)
            in_margin, stands_out = line in margins, line in standing_out
            blocks.append(
                Block(text, lines[first], line, joint, room, leading, in_margin, stands_out)
            )
            pieces, first = [], after
        else:
            pieces.append(joint)
    return blocks


def _differ(line: Line, other: Line) -> bool:
    return not _SMALLER < line.size / other.size < 1 / _SMALLER


def _place(line: Line) -> int:
    return round(line.height * 300)


def _wording(text: str) -> bytes:
    return text.encode().translate(None, b"0123456789 ")


def _in_margins(page: list[Line]) -> set[Line]:
    """The outermost lines of a page, and any few more that a gap sets off from the body."""
    found: set[Line] = set()
    downwards = sorted(page, key=lambda line: -line.baseline)
    for inwards in (downwards, downwards[::-1]):
        outer = [line for line in inwards[:6] if abs(line.height - 0.5) > layout.BODY]
        found.update(line for line in outer if abs(line.baseline - inwards[0].baseline) < 2)
        for count, (line, inner) in enumerate(zip(outer, inwards[1:], strict=False), 1):
            if abs(line.baseline - inner.baseline) > 1.7 * line.size:
                found.update(outer[:count])
                break
    return found


def join(pages: list[Page]) -> list[str]:
    """The paragraphs of a document, less entries of its contents that repeat a heading."""
    paragraphs = _text(_body(pages)).split(BREAK)
    entries = {one[:-1] for one in paragraphs if one.endswith(_ENTRY)}
    repeats = {one + _ENTRY for one in entries.intersection(paragraphs)}
    return [one.replace(_ENTRY, "") for one in paragraphs if one not in repeats]


def _text(blocks: list[Block]) -> str:
    letters = Counter[float]()
    for block in blocks:
        letters[round(block.last.size, 1)] += len(block.text)
    body_size = max(letters, key=letters.__getitem__, default=0)
    pieces: list[str] = []
    waiting: list[str] = []  # notes, which follow the paragraph that they interrupted
    position = 0
    while position < len(blocks):
        block = blocks[position]
        joint, resumed = _joint(blocks, position), position + 1
        if joint == BREAK and block.last.size > _SMALLER * body_size:
            joint, resumed = _past_notes(blocks, position) or (joint, resumed)
        if waiting and (BREAK in block.text or joint == BREAK):
            end, _, rest = block.text.partition(BREAK)
            pieces += [end, BREAK, *waiting, BREAK if rest else "", rest, joint]
            waiting = []
        else:
            pieces += [block.text, joint]
        for note in range(position + 1, resumed):
            waiting += [blocks[note].text, _joint(blocks, note) if note + 1 < resumed else BREAK]
        position = resumed
    return "".join(pieces)


def _joint(blocks: list[Block], position: int) -> str:
    block = blocks[position]
    if block.joint is not None:
        return block.joint
    return _across(block, blocks[position + 1]) if position + 1 < len(blocks) else BREAK


def _across(block: Block, following: Block) -> str:
    """What stands between two blocks that were not next to each other on one page."""
    line, first = block.last, following.first
    runs_on = layout.may_run_on(line, first, block.leading)
    if (runs_on and block.room <= layout.room_needed(first)) or (
        layout.is_hyphenated(line, first) and not _differ(line, first)
    ):
        return layout.joint(line.text, first.text)
    return BREAK


def _past_notes(blocks: list[Block], position: int) -> tuple[str, int] | None:
    """How and where a sentence goes on after small print, on the next page or column."""
    line = blocks[position].last
    if line.text[-1] in layout.SENTENCE_ENDS:
        return None
    for resumed in range(position + 1, min(position + _MOST_NOTES, len(blocks))):
        block = blocks[resumed]
        if block.first.size > _SMALLER * line.size and not block.stands_out:
            joint = _across(blocks[position], block)
            is_higher = block.first.baseline > line.baseline
            return (
                (joint, resumed)
                if resumed > position + 1 and is_higher and joint != BREAK
                else None
            )
    return None


def _body(pages: list[Page]) -> list[Block]:
    """All blocks but page numbers, running heads and watermarks."""
    running, stamps = _running_places(pages), _stamps(pages)
    body: list[Block] = []
    for page in pages:
        for block in page.blocks:
            line = block.last
            is_running = block.in_margin and (
                _place(line) in running or _PAGE_NUMBER.fullmatch(line.text)
            )
            if not (is_running or (block.stands_out and _stamp(line) in stamps)):
                body.append(block)
            elif body:
                body[-1] = body[-1]._replace(joint=None)
    return body


def _running_places(pages: list[Page]) -> set[int]:
    """The heights in the margins where wording comes back, or numbers count the pages.

    Judging places, not lines, also catches the head of a chapter that fills one page.
    """
    margins = [[block.last for block in page.blocks if block.in_margin] for page in pages]
    everywhere = Counter(b"\n".join([page.wordings for page in pages]).split(b"\n"))
    in_margins = Counter(_wording(line.text) for margin in margins for line in margin)
    # A heading may repeat a running head; but a text that repeats itself is not one.
    repeated = {
        one for one, count in in_margins.items() if one and count >= max(2, 0.6 * everywhere[one])
    }
    numbers = [
        {
            (_place(line), int(line.text) - number)
            for line in margin
            if len(line.text) < 6 and line.text.isdecimal()
        }
        for number, margin in enumerate(margins)
    ]
    folios = {one for page, following in pairwise(numbers) for one in page & following}
    pages_at = Counter(place for page in pages for place in page.places)
    repeats_at = Counter[int]()
    for margin, counted in zip(margins, numbers, strict=True):
        repeats_at.update(
            {_place(line) for line in margin if _wording(line.text) in repeated}
            | {place for place, _ in counted & folios}
        )
    return {place for place, count in repeats_at.items() if count >= 0.6 * pages_at[place]}


def _stamp(line: Line) -> _Stamp | None:
    """Unless it stands where a title or the label of an axis does."""
    from_middle = abs(line.height - 0.5)
    if line.turn % 90 or (not line.turn and from_middle < 0.25):
        return line.text.encode(), line.turn
    return (_wording(line.text), line.turn) if line.turn and from_middle > layout.BODY else None


def _stamps(pages: list[Page]) -> set[_Stamp]:
    """What stands out in the same way on most pages, or lies slanted all over a single one."""
    on_pages, slanted = Counter[_Stamp](), Counter[_Stamp]()
    for page in pages:
        found = [one for block in page.blocks if block.stands_out and (one := _stamp(block.last))]
        on_pages.update(set(found))
        slanted.update(stamp for stamp in found if stamp[1] % 90)
    usual = {stamp for stamp, count in on_pages.items() if count > max(1, len(pages) / 2)}
    return usual | {stamp for stamp, count in slanted.items() if count > 3 * on_pages[stamp]}

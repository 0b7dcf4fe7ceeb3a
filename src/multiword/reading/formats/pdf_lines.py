"""The lines of a PDF page.

PDFium's own lines may hold several cells or a watermark, and may break at a superscript. One that
is not plainly a single line is cut into pieces, and then pieces that belong together are joined.
"""

import re
from collections import Counter
from collections.abc import Callable
from contextlib import closing
from itertools import pairwise
from typing import Any

from multiword.reading.formats import layout
from multiword.reading.formats.layout import Line
from multiword.reading.formats.pdf_characters import NOTHING, page_text, typed
from multiword.reading.formats.pdf_glyphs import Box, Glyphs, upright
from multiword.reading.formats.raised import raised
from multiword.script import HAN

_CELL_GAP = 1.5  # in font sizes, as are the next four
_COLUMN_GAP = 1.0  # parts cells too, if other rows have one that starts there
_NUMBER_GAP = 0.7  # sets off a line number
_RISE = 0.2  # of a superscript, at least
_LETTER = 0.55  # the mean width of letters and spaces, at most
_DOWNWARDS = 270
_PARAGRAPH = 30  # lines

# PDFium puts U+FFFE or U+0002, and no line end, in place of a hyphen that ends a line.
_LINE = re.compile(rf"[^\s\ufffe\x02{NOTHING}][^\r\n\ufffe\x02]*[\ufffe\x02]?")
_GLYPH = re.compile(rf"[^\s{NOTHING}]")
_SPACE = re.compile(r"\s++(?!\. )")  # but not among the dots of a leader
_SPACE_BY_NUMBER = re.compile(r" (?:(?<=\d )|(?=\d+$))\s*")
_HAN_PAIR = re.compile(rf"[{HAN}]\s*[{HAN}]")

Piece = tuple[int, int, Line]
"""With where it starts and ends in the page's text."""


def page_lines(page: Any) -> list[Line]:
    """A row of a table gives a line for each cell."""
    lines = _lines(page)
    # PDFium puts text in order only if it is upright on the page as shown.
    turn = layout.main_turn(lines)
    if turn != page.get_rotation():
        page.set_rotation(turn)
        return _lines(page)
    return lines


def _lines(page: Any) -> list[Line]:
    left, bottom, right, top = page.get_bbox()
    with closing(page.get_textpage()) as text_page:
        return _Page(Glyphs(text_page), [left, right, bottom, top]).lines()


class _Page:
    def __init__(self, glyphs: Glyphs, box: Box) -> None:
        self.glyphs, self.box = glyphs, box
        self.text = page_text(glyphs)
        self.is_vertical = self._is_vertical()

    def _is_vertical(self) -> bool:
        """Whether Chinese is written downwards here, by a sample of neighbouring characters."""
        votes = Counter[bool]()
        for start in range(0, len(self.text), 100):
            if pair := _HAN_PAIR.search(self.text, start, start + 10):
                upper, lower = self.glyphs.box(pair.start()), self.glyphs.box(pair.end() - 1)
                size, _, _, turn = self.glyphs.style(pair.start())
                is_under = abs(upper[0] - lower[0]) < size / 2 and 0 < upper[2] - lower[3] < size
                votes[is_under and not turn] += 1
        return votes[True] > votes[False]

    def lines(self) -> list[Line]:
        pieces = []
        for found in _LINE.finditer(self.text):
            for piece in self._pieces(found.start(), found.end()):
                start, _, line = piece
                is_outside = abs(line.height - 0.5) > layout.BODY or line.turn % 90
                if not (is_outside and self.glyphs.is_artifact(start)):
                    pieces.append(piece)
        # Join what is surely one line first. The whole page then shows what the wider gaps mean.
        pieces = _with_drop_caps(self._together(pieces, _is_near))
        lines = [line for _, _, line in pieces]
        gaps = [_gap(*pair) for pair in pairwise(lines)]
        numbers = layout.line_numbers(lines)
        if numbers or any(gap is not None and gap <= _CELL_GAP for gap in gaps):
            columns = [
                one.left
                for one, gap in zip(lines[1:], gaps, strict=True)
                if gap and gap > _CELL_GAP
            ]

            def is_in_cell(_: Line, piece: Line, gap: float) -> bool:
                rows = (abs(piece.left - left) < 0.15 * piece.size for left in columns)
                return gap <= _CELL_GAP and (gap <= _COLUMN_GAP or sum(rows) < 2)

            pieces = self._together([one for one in pieces if one[2] not in numbers], is_in_cell)
        return [line for _, _, line in pieces]

    def _together(
        self, pieces: list[Piece], belong: Callable[[Line, Line, float], bool]
    ) -> list[Piece]:
        joined = pieces[:1]
        for piece in pieces[1:]:
            start, end, line = joined[-1]
            gap = _gap(line, piece[2])
            if gap is not None and belong(line, piece[2], gap):
                between = self.text[end : piece[0]]
                joined[-1] = start, piece[1], self._joined(line, between, piece[2])
            else:
                joined.append(piece)
        return joined

    def _pieces(self, start: int, end: int, is_level: bool = False) -> list[Piece]:
        """Most lines are one piece, which takes a few calls of PDFium to show."""
        glyph = _GLYPH.search(self.text, start, end)
        if not glyph:
            return []
        start = glyph.start()
        text = self.text[start:end].rstrip()
        end = start + len(text)
        line, boxes = self._line(start, end)
        size, baseline = line.size, line.baseline
        if len(boxes) > 1 and not is_level:
            low, high, above = baseline - size / 2, baseline + _RISE * size, baseline + 1.5 * size
            for _, _, bottom, top in boxes:
                if not low < bottom < high or top > above:  # perhaps only a quotation mark
                    if len(levels := self._levels(start, end)) == 1:
                        break
                    return [piece for one in levels for piece in self._pieces(*one, is_level=True)]
        if " " in text:
            if _may_have_gaps(line, boxes):
                return self._cells(start, end, line, _SPACE)
            if text[0].isdecimal() or text[-1].isdecimal():
                return self._cells(start, end, line, _SPACE_BY_NUMBER)
        return [(start, end, line)]

    def _levels(self, start: int, end: int) -> list[tuple[int, int]]:
        """Cut wherever the baseline or the angle changes."""
        cuts, level = [start], None
        for run in self.glyphs.run_starts(start, end):
            _, x, y, turn = self.glyphs.style(run)
            baseline = upright([x, x, y, y], turn)[2] if turn else x if self.is_vertical else y
            if level and (abs(baseline - level[0]) > 0.5 or turn != level[1]):
                cuts.append(run)
            level = baseline, turn
        return list(pairwise([*cuts, end]))

    def _cells(self, start: int, end: int, whole: Line, spaces: re.Pattern[str]) -> list[Piece]:
        spans = []
        for space in spaces.finditer(self.text, start, end):
            before, after = self.glyphs.box(space.start() - 1), self.glyphs.box(space.end())
            if whole.turn:
                before, after = upright(before, whole.turn), upright(after, whole.turn)
            gap = (after[0] - before[1]) / whole.size
            if gap > _COLUMN_GAP or (
                gap > _NUMBER_GAP
                and (
                    self.text[start : space.start()].isdecimal()
                    or self.text[space.end() : end].isdecimal()
                )
            ):
                spans.append((start, space.start()))
                start = space.end()
        spans.append((start, end))
        # Justifying a short line of Chinese leaves such gaps between single characters.
        is_spread = 2 * sum(b - a == 1 and self.text[a].isalpha() for a, b in spans) > len(spans)
        if len(spans) == 1 or is_spread:
            return [(spans[0][0], end, whole)]
        return [(*span, self._line(*span)[0]) for span in spans]

    def _line(self, start: int, end: int) -> tuple[Line, list[Box]]:
        glyphs = self.glyphs
        boxes = glyphs.boxes(start, end)
        style, is_bold = glyphs.style(start), glyphs.is_bold(start)
        if len(boxes) > 1:
            last = glyphs.style(end - 1)
            is_bold = is_bold and glyphs.is_bold(end - 1)
            if is_bold or last[0] != style[0] or last[2] != style[2]:  # let the middle decide
                found = _GLYPH.search(self.text, (start + end) // 2, end)
                middle = found.start() if found else start
                style = sorted((style, glyphs.style(middle), last))[1]
                is_bold = is_bold and glyphs.is_bold(middle)
        size, x, y, turn = style
        if self.is_vertical and not turn:
            lefts, rights, _, _ = zip(*boxes, strict=True)
            turn = _DOWNWARDS if max(rights) - min(lefts) < 1.5 * size else 0
        page = self.box
        if turn:
            if abs(turn - (square := 90 * round(turn / 90))) < 5:  # as OCR leaves a skewed scan
                turn = square % 360
            boxes, page = [upright(box, turn) for box in boxes], upright(page, turn)
            y = upright([x, x, y, y], turn)[2]
        height = (y - page[2]) / ((page[3] - page[2]) or 1)
        text = typed(glyphs, self.text[start:end], start) or NOTHING
        return Line(text, boxes[0][0], boxes[-1][1], y, size, height, is_bold, turn), boxes

    def _joined(self, line: Line, between: str, piece: Line) -> Line:
        first, second = line.text, piece.text
        main = piece if piece.size > 1.05 * line.size else line
        rise = 0 if self.is_vertical else (piece.baseline - line.baseline) / main.size
        if main is line and rise > _RISE and (piece.size < line.size or second.isdecimal()):
            second = raised(second)
        elif main is piece and rise < -_RISE and len(first) < 9:  # a footnote's mark, say
            first = raised(first)
        elif len(second) > len(first):
            main = piece
        has_space = " " in between or (between and piece.left - line.right > 0.25 * main.size)
        text = first + (layout.space_between(first, second) if has_space else "") + second
        is_bold = line.is_bold and piece.is_bold
        return Line(
            text, line.left, piece.right, main.baseline, main.size, main.height, is_bold, main.turn
        )


def _may_have_gaps(line: Line, boxes: list[Box]) -> bool:
    """Whether its runs stand apart, or it is too long for its letters."""
    letters = (len(line.text) + len(line.text.encode())) / 2  # a Chinese character counts twice
    if line.right - line.left > _LETTER * line.size * letters:
        return True
    wide = _COLUMN_GAP * line.size
    return len(boxes) > 1 and any(after[0] - before[1] > wide for before, after in pairwise(boxes))


def _gap(line: Line, piece: Line) -> float | None:
    """In font sizes, if the piece stands to the right of the line."""
    size = line.size if line.size > piece.size else piece.size
    if abs(line.baseline - piece.baseline) > 0.7 * size or line.turn != piece.turn:
        return None
    gap = (piece.left - line.right) / size
    is_alike = size < 2.5 * min(line.size, piece.size) and not (
        len(line.text) == 1 and _is_drop_cap(line, piece)
    )
    return gap if gap > -1 and is_alike else None


def _with_drop_caps(pieces: list[Piece]) -> list[Piece]:
    """Put each before the highest line beside it, wherever it was drawn."""
    caps = [at for at, (_, _, one) in enumerate(pieces) if len(one.text) == 1]
    joined = set()
    for at in caps:
        cap = pieces[at][2]
        near = range(max(at - _PARAGRAPH, 0), min(at + _PARAGRAPH, len(pieces)))
        if beside := [other for other in near if _is_drop_cap(cap, pieces[other][2])]:
            top = max(beside, key=lambda other: pieces[other][2].baseline)
            start, end, line = pieces[top]
            pieces[top] = start, end, line._replace(text=cap.text + line.text, left=cap.left)
            joined.add(at)
    return [piece for at, piece in enumerate(pieces) if at not in joined]


def _is_drop_cap(cap: Line, line: Line) -> bool:
    return (
        cap.size > 1.9 * line.size
        and cap.text.isalpha()
        and len(line.text) > 9
        and -line.size < line.left - cap.right < cap.size
        and -line.size / 2 < line.baseline - cap.baseline < 0.7 * cap.size
    )


def _is_near(line: Line, piece: Line, gap: float) -> bool:
    return gap <= (_NUMBER_GAP if line.text.isdecimal() or piece.text.isdecimal() else _COLUMN_GAP)

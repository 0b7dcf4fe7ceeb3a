"""Asking PDFium where the characters of a page stand, and how they are set."""

import ctypes
import math
import re
from bisect import bisect_left
from functools import lru_cache
from itertools import groupby, repeat
from typing import Any

from pypdfium2 import raw

Box = list[float]
"""Left, right, bottom and top, in points."""
Style = tuple[float, float, float, int]
"""Font size, the x and y of a point on the baseline, and degrees of turn to the left."""

_ASTRAL = re.compile("[\U00010000-\U0010ffff]")
_BOLD = re.compile(rb"Bold|Black|Heavy|Demi|-Medi\b|(CM|SF)\w*BX|CMB10")


def _bare(function: Any, result: Any = ctypes.c_int) -> Any:
    """The same function with no check of its arguments, which is two thirds of a call's time."""
    return ctypes.PYFUNCTYPE(result)(ctypes.cast(function, ctypes.c_void_p).value or 0)


_char_index = _bare(raw.FPDFText_GetCharIndexFromTextIndex)
_char_box = _bare(raw.FPDFText_GetCharBox)
_count_rects = _bare(raw.FPDFText_CountRects)
_rect = _bare(raw.FPDFText_GetRect)
_matrix = _bare(raw.FPDFText_GetMatrix)
_font_size = _bare(raw.FPDFText_GetFontSize, ctypes.c_double)
_font_name = _bare(raw.FPDFText_GetFontInfo)
_is_generated = _bare(raw.FPDFText_IsGenerated)
_text_object = _bare(raw.FPDFText_GetTextObject, ctypes.c_void_p)


class Glyphs:
    """Positions count the characters of `text`."""

    def __init__(self, text_page: Any) -> None:
        self.text: str = text_page.get_text_range(errors="replace")
        self._page = text_page.raw
        self._box: Any = (ctypes.c_double * 4)()
        self._left, self._right, self._bottom, self._top = (
            ctypes.byref(self._box, 8 * side) for side in range(4)
        )
        self._matrix: Any = (ctypes.c_float * 6)()
        self._name = ctypes.create_string_buffer(128)
        # PDFium counts UTF-16 units, and some glyphs that have no text.
        self._index: range | list[int] = range(len(self.text))
        if text_page.count_chars() != len(self.text):
            astral = [found.start() for found in _ASTRAL.finditer(self.text)]
            units = (n + bisect_left(astral, n) for n in self._index) if astral else self._index
            self._index = list(map(_char_index, repeat(self._page), units))

    def box(self, position: int) -> Box:
        index = self._index[position]
        _char_box(self._page, index, self._left, self._right, self._bottom, self._top)
        box: Box = self._box[:]
        return box

    def boxes(self, start: int, end: int) -> list[Box]:
        """One for each run: the characters that were drawn in one go, and so are set alike."""
        page, first = self._page, self._index[start]
        boxes = []
        for run in range(_count_rects(page, first, self._index[end - 1] - first + 1)):
            _rect(page, run, self._left, self._top, self._right, self._bottom)
            boxes.append(self._box[:])
        return boxes or [self.box(start)]

    def run_starts(self, start: int, end: int) -> list[int]:
        starts = []
        for drawn, run in groupby(map(_text_object, repeat(self._page), self._index[start:end])):
            if drawn:
                starts.append(start)
            start += len(list(run))
        return starts

    def style(self, position: int) -> Style:
        index = self._index[position]
        _matrix(self._page, index, self._matrix)
        a, b, c, d, x, y = self._matrix[:]
        size = _font_size(self._page, index)
        turn = round(math.degrees(math.atan2(b * size, a * size))) % 360 if b or a * size < 0 else 0
        return abs(size * math.hypot(c, d)) or 10.0, x, y, turn

    def is_bold(self, position: int) -> bool:
        self._name.value = b""
        _font_name(self._page, self._index[position], self._name, 128, None)
        return _is_bold(self._name.value)

    def is_generated(self, position: int) -> bool:
        """Whether PDFium put this space in, for a gap."""
        return bool(_is_generated(self._page, self._index[position]))

    def is_artifact(self, position: int) -> bool:
        """Whether a tagged PDF says that this is a header, a footer, a watermark or the like."""
        drawn = raw.FPDFText_GetTextObject(self._page, self._index[position])
        for number in range(raw.FPDFPageObj_CountMarks(drawn) if drawn else 0):
            name, length = (raw.FPDF_WCHAR * 32)(), ctypes.c_ulong()
            mark = raw.FPDFPageObj_GetMark(drawn, number)
            raw.FPDFPageObjMark_GetName(mark, name, ctypes.sizeof(name), length)
            if bytes(name).decode("utf-16-le", "replace").startswith("Artifact\0"):
                return True
        return False


@lru_cache(1024)
def _is_bold(font: bytes) -> bool:
    return bool(_BOLD.search(font))


def upright(box: Box, turn: int) -> Box:
    """A box as it lies once the page is turned so that text at this angle reads from the left."""
    left, right, bottom, top = box
    cos, sin = math.cos(math.radians(turn)), math.sin(math.radians(turn))
    across = [x * cos + y * sin for x in (left, right) for y in (bottom, top)]
    up = [y * cos - x * sin for x in (left, right) for y in (bottom, top)]
    return [min(across), max(across), min(up), max(up)]

"""PDF, through PDFium: the lines of each page, and where they stand."""

import ctypes
import math
import re
import threading
import unicodedata
from bisect import bisect_left
from collections.abc import Iterator
from contextlib import closing
from itertools import pairwise
from typing import Any

import pypdfium2 as pdfium
from pypdfium2 import raw

from multiword.errors import InputError
from multiword.reading.decoding import BOUNDARY
from multiword.reading.document import Document
from multiword.reading.file import File, parsing
from multiword.reading.formats import layout
from multiword.reading.formats.layout import Line
from multiword.reading.formats.plain import from_paragraphs
from multiword.script import HAN_OR_PUNCTUATION

_PDFIUM = threading.Lock()  # it may not be called from two threads, even for different files
# PDFium puts U+FFFE or U+0002, and no line end, in place of a hyphen that ends a line.
_LINE = re.compile(r"[^\s\ufffe\x02][^\r\n\ufffe\x02]*[\ufffe\x02]?")
_UNMAPPED = re.compile("[\x00-\x08\x0e-\x1f\x80-\x9f\ud800-\uf8ff\ufffd\uffff]")
# Fonts share glyphs between radicals and characters, and between ligatures and letters.
_GLYPH_FORMS = re.compile("[\u2e80-\u2fdf\ufb00-\ufb06]")
_ASTRAL = re.compile("[\U00010000-\U0010ffff]")
_SPACE = re.compile(r"\s+")
_SPACE_BY_HAN = re.compile(f" (?:(?<=[{HAN_OR_PUNCTUATION}] )|(?=[{HAN_OR_PUNCTUATION}]))")
_OCR = "Run it through OCR, for example with ocrmypdf."


def read(file: File) -> Iterator[Document]:
    data = file.whole()
    with _PDFIUM, parsing("a PDF", pdfium.PdfiumError), closing(_open(data)) as pdf:
        pages, scanned = [], 0
        for page in pdf:
            with closing(page), closing(page.get_textpage()) as text:
                pages.append(_lines(text, page.get_bbox()))
                # A scan may carry a line or two of real text, such as a library's stamp.
                scanned += len(pages[-1]) <= 2 and _is_picture(page)
    if scanned and scanned == len(pages):
        raise InputError(f"It is a scan, with no text in it. {_OCR}")
    if 2 * scanned > len(pages):
        file.note(f"{file.name}, {scanned} of {len(pages)} pages", f"They are scans. {_OCR}")
    paragraphs = layout.paragraphs(layout.without_running_lines(pages))
    whole = "".join(paragraphs)
    if whole.count(BOUNDARY) > 0.2 * len(whole):
        raise InputError(f"Its fonts do not say which characters they draw. {_OCR}")
    return from_paragraphs(file, paragraphs)


def _open(data: bytes) -> Any:
    try:
        return pdfium.PdfDocument(data)
    except pdfium.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise InputError("It is encrypted. Save a copy without the password.") from None
        raise


def _is_picture(page: Any) -> bool:
    pictures = [one.get_bounds() for one in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE])]
    area = sum((right - left) * (top - bottom) for left, bottom, right, top in pictures)
    width, height = page.get_size()
    return bool(area > (0.5 * width * height if _has_text(page) else 0))


def _has_text(page: Any) -> bool:
    return any(True for _ in page.get_objects([raw.FPDF_PAGEOBJ_TEXT]))


def _lines(page: Any, box: tuple[float, float, float, float]) -> list[Line]:
    """A page's lines. A row of a table gives one for each cell."""
    text = page.get_text_range(errors="replace")
    astral = [found.start() for found in _ASTRAL.finditer(text)]

    def index(position: int) -> int:
        units = position + bisect_left(astral, position)  # PDFium counts UTF-16 units
        return max(int(raw.FPDFText_GetCharIndexFromTextIndex(page, units)), 0)

    def line(start: int, end: int) -> Line:
        first, middle, last = index(start), index((start + end) // 2), index(end - 1)
        left, right = page.get_charbox(first, loose=True)[0], page.get_charbox(last, loose=True)[2]
        x, y = ctypes.c_double(), ctypes.c_double()
        raw.FPDFText_GetCharOrigin(page, first, x, y)
        # PDFium takes the loose setting of Chinese for spaces that nobody typed.
        words = _SPACE_BY_HAN.sub(
            lambda found: (
                "" if raw.FPDFText_IsGenerated(page, index(start + found.start())) else " "
            ),
            text[start:end],
        )
        height = (y.value - box[1]) / ((box[3] - box[1]) or 1)
        size = sorted(_font_size(page, one) for one in (first, middle, last))[1]
        is_bold = all(_is_bold(page, one) for one in (first, middle, last))
        return Line(_characters(words), left, right, y.value, size, height, is_bold)

    lines = []
    for found in _LINE.finditer(text):
        start, end = found.start(), found.start() + len(found[0].rstrip())
        whole = line(start, end)
        if abs(whole.height - 0.5) > layout.BODY and _is_artifact(page, index(start)):
            continue
        runs = page.count_rects(index(start), max(index(end - 1) - index(start), 0) + 1)
        wide = layout.CELL_GAP * whole.size
        if all(b[0] - a[2] <= wide for a, b in pairwise(map(page.get_rect, range(runs)))):
            lines.append(whole)
            continue
        cells = []
        for space in _SPACE.finditer(text, start, end):
            before, after = (page.get_charbox(index(n)) for n in (space.start() - 1, space.end()))
            if after[0] - before[2] > wide:
                cells.append(line(start, space.start()))
                start = space.end()
        cells.append(line(start, end))
        # Justifying a short line of Chinese leaves such gaps between single characters.
        spread = 2 * sum(len(cell.text) == 1 and cell.text.isalpha() for cell in cells) > len(cells)
        lines += [whole] if spread else cells
    return lines


def _font_size(page: Any, index: int) -> float:
    matrix = raw.FS_MATRIX()
    raw.FPDFText_GetMatrix(page, index, matrix)
    return abs(raw.FPDFText_GetFontSize(page, index) * math.hypot(matrix.c, matrix.d)) or 10.0


def _is_bold(page: Any, index: int) -> bool:
    name = ctypes.create_string_buffer(128)
    raw.FPDFText_GetFontInfo(page, index, name, len(name), None)
    return b"Bold" in name.value


def _is_artifact(page: Any, index: int) -> bool:
    """Whether a tagged PDF says that this text is a header, a footer or the like."""
    drawn = raw.FPDFText_GetTextObject(page, index)
    name, length = (raw.FPDF_WCHAR * 32)(), ctypes.c_ulong()
    for position in range(raw.FPDFPageObj_CountMarks(drawn) if drawn else 0):
        mark = raw.FPDFPageObj_GetMark(drawn, position)
        raw.FPDFPageObjMark_GetName(mark, name, ctypes.sizeof(name), length)
        if bytes(name).decode("utf-16-le", "replace").startswith("Artifact\0"):
            return True
    return False


def _characters(words: str) -> str:
    if words[-1] in "\ufffe\x02\xad":
        words = words[:-1] + "-"
    words = _GLYPH_FORMS.sub(lambda found: unicodedata.normalize("NFKC", found[0]), words)
    return _UNMAPPED.sub(BOUNDARY, words)

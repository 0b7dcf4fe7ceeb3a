"""PDF, through PDFium.

Nearly all the work is done a page at a time, by `read_pages`, so that processes can share a file.
"""

import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager
from io import BufferedReader
from itertools import chain
from typing import Any

import pypdfium2 as pdfium
from pypdfium2 import raw

from multiword.errors import InputError
from multiword.messages import some
from multiword.reading import limits
from multiword.reading.decoding import BOUNDARY
from multiword.reading.document import Document
from multiword.reading.file import File, parsing
from multiword.reading.formats import layout_pages
from multiword.reading.formats.layout_pages import Page
from multiword.reading.formats.pdf_lines import page_lines
from multiword.reading.formats.plain import from_paragraphs
from multiword.runtime.processes import Crashed
from multiword.runtime.threads import in_threads

_PDFIUM = threading.Lock()  # it may not be called from two threads, even for different files
_OCR = "Run it through OCR, for example with ocrmypdf."
_FEWEST_PAGES, _USUAL_PAGES, _MOST_PAGES = 30, 120, 480
"""In one call, which opens the file anew."""


def read(file: File) -> Iterator[Document]:
    """Helpers share the pages, and a crash in PDFium ends only a helper."""
    limits.check_size(file.size())
    helpers, on_disk = file.helpers, type(file.stream) is BufferedReader
    source = file.stream.name if on_disk else file.whole()
    try:
        total = helpers.call(count_pages, source)
        shares = _shares(total, helpers.size, on_disk)
        read = in_threads(helpers.size, lambda at: helpers.call(read_pages, source, *at), shares)
        return join_pages(file, list(chain.from_iterable(read)))
    except Crashed:
        raise InputError("It makes the PDF library crash. Print it to a new PDF.") from None


def _shares(pages: int, helpers: int, on_disk: bool) -> Iterator[tuple[int, int]]:
    """The start and stop of each call. They shrink, so that the helpers finish together."""
    start, even = 0, max(-(-pages // helpers), _FEWEST_PAGES)
    while start < pages:
        shrinking = min(max((pages - start) // (2 * helpers), _USUAL_PAGES), _MOST_PAGES)
        stop = start + (min(even, shrinking) if on_disk else even)
        yield start, stop
        start = stop


def count_pages(source: str | bytes) -> int:
    """`source` is a file's path or its content."""
    with _opened(source) as pdf:
        return len(pdf)


def read_pages(source: str | bytes, start: int = 0, stop: int | None = None) -> list[Page]:
    """Lay out a slice of the pages, each without regard to any other."""
    pages = []
    with _opened(source) as pdf:
        for number in range(len(pdf))[start:stop]:
            with closing(pdf[number]) as page:
                lines = page_lines(page)
                # A scan may carry a line or two of real text, such as a library's stamp.
                pages.append(layout_pages.lay_out(lines, len(lines) <= 2 and _is_picture(page)))
    return pages


def join_pages(file: File, pages: list[Page]) -> Iterator[Document]:
    """Make the document of all a file's pages. Nothing is read from its stream."""
    scanned = sum(page.is_scan for page in pages)
    if scanned and scanned == len(pages):
        raise InputError(f"It is a scan, with no text in it. {_OCR}")
    if 2 * scanned > len(pages):
        file.note(f"{file.name}, {scanned} of {len(pages)} pages", f"They are scans. {_OCR}")
    slanted = Counter(text for page in pages for text in page.slanted)
    if lone := sorted(text for text, count in slanted.items() if count == 1):
        shown = some([repr(text[:40]) for text in lone])
        file.log.skip(f"{file.name}, {shown}", "Large slanted text is taken for a watermark.")
    paragraphs = layout_pages.join(pages)
    text = "".join(paragraphs)
    if text.count(BOUNDARY) > 0.2 * len(text):
        raise InputError(f"Its fonts do not say which characters they draw. {_OCR}")
    return from_paragraphs(file, paragraphs)


@contextmanager
def _opened(source: str | bytes) -> Iterator[Any]:
    with _PDFIUM, parsing("a PDF", pdfium.PdfiumError):
        try:
            pdf = pdfium.PdfDocument(source)
        except pdfium.PdfiumError as error:
            if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
                raise InputError("It is encrypted. Save a copy without the password.") from None
            raise
        with closing(pdf):
            yield pdf


def _is_picture(page: Any) -> bool:
    pictures = [one.get_bounds() for one in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE])]
    area = sum((right - left) * (top - bottom) for left, bottom, right, top in pictures)
    width, height = page.get_size()
    return bool(area > (0.5 * width * height if _has_text(page) else 0))


def _has_text(page: Any) -> bool:
    return any(True for _ in page.get_objects([raw.FPDF_PAGEOBJ_TEXT]))

"""Excel and OpenDocument spreadsheets, through calamine."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import count
from zipfile import ZipFile

from python_calamine import CalamineError, CalamineWorkbook, PasswordError, SheetVisibleEnum

from multiword.errors import InputError
from multiword.reading import archives, own, sparse_sheets, tables
from multiword.reading.columns import as_text
from multiword.reading.document import Document
from multiword.reading.file import File, parsing
from multiword.reading.tables import IsHeading, Row, Table


def read(file: File) -> Iterator[Document]:
    sheets = tables_of(file, tables.text_headings(file.options))
    others = {title: one for title, one in sheets.items() if not own.is_own_table(one.columns)}
    if others:  # our table was pasted in beside the user's texts
        file.log.own += [f"{file.name}#{title}" for title in sheets if title not in others]
    for title, table in (others or sheets).items():
        sheet = f"{title}!" if len(sheets) > 1 else ""
        yield from tables.documents_of(table, file.name, file.options, sheet)


def tables_of(file: File, is_heading: IsHeading, *, hidden: bool = False) -> dict[str, Table]:
    """The visible sheets. If some have a known heading, the others are taken for notes."""
    copy = None
    layouts: dict[str, sparse_sheets.Layout] = {}
    if file.head(2) == b"PK":
        with _package(file) as package:
            copy, layouts = sparse_sheets.closed_up(package)
    file.stream.seek(0)
    sheets = {}
    with parsing("a spreadsheet", CalamineError):
        try:
            book = CalamineWorkbook.from_filelike(copy or file.stream)
        except PasswordError:
            raise InputError("It is encrypted. Save a copy without the password.") from None
        for sheet in book.sheets_metadata:
            if hidden or sheet.visible == SheetVisibleEnum.Visible:
                grid = book.get_sheet_by_name(sheet.name, load_merged_cells=False)
                cells = grid.to_python(skip_empty_area=False)
                rows = _rows(cells, layouts.get(sheet.name))
                if (table := tables.table_of(rows, is_heading)).columns:
                    sheets[sheet.name] = table
    known = {
        title: table
        for title, table in sheets.items()
        if table.has_header and any(map(is_heading, table.columns))
    }
    return known or sheets


def first_texts(file: File) -> str | None:
    """The XML that holds an XLSX workbook's headings. None for the other spreadsheet formats."""
    if file.head(2) != b"PK":
        return None
    with _package(file) as package:
        starts = []
        for name in package.namelist():
            if name.startswith(("xl/sharedStrings", "xl/worksheets/sheet")):
                with package.open(name) as part:
                    starts.append(part.read(1 << 16).decode(errors="replace"))
    return "".join(starts) or None


@contextmanager
def _package(file: File) -> Iterator[ZipFile]:
    with (
        archives.open_package(file, "a spreadsheet") as package,
        # lxml raises SyntaxError, and zipfile RuntimeError for an encrypted part.
        parsing("a spreadsheet", SyntaxError, RuntimeError, *archives.FAULTS),
    ):
        yield package


def _rows(cells: Iterable[Sequence[object]], layout: sparse_sheets.Layout | None) -> Iterator[Row]:
    numbers, width = (layout.rows, layout.width) if layout else (count(1), None)
    for number, row in zip(numbers, cells, strict=False):
        yield number, [as_text(cell) for cell in row[:width]]

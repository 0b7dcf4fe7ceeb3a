"""Excel and OpenDocument spreadsheets, through calamine."""

from collections.abc import Iterator

from python_calamine import CalamineError, CalamineWorkbook, PasswordError, SheetVisibleEnum

from multiword.errors import InputError
from multiword.reading import archives, tables
from multiword.reading.columns import as_text
from multiword.reading.document import Document
from multiword.reading.file import File, parsing
from multiword.reading.tables import IsHeading, Table


def read(file: File) -> Iterator[Document]:
    sheets = tables_of(file, tables.text_headings(file.options))
    for title, table in sheets.items():
        sheet = f"{title}!" if len(sheets) > 1 else ""
        yield from tables.documents_of(table, file.name, file.options, sheet)


def tables_of(file: File, is_heading: IsHeading, *, hidden: bool = False) -> dict[str, Table]:
    """The visible sheets. If some have a known heading, the others are taken for notes."""
    if file.head(2) == b"PK":
        archives.open_package(file, "a spreadsheet").close()
    file.stream.seek(0)
    sheets = {}
    with parsing("a spreadsheet", CalamineError):
        try:
            book = CalamineWorkbook.from_filelike(file.stream)
        except PasswordError:
            raise InputError("It is encrypted. Save a copy without the password.") from None
        for sheet in book.sheets_metadata:
            if hidden or sheet.visible == SheetVisibleEnum.Visible:
                grid = book.get_sheet_by_name(sheet.name, load_merged_cells=False)
                cells = grid.to_python(skip_empty_area=False)
                rows = enumerate(([as_text(cell) for cell in row] for row in cells), 1)
                if (table := tables.table_of(rows, is_heading)).columns:
                    sheets[sheet.name] = table
    known = {
        title: table
        for title, table in sheets.items()
        if table.has_header and any(map(is_heading, table.columns))
    }
    return known or sheets

"""Excel and OpenDocument spreadsheets, through calamine."""

from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from multiword.errors import InputError
from multiword.reading import own
from multiword.reading.columns import NoTextColumn, as_text, is_prose
from multiword.reading.document import Document
from multiword.reading.file import File, parsing
from multiword.reading.package import open_package
from multiword.reading.sheets import IsHeading, Row, Sheet, documents_of, sheet_of, text_headings


def read(file: File) -> Iterator[Document]:
    """Every sheet that shows is read, or else reported."""
    titled = _by_title(file, text_headings(file.options))
    others = {title: one for title, one in titled.items() if not own.is_own_table(one.columns)}
    if others:  # our table was pasted in beside the user's texts
        file.log.own += [f"{file.name}#{title}" for title in titled if title not in others]
    has_table = any(one.has_header for one in others.values())
    without_text: dict[str, NoTextColumn] = {}
    for title, sheet in (others or titled).items():
        try:
            documents = list(documents_of(sheet, file, f"{title}!" if len(titled) > 1 else ""))
            if has_table and not sheet.has_header and not is_prose(one.text for one in documents):
                raise NoTextColumn("It has neither a header nor sentences. Give it a header.")
            yield from documents
        except NoTextColumn as error:
            without_text[title] = error
    if without_text and len(without_text) == len(others or titled):
        raise next(iter(without_text.values()))
    for title, reason in without_text.items():
        file.log.skip(f"{file.name}, sheet {title}", str(reason))


def sheets(file: File, is_heading: IsHeading) -> list[Sheet]:
    """As for a list: if some sheets have a known heading, the others are taken for notes."""
    every = list(_by_title(file, is_heading).values())
    return [one for one in every if one.has_header and any(map(is_heading, one.columns))] or every


def _by_title(file: File, is_heading: IsHeading) -> dict[str, Sheet]:
    every = {title: sheet_of(rows, is_heading) for title, rows in _grids(file)}
    return {title: one for title, one in every.items() if one.columns}


def _grids(file: File) -> Iterator[tuple[str, Iterator[Row]]]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    from multiword.reading.formats import sparse_sheets  # it loads lxml

    copy = None
    places: dict[str, list[sparse_sheets.Place]] = {}
    if file.head(2) == b"PK":
        with open_package(file, "a spreadsheet") as package:
            copy, places = sparse_sheets.stacked(package)
    file.stream.seek(0)
    with parsing("a spreadsheet", CalamineError):
        try:
            book = CalamineWorkbook.from_filelike(copy or file.stream)
        except CalamineError:
            _refuse_if_encrypted(file)
            raise
        for sheet in book.sheets_metadata:
            if file.hidden_sheets or sheet.visible == SheetVisibleEnum.Visible:
                grid = book.get_sheet_by_name(sheet.name, load_merged_cells=False)
                rows = _rows(grid.to_python(skip_empty_area=False))
                if sheet.name in places:
                    rows = sparse_sheets.laid_out(rows, places[sheet.name], file, sheet.name)
                yield sheet.name, rows
            else:
                file.log.skip(f"{file.name}, sheet {sheet.name}", "It is hidden. Unhide it.")


def _refuse_if_encrypted(file: File) -> None:
    """Calamine tells of a password only if it has a file's suffix to go by."""
    from python_calamine import CalamineError, CalamineWorkbook, PasswordError

    with TemporaryDirectory() as folder:
        for suffix in ("xlsx", "xls", "ods"):
            copy = Path(folder, f"copy.{suffix}")
            copy.write_bytes(file.whole())
            try:
                CalamineWorkbook.from_path(copy).close()
            except PasswordError:
                raise InputError("It is encrypted. Save a copy without the password.") from None
            except CalamineError:
                copy.unlink()


def _rows(grid: list[list[Any]]) -> Iterator[Row]:
    return enumerate(([as_text(cell) for cell in row] for row in grid), 1)

"""Excel workbooks.

XlsxWriter lays out the sheet. It takes a Python call for each cell, so the rows are made
here, a column at a time, and put into the sheet that it wrote.
"""

import re
from datetime import datetime
from io import BytesIO
from typing import BinaryIO
from zipfile import ZIP_DEFLATED, ZipFile

import polars as pl
from rich.cells import cell_len
from xlsxwriter import Workbook
from xlsxwriter.utility import xl_col_to_name, xl_range

from multiword.errors import InputError
from multiword.export.cells import flat, write_lines, xml_text
from multiword.export.review_sheet import DECISIONS, is_for_review, review_sheet
from multiword.reading.lists.review import CHECKSUMS, Review

MAX_ROWS = 1_048_575  # Excel's limit, less the header
MAX_CELL = 32_767  # in UTF-16 code units
MAX_TEXT_BYTES = 1_000_000_000  # leaves room for markup under a plain zip entry's 2 GiB
SHEET = "xl/worksheets/sheet1.xml"


def write_xlsx(table: pl.LazyFrame, stream: BinaryIO, review: Review) -> list[str]:
    cells = flat(table.head(MAX_ROWS + 1)).collect()
    if is_for_review(cells.columns):
        cells = review_sheet(cells, review)
    if cells.height > MAX_ROWS or _text_bytes(cells) > MAX_TEXT_BYTES:
        raise InputError(
            f"The table is too large for Excel, which takes {MAX_ROWS:,} rows and 1 GB of text. "
            "Write CSV or Parquet, or keep fewer rows."
        )
    cells, notes = _cut_long_cells(cells)
    with (
        ZipFile(_layout(cells)) as layout,
        ZipFile(stream, "w", ZIP_DEFLATED, compresslevel=1) as workbook,
    ):
        for name in layout.namelist():
            with workbook.open(name, "w") as part:
                if name != SHEET:
                    part.write(layout.read(name))
                    continue
                top, end, bottom = layout.read(name).partition(b"</sheetData>")
                used = xl_range(0, 0, cells.height, cells.width - 1).encode()
                part.write(re.sub(rb'(?<=<dimension ref=")[^"]*', used, top, count=1))
                write_lines(_rows(cells), part)
                part.write(end + bottom)
    return notes


def _text_bytes(cells: pl.DataFrame) -> int:
    texts = cells.select(pl.col(pl.String).str.len_bytes().cast(pl.Int64))
    return sum(int(lengths.sum()) for lengths in texts)


def _cut_long_cells(cells: pl.DataFrame) -> tuple[pl.DataFrame, list[str]]:
    text = pl.col(pl.String)
    astral = text.str.count_matches(r"[\x{10000}-\x{10ffff}]")  # Excel counts these twice
    too_long = text.str.len_chars() + astral > MAX_CELL
    count = sum(int(column.sum()) for column in cells.select(too_long))
    if not count:
        return cells, []
    length = MAX_CELL - astral.clip(upper_bound=MAX_CELL // 2 + 1)
    cut = cells.with_columns(pl.when(too_long).then(text.str.head(length)).otherwise(text))
    return cut, [f"Cut {count:,} of the cells to Excel's limit of {MAX_CELL:,} characters."]


def _layout(cells: pl.DataFrame) -> BytesIO:
    """The workbook with its header, widths, filter and drop-down, but no rows."""
    layout = BytesIO()
    with Workbook(layout, {"in_memory": True}) as workbook:
        workbook.set_properties({"created": datetime(2000, 1, 1)})  # same table, same bytes
        sheet = workbook.add_worksheet()
        bold = workbook.add_format({"bold": True})
        for index, column in enumerate(cells):
            sheet.write_string(0, index, column.name, bold)
            sheet.set_column(
                index, index, _width(column), None, {"hidden": column.name == CHECKSUMS}
            )
            if column.name == "decision" and cells.height:
                choices = {"validate": "list", "source": DECISIONS}
                sheet.data_validation(1, index, cells.height, index, choices)
        sheet.freeze_panes(1, int(cells.columns[0] == "term"))
        sheet.autofilter(0, 0, cells.height, cells.width - 1)
    return layout


def _width(column: pl.Series) -> int:
    """Room for the heading with its filter button, and for the first rows' text."""
    texts = column.head(200).drop_nulls().to_list() if column.dtype == pl.String else []
    return min(max(10, cell_len(column.name) + 2, *map(cell_len, texts)) + 2, 80)


def _rows(cells: pl.DataFrame) -> pl.LazyFrame:
    # Columns are renamed to their letters, so that none can be called "row".
    lettered = cells.rename({name: xl_col_to_name(i) for i, name in enumerate(cells.columns)})
    row = pl.concat_str(
        pl.format('<row r="{}">', "row"),
        *(_cell(letter, dtype) for letter, dtype in lettered.schema.items()),
        pl.lit("</row>"),
        ignore_nulls=True,
    )
    numbered = lettered.lazy().with_row_index("row", offset=2)
    return numbered.with_columns(pl.col("row").cast(pl.String)).select(row)


def _cell(letter: str, dtype: pl.DataType) -> pl.Expr:
    """A column's cells as XML. Text is typed as a string, so it is never a formula."""
    value = pl.col(letter)

    def typed(kind: str, content: str, value: pl.Expr) -> pl.Expr:
        return pl.format(f'<c r="{letter}{{}}"{kind}>{content}</c>', "row", value)

    def string(text: pl.Expr) -> pl.Expr:
        return typed(' t="inlineStr"', '<is><t xml:space="preserve">{}</t></is>', text)

    if dtype == pl.String:
        # Excel reads _x0041_ as the character U+0041 unless the underscore is escaped likewise.
        return string(xml_text(value).str.replace_all(r"_(x[0-9a-fA-F]{4})", "_x005F_$1"))
    if dtype == pl.Boolean:
        return typed(' t="b"', "<v>{}</v>", value.cast(pl.UInt8))
    number = typed("", "<v>{}</v>", value)
    if dtype.is_float():  # Excel has no infinity or NaN
        return pl.when(value.is_finite()).then(number).otherwise(string(value))
    return number

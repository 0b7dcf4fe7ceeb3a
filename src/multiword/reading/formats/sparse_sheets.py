"""An XLSX or ODS sheet whose cells lie far apart.

Calamine sets memory aside for the whole rectangle around a sheet's cells, so a single one at
XFD5000 would cost gigabytes. It is given a copy in which the cells are stacked in one column, and
their values are laid out again afterwards. The copy also spells out superscripts, which calamine
would put on the line.
"""

import posixpath
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from copy import deepcopy
from functools import cache
from io import BytesIO
from itertools import count, repeat
from operator import itemgetter
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZipFile

from lxml import etree
from xlsxwriter.utility import xl_cell_to_rowcol, xl_col_to_name

from multiword.errors import InputError
from multiword.reading import limits
from multiword.reading.file import File
from multiword.reading.formats.raised import raised
from multiword.reading.sheets import Row

_FAR = 100  # empty rows or columns before a stray
_WIDEST_GAP = 26  # narrower gaps stay, as columns without a heading go by their number
_STRAY = "It lies far from the table. Move it into the table, or delete it."
_FILLED_CELL = re.compile(rb"""(<(?:\w+:)?c (?:[^>]*? )??r=["'])([A-Z]{1,3})(\d+)([^>]*(?<!/)>)""")
_UNPLACED_CELL = re.compile(rb"<(?:\w+:)?c(?![^>]* r=)[ >]")
_STRINGS = "xl/sharedStrings.xml"
_ODS = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_ODS_GAP = re.compile(rb'rows-repeated="\d{3}|columns-repeated="\d{3,}"/><table:table-cell')
_HAS_VALUE = etree.XPath("boolean(descendant-or-self::*/@*[local-name() = 'value-type'])")

Place = tuple[int, int]
"""A cell's row, from 1, and its column, from 0."""


def stacked(package: ZipFile) -> tuple[IO[bytes] | None, dict[str, list[Place]]]:
    """A copy of the workbook, if it needs one, and where each stacked sheet's cells were."""
    changed: dict[str, bytes] = {}
    places: dict[str, list[Place]] = {}
    if "content.xml" in package.namelist():
        changed["content.xml"], places = _stacked_ods(package.read("content.xml"))
    titles = _sheet_titles(package)
    for part, title in titles.items():
        xml = package.read(part)
        if b"superscript" in xml:
            changed[part] = xml = _with_superscripts(xml)
        cells = [(int(cell[3]), _column(cell[2])) for cell in _FILLED_CELL.finditer(xml)]
        # Cells that have no address could not be moved along with the rest.
        if _is_sparse(cells) and not _UNPLACED_CELL.search(xml):
            changed[part], places[title] = _stacked_xlsx(xml), cells
    if _STRINGS in package.namelist() and b"superscript" in (xml := package.read(_STRINGS)):
        changed[_STRINGS] = _with_superscripts(xml)
    if not (places or (titles and changed)):
        return None, {}
    stream = BytesIO()
    with ZipFile(stream, "w", ZIP_DEFLATED, compresslevel=1) as copy:
        for part in dict.fromkeys(package.namelist()):
            if part.endswith((".xml", ".rels", "mimetype")):
                copy.writestr(part, changed.get(part) or package.read(part))
    stream.seek(0)
    return stream, places


def _with_superscripts(xml: bytes) -> bytes:
    root = etree.fromstring(xml, etree.XMLParser(resolve_entities=False))
    for setting in root.iterfind(".//{*}r/{*}rPr/{*}vertAlign[@val='superscript']"):
        for text in setting.getparent().itersiblings("{*}t"):
            text.text = raised(text.text or "")
    return bytes(etree.tostring(root, encoding="utf-8"))


def laid_out(stack: Iterable[Row], places: list[Place], file: File, title: str) -> Iterator[Row]:
    """A stacked sheet's rows, with wide gaps closed. Stray cells are left out, and logged."""
    columns = _kept_columns(places)
    width = max(columns.values()) + 1
    rows: dict[int, list[str]] = defaultdict(lambda: [""] * width)
    if len(set(map(itemgetter(0), places))) * width - len(places) > limits.EMPTY_CELLS:
        raise InputError(
            f"The cells of sheet '{title}' are scattered over too many rows and columns. "
            "Copy the table to a new workbook, or save it as CSV."
        )
    for (row, column), (_, (text, *_)) in zip(places, stack, strict=False):
        if column in columns:
            rows[row][columns[column]] = text
        elif text.strip():
            file.log.skip(f"{file.name}, cell {title}!{xl_col_to_name(column)}{row}", _STRAY)
    return iter(sorted(rows.items()))


def _kept_columns(places: list[Place]) -> dict[int, int]:
    """Each one's new place. A stray is alone in its column, far right of or below the table."""
    cells = Counter(map(itemgetter(1), places))
    last_row = {column: row for row, column in places}
    table = {column for column in cells if cells[column] > 1} or {min(cells)}
    bottom = max(last_row[column] for column in table)
    columns: dict[int, int] = {}
    before = place = -1
    for column in sorted(cells):
        gap = column - before
        if column in table or (gap <= _FAR and last_row[column] <= bottom + _FAR):
            place += min(gap, _WIDEST_GAP)
            columns[column], before = place, column
    return columns


def _is_sparse(places: list[Place]) -> bool:
    if not places:
        return False
    columns = set(map(itemgetter(1), places))
    area = max(places)[0] * (max(columns) + 1)
    return area >= 4 * len(places) + 100_000 or len(_kept_columns(places)) < len(columns)


def _sheet_titles(package: ZipFile) -> dict[str, str]:
    """By the name of the sheet's part in the package."""
    parts = set(package.namelist())
    wanted = ("xl/workbook.xml", "xl/_rels/workbook.xml.rels")
    if not parts.issuperset(wanted):
        return {}
    parser = etree.XMLParser(resolve_entities=False)
    book, links = (etree.fromstring(package.read(part), parser) for part in wanted)
    targets = {
        link.get("Id"): posixpath.join("/xl", link.get("Target", "")).lstrip("/") for link in links
    }
    return {
        targets[link]: sheet.get("name", "")
        for sheet in book.iter("{*}sheet")
        for key, link in sheet.items()
        if key.endswith("}id") and targets.get(link) in parts
    }


@cache
def _column(name: bytes) -> int:
    return int(xl_cell_to_rowcol(f"{name.decode()}1")[1])


def _stacked_xlsx(xml: bytes) -> bytes:
    rows = count(1)
    return _FILLED_CELL.sub(lambda cell: b"%bA%d%b" % (cell[1], next(rows), cell[4]), xml)


def _stacked_ods(content: bytes) -> tuple[bytes, dict[str, list[Place]]]:
    """ODS has no addresses. It says how many times an empty row or cell is repeated."""
    filled_parts = (one.rpartition(b"value-type=")[0] for one in content.split(b"</table:table>"))
    if not any(map(_ODS_GAP.search, filled_parts)):
        return content, {}
    root = etree.fromstring(content, etree.XMLParser(resolve_entities=False))
    places = {}
    for sheet in root.iter(f"{_ODS}table"):
        cells = {
            (number, column): cell
            for number, row in _ods_places(sheet.iter(f"{_ODS}table-row"), "rows", 1)
            for column, cell in _ods_places(row, "columns", 0)
        }
        if _is_sparse(list(cells)):
            places[sheet.get(f"{_ODS}name")], sheet[:] = list(cells), []
            for cell in map(deepcopy, cells.values()):
                cell.attrib.pop(f"{_ODS}number-columns-repeated", None)
                etree.SubElement(sheet, f"{_ODS}table-row").append(cell)
    return etree.tostring(root, encoding="utf-8"), places


def _ods_places(elements: Iterable[Any], kind: str, place: int) -> Iterator[tuple[int, Any]]:
    """The place of each row or cell that holds a value, with its repetitions."""
    for element in elements:
        times = int(element.get(f"{_ODS}number-{kind}-repeated", 1))
        if _HAS_VALUE(element):
            yield from zip(range(place, place + times), repeat(element))
        place += times

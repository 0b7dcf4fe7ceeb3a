"""Closing the gaps in an XLSX or ODS sheet whose cells lie far apart.

Calamine sets memory aside for the whole rectangle around a sheet's cells, so a single one at
XFD5000 would cost gigabytes. It is given a copy in which the cells are moved together.
"""

import posixpath
import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator
from copy import deepcopy
from functools import cache
from io import BytesIO
from itertools import repeat
from operator import itemgetter
from typing import IO, Any, NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

from lxml import etree
from xlsxwriter.utility import xl_cell_to_rowcol, xl_col_to_name

from multiword.errors import InputError
from multiword.reading import limits

_FAR = 100  # empty rows or columns before a stray
_WIDEST_GAP = 26  # narrower gaps stay, as columns without a heading go by their number
_FILLED_CELL = re.compile(rb"""<(?:\w+:)?c (?:[^>]*? )??r=["']([A-Z]{1,3})(\d{1,9})[^>]*(?<!/)>""")
_UNPLACED_CELL = re.compile(rb"<(?:\w+:)?c(?![^>]* r=)[ >]")
_ODS = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_ODS_GAP = re.compile(rb'rows-repeated="\d{3}|columns-repeated="\d{3,}"/><table:table-cell')
_HAS_VALUE = etree.XPath("boolean(descendant-or-self::*/@*[local-name() = 'value-type'])")


class _Use(NamedTuple):
    """Of a column."""

    cells: int
    last_row: int


class Layout(NamedTuple):
    """Where a sheet's cells went."""

    rows: list[int]
    """The true number of each row of the copy."""
    columns: dict[int, int]
    """The place in the copy of each column that is kept. Strays go after them all."""

    @property
    def width(self) -> int:
        return max(self.columns.values()) + 1


def closed_up(package: ZipFile) -> tuple[IO[bytes] | None, dict[str, Layout]]:
    """A copy of the workbook, if it needs one, and the layouts of the sheets that changed."""
    if "content.xml" in package.namelist():
        content, layouts = _closed_ods(package.read("content.xml"))
        changed: dict[str, Iterable[bytes]] = {"content.xml": [content]}
    else:
        layouts, changed = {}, {}
        for part, title in _sheet_titles(package).items():
            if layout := _xlsx_layout(package, part):
                layouts[title] = layout
                changed[part] = map(_moved, _blocks(package, part), repeat(layout))
    if not layouts:
        return None, {}
    stream = BytesIO()
    with ZipFile(stream, "w", ZIP_DEFLATED, compresslevel=1) as copy:
        for part in dict.fromkeys(package.namelist()):
            if part.endswith((".xml", ".rels", "mimetype")):
                with copy.open(part, "w") as written:
                    written.writelines(changed.get(part) or _blocks(package, part))
    stream.seek(0)
    return stream, layouts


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


def _blocks(package: ZipFile, part: str) -> Iterator[bytes]:
    """Pieces of XML that are cut between tags."""
    with package.open(part) as stream:
        rest = b""
        while block := stream.read(1 << 20):
            whole, end, after = block.rpartition(b">")
            if end:
                yield rest + whole + end
            rest = after if end else rest + after
        yield rest


def _xlsx_layout(package: ZipFile, part: str) -> Layout | None:
    counts: Counter[bytes] = Counter()
    last_row: dict[bytes, bytes] = {}
    rows: set[int] = set()
    for block in _blocks(package, part):
        cells = _FILLED_CELL.findall(block)
        counts.update(map(itemgetter(0), cells))
        last_row.update(cells)
        rows.update(map(int, set(map(itemgetter(1), cells))))
    used = {_column(name): _Use(count, int(last_row[name])) for name, count in counts.items()}
    layout = _layout(used, sorted(rows))
    # Cells that have no address could not be moved along with the rest.
    return None if not layout or any(map(_UNPLACED_CELL.search, _blocks(package, part))) else layout


@cache
def _column(name: bytes) -> int:
    return int(xl_cell_to_rowcol(f"{name.decode()}1")[1])


def _layout(used: dict[int, _Use], rows: list[int]) -> Layout | None:
    """None for a sheet that is best left as it is."""
    if not used:
        return None
    # A stray is the only cell of its column, far to the right of the table or far below it.
    table = {column for column, use in used.items() if use.cells > 1} or {min(used)}
    bottom = max(used[column].last_row for column in table)
    columns: dict[int, int] = {}
    before = place = -1
    for column in sorted(used):
        gap = column - before
        if column in table or (gap <= _FAR and used[column].last_row <= bottom + _FAR):
            place += min(gap, _WIDEST_GAP)
            columns[column], before = place, column
    cells = sum(use.cells for use in used.values())
    if len(columns) == len(used) and rows[-1] * (max(used) + 1) < 4 * cells + 100_000:
        return None
    if len(rows) * (place + 1) - cells > limits.EMPTY_CELLS:
        raise InputError(
            f"A sheet has cells scattered over {len(rows):,} rows and {len(used):,} columns. "
            "Copy the table to a new workbook, or save it as CSV."
        )
    return Layout(rows, columns)


def _moved(block: bytes, layout: Layout) -> bytes:
    strays = layout.width

    def move(cell: re.Match[bytes]) -> bytes:
        column = xl_col_to_name(layout.columns.get(_column(cell[1]), strays))
        address = f"{column}{bisect_right(layout.rows, int(cell[2]))}".encode()
        return block[cell.start() : cell.start(1)] + address + block[cell.end(2) : cell.end()]

    return _FILLED_CELL.sub(move, block)


def _closed_ods(content: bytes) -> tuple[bytes, dict[str, Layout]]:
    """ODS has no addresses. It says how many times an empty row or cell is repeated."""
    filled_parts = (one.rpartition(b"value-type=")[0] for one in content.split(b"</table:table>"))
    if not any(map(_ODS_GAP.search, filled_parts)):
        return content, {}
    root = etree.fromstring(content, etree.XMLParser(resolve_entities=False))
    layouts = {}
    for sheet in root.iter(f"{_ODS}table"):
        rows = {
            number: list(_ods_places(row, "columns", 0))
            for number, row in _ods_places(sheet.iter(f"{_ODS}table-row"), "rows", 1)
        }
        used: dict[int, _Use] = {}
        for number, cells in rows.items():
            for column, _ in cells:
                used[column] = _Use(used[column].cells + 1 if column in used else 1, number)
        if layout := _layout(used, list(rows)):
            layouts[sheet.get(f"{_ODS}name")] = layout
            sheet[:] = [_ods_row(cells, layout) for cells in rows.values()]
    return etree.tostring(root, encoding="utf-8"), layouts


def _ods_places(elements: Iterable[Any], kind: str, place: int) -> Iterator[tuple[int, Any]]:
    """The place of each row or cell that holds a value, with its repetitions."""
    for element in elements:
        times = int(element.get(f"{_ODS}number-{kind}-repeated", 1))
        if _HAS_VALUE(element):
            yield from zip(range(place, place + times), repeat(element))
        place += times


def _ods_row(cells: list[tuple[int, Any]], layout: Layout) -> Any:
    kept = {layout.columns[column]: cell for column, cell in cells if column in layout.columns}
    row = etree.Element(f"{_ODS}table-row")
    for place in range(max(kept, default=0) + 1):
        row.append(deepcopy(kept[place]) if place in kept else etree.Element(f"{_ODS}table-cell"))
        row[-1].attrib.pop(f"{_ODS}number-columns-repeated", None)
    return row

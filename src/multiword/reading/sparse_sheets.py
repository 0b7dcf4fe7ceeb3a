"""Closing the gaps in an XLSX sheet whose cells lie far apart.

Calamine sets memory aside for the whole rectangle around a sheet's cells, so a single one at
XFD5000 would cost gigabytes. It is given a copy in which the cells are moved together.
"""

import posixpath
import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from io import BytesIO
from operator import itemgetter
from typing import IO, NamedTuple
from zipfile import ZIP_DEFLATED, ZipFile

from lxml import etree
from xlsxwriter.utility import xl_cell_to_rowcol, xl_col_to_name

from multiword.errors import InputError
from multiword.reading import limits

_FAR = 100  # empty rows or columns before a stray
_WIDEST_GAP = 26  # narrower gaps stay, as columns without a heading go by their number
_FILLED_CELL = re.compile(rb"""<(?:\w+:)?c (?:[^>]*? )??r=["']([A-Z]{1,3})(\d{1,9})[^>]*(?<!/)>""")
_UNPLACED_CELL = re.compile(rb"<(?:\w+:)?c(?![^>]* r=)[ >]")


class Layout(NamedTuple):
    """Where a sheet's cells went."""

    rows: list[int]
    """The true number of each row of the copy."""
    columns: dict[bytes, int]
    """The place in the copy of each column that is kept. Strays go after them all."""

    @property
    def width(self) -> int:
        return max(self.columns.values()) + 1


def closed_up(package: ZipFile) -> tuple[IO[bytes] | None, dict[str, Layout]]:
    """A copy of the workbook, if it needs one, and the layouts of the sheets that changed."""
    titles = _sheet_titles(package)
    layouts = {part: layout for part in titles if (layout := _layout(package, part))}
    if not layouts:
        return None, {}
    stream = BytesIO()
    with ZipFile(stream, "w", ZIP_DEFLATED, compresslevel=1) as copy:
        for part in dict.fromkeys(package.namelist()):
            if part.endswith((".xml", ".rels")):
                with copy.open(part, "w") as written:
                    for block in _blocks(package, part):
                        written.write(_moved(block, layouts[part]) if part in layouts else block)
    stream.seek(0)
    return stream, {titles[part]: layout for part, layout in layouts.items()}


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


def _layout(package: ZipFile, part: str) -> Layout | None:
    """None for a sheet that is best left as it is."""
    counts: Counter[bytes] = Counter()
    last_row: dict[bytes, bytes] = {}
    numbers: set[int] = set()
    for block in _blocks(package, part):
        cells = _FILLED_CELL.findall(block)
        counts.update(map(itemgetter(0), cells))
        last_row.update(cells)
        numbers.update(map(int, set(map(itemgetter(1), cells))))
    places = {name: xl_cell_to_rowcol(f"{name.decode()}1")[1] for name in counts}
    names = sorted(places, key=places.__getitem__)
    if not names:
        return None
    rows = sorted(numbers)
    # A stray is the only cell of its column, far to the right of the table or far below it.
    table = {name for name in names if counts[name] > 1} or {names[0]}
    bottom = max(int(last_row[name]) for name in table)
    columns: dict[bytes, int] = {}
    before = place = -1
    for name in names:
        gap = places[name] - before
        if name in table or (gap <= _FAR and int(last_row[name]) <= bottom + _FAR):
            place += min(gap, _WIDEST_GAP)
            columns[name], before = place, places[name]
    area = rows[-1] * (places[names[-1]] + 1)
    if len(columns) == len(names) and area < 4 * counts.total() + 100_000:
        return None
    if len(rows) * (place + 1) - counts.total() > limits.EMPTY_CELLS:
        raise InputError(
            f"A sheet has cells scattered over {len(rows):,} rows and {len(names):,} columns. "
            "Copy the table to a new workbook, or save it as CSV."
        )
    if any(map(_UNPLACED_CELL.search, _blocks(package, part))):  # they could not move along
        return None
    return Layout(rows, columns)


def _moved(block: bytes, layout: Layout) -> bytes:
    strays = layout.width

    def move(cell: re.Match[bytes]) -> bytes:
        column = xl_col_to_name(layout.columns.get(cell[1], strays))
        address = f"{column}{bisect_right(layout.rows, int(cell[2]))}".encode()
        return block[cell.start() : cell.start(1)] + address + block[cell.end(2) : cell.end()]

    return _FILLED_CELL.sub(move, block)

"""Rows of cells as people lay them out: with or without a header, under titles, among gaps."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice, pairwise, takewhile
from typing import Any, NamedTuple

from multiword.errors import InputError
from multiword.options.input import ReadOptions
from multiword.reading.columns import (
    SAMPLE,
    TEXT_NAMES,
    choose_columns,
    column_language,
    is_prose,
    is_side_name,
    language_columns,
    plain_name,
)
from multiword.reading.document import Document
from multiword.reading.file import File

Row = tuple[int, list[str]]
"""A row's number, as a spreadsheet shows it, and its cells."""
IsHeading = Callable[[str], bool]

_TITLE_ROWS = 20
_END: Row = (0, [])
_HEADING = re.compile(r"(?!(nan|inf|infinity|na|null|none)$)[^\W\d][\w ()-]*", re.I)
_TOTAL = re.compile(r"(grand )?totals?:?|sum|合计|总计|合計|總計", re.I)
_REMARK = re.compile(r"# .{0,100}|```\w*")
_NUMBER = re.compile(r"[-+]?\d[\d.,:/ -]*(?:[eE][-+]?\d+)?%?")


class Sheet(NamedTuple):
    columns: list[str]
    """From the header, or "1", "2", ... where there is none."""
    has_header: bool
    records: Iterator[tuple[int, dict[str, Any]]]
    keyed: bool = False
    """Whether each record names its own columns, whose values need not be text, as in JSON."""
    above: Sequence[Row] = ()
    """The titles and remarks over the table."""


SheetReader = Callable[[File, IsHeading], list[Sheet]]


def is_number(cell: str) -> bool:
    return _NUMBER.fullmatch(cell.strip()) is not None


def filled(cells: Sequence[str]) -> int:
    return sum(1 for cell in cells if cell and not cell.isspace())


def text_headings(options: ReadOptions) -> IsHeading:
    wanted = options.text_column or ""
    names = TEXT_NAMES | {"id", "variants", *map(plain_name, [wanted, *wanted.split(",")])}
    return lambda cell: (
        len(cell) < 100
        and (name := plain_name(cell)) in names
        and (bool(name) and not name.isdigit())
    )


def named_header(rows: Sequence[Row], is_heading: IsHeading) -> int | None:
    """Which of the first rows has a heading that we know, and is no title or ordinary row."""
    top = [cells for _, cells in rows[:_TITLE_ROWS]]
    found = [
        position
        for position, cells in enumerate(top)
        if any(map(is_heading, cells))
        # Only titles, which are narrower, stand above a header.
        and all(filled(above) < max(filled(cells), 2) for above in top[:position])
        and (position == 0 or not any(map(is_number, cells)))
        # In a single column, only an empty row tells a title from an entry.
        and (position == 0 or len(cells) > 1 or _follows_gap(rows, position))
    ]
    wide = [position for position in found if filled(top[position]) > 1]
    return next(iter(wide or found), None)


def _unnamed_header(rows: Sequence[Row]) -> tuple[int, bool]:
    """Where the table starts, and whether that row is unlike the rest in the way of a header."""
    usual = Counter(filled(cells) for _, cells in rows).most_common(1)[0][0]
    start = next(n for n, (_, cells) in enumerate(rows) if filled(cells) >= min(usual, 2))
    first, rest = rows[start][1], [cells for _, cells in rows[start + 1 :]]
    if not any(is_number(cell.rpartition(" ")[2]) or is_prose([cell]) for cell in first):
        if language_columns(first) or sum(map(is_side_name, first)) == 2:
            return start, True
        if _is_translated(first, rest):
            return (start if _follows_gap(rows, start) else 0), False
        for position, heading in enumerate(first):
            column = [cells[position] for cells in rest if filled(cells[position : position + 1])]
            numeric = bool(column) and all(map(is_number, column))
            if _HEADING.fullmatch(heading.strip()) and (
                numeric or (is_prose(column) and usual > 1)
            ):
                return start, True
    # With no header below it, a short row is a title only if an empty row sets it off.
    return (start if _follows_gap(rows, start) else 0), False


def _is_translated(first: list[str], rest: list[list[str]]) -> bool:
    """Whether a row has English and Chinese where the rows below it have such sentences."""
    columns = [[cells[at : at + 1] for cells in rest] for at in range(len(first))]
    own = [column_language([cell]) for cell in first]
    below = [column_language(column) if is_prose(column) else None for column in columns]
    return own == below and sorted(filter(None, own)) == ["en", "zh"]


def _follows_gap(rows: Sequence[Row], position: int) -> bool:
    return position > 0 and rows[position][0] > rows[position - 1][0] + 1


def is_remark(row: Row) -> bool:
    """An exporter's comment, or the fence of a table pasted from Markdown."""
    return filled(row[1]) == 1 and _REMARK.fullmatch(row[1][0].strip()) is not None


def sheet_of(rows: Iterable[Row], is_heading: IsHeading, *, ragged: bool = True) -> Sheet:
    """Find the header. Unless `ragged`, a row that is wider than it is an error."""
    rows = (row for row in rows if any(map(str.strip, row[1])))
    sample = list(islice(rows, SAMPLE))
    remarks = list(takewhile(is_remark, sample))
    sample = sample[len(remarks) :] + list(islice(rows, len(remarks)))
    if not sample:
        return Sheet([], False, iter(()))
    named = named_header(sample, is_heading)
    start, has_header = _unnamed_header(sample) if named is None else (named, True)
    header = sample[start][1] if has_header else []
    width = len(header) or max(len(cells) for _, cells in sample)
    columns: dict[str, None] = {}
    for position, cell in enumerate(header or [""] * width, 1):
        name = cell.strip() or str(position)
        columns[f"{name} ({position})" if name in columns else name] = None

    def records() -> Iterator[tuple[int, dict[str, str]]]:
        for (number, cells), after in pairwise(chain(sample[start + has_header :], rows, [_END])):
            if after is _END and (_is_total(cells) or cells[0].strip() == "```"):
                return
            if not ragged and len(cells) > width and filled(cells[width:]):
                raise InputError(
                    f"Row {number} has {len(cells)} cells, but the table has {width} columns. "
                    "Put quotation marks around text that holds the separator."
                )
            if cells != header:  # joined files repeat it
                yield number, dict(zip(columns, cells, strict=False))

    return Sheet(list(columns), has_header, records(), above=remarks + sample[:start])


def _is_total(cells: list[str]) -> bool:
    """A row of sums, which has no text to lose."""
    sums = [cell for cell in cells[1:] if cell.strip()]
    return bool(_TOTAL.fullmatch(cells[0].strip()) and sums) and all(map(is_number, sums))


def documents_of(sheet: Sheet, file: File, prefix: str = "") -> Iterator[Document]:
    """The records' values must be text, or lists of text."""
    blank = dict.fromkeys(sheet.columns, "")
    records = ((number, blank | record) for number, record in sheet.records)
    if sample := list(islice(records, SAMPLE)):
        columns = choose_columns([fields for _, fields in sample], file)
        for number, cells in sheet.above:
            if is_prose([cells]):
                file.log.skip(f"{file.name}, row {prefix}{number}", "It stands above the table.")
        for number, fields in chain(sample, records):
            yield from columns.documents(file, f"{prefix}{number}", fields)

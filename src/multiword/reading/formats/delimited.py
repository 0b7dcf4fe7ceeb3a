"""CSV and TSV, with whichever separator the spreadsheet chose."""

import csv
import re
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice

from multiword.errors import InputError
from multiword.reading import limits
from multiword.reading.decoding import text_lines
from multiword.reading.document import Document
from multiword.reading.file import File
from multiword.reading.sheets import (
    IsHeading,
    Row,
    Sheet,
    documents_of,
    filled,
    is_number,
    is_remark,
    named_header,
    sheet_of,
    text_headings,
)

_SEPARATORS = "\t,;|"
_NONE = "\x1f"  # for a table of one column, whose commas are text
_SAMPLE_LINES = 500
_GUARD = re.compile(r"^'(?=[=+\-@])")


def read(file: File) -> Iterator[Document]:
    return documents_of(_sheet(text_lines(file), text_headings(file.options), ragged=False), file)


def sheets(file: File, is_heading: IsHeading) -> list[Sheet]:
    """As for a list: without the apostrophe that keeps a term from being taken for a formula."""
    sheet = _sheet((line.rstrip("\x1a") for line in text_lines(file)), is_heading, ragged=True)
    unguarded = (
        (number, {column: _GUARD.sub("", cell) for column, cell in record.items()})
        for number, record in sheet.records
    )
    return [sheet._replace(records=unguarded)]


def _sheet(lines: Iterable[str], is_heading: IsHeading, *, ragged: bool) -> Sheet:
    # The default would refuse any document of over 131,072 characters.
    csv.field_size_limit(max(csv.field_size_limit(), limits.DOCUMENT_BYTES))
    lines = iter(lines)
    head = list(islice(lines, _SAMPLE_LINES))
    if head and (stated := re.fullmatch(r'"?sep=([^"\r\n])"?\s*', head[0])):
        separator, head = stated[1], head[1:]
    else:
        separator = _separator(head, is_heading)
    return sheet_of(_rows(chain(head, lines), separator), is_heading, ragged=ragged)


def _separator(lines: list[str], is_heading: IsHeading) -> str:
    """The one that gives a known header or, failing that, rows of even width."""
    text = "".join(lines)
    scores = {_NONE: (0, 0.7)}
    for separator in (one for one in _SEPARATORS if one in text):
        rows: list[Row] = []
        with suppress(InputError):  # the sample may end inside a cell
            rows.extend(row for row in _rows(lines, separator) if filled(row[1]))
        rows = [row for row in rows if not is_remark(row)]
        if not rows:
            continue
        header = named_header(rows, is_heading)
        if header is not None:
            scores[separator] = (2, 1.0) if len(rows[header][1]) > 1 else (-1, 0.0)
            continue
        width, count = Counter(len(cells) for _, cells in rows).most_common(1)[0]
        cells = [cell for _, row in rows for cell in row[1:] if cell]
        # Punctuation has a space after it; a separator seldom has.
        spaced = 2 * sum(cell.startswith(" ") for cell in cells) > len(cells)
        if spaced and not any(is_number(row[0]) or is_number(row[-1]) for _, row in rows[:3]):
            continue
        if width > 1:
            scores[separator] = (0, max(count / len(rows), 0.71) + (separator == "\t"))
        elif separator == "\t" or (separator == "," and any(c[0].isalpha() for c in cells)):
            scores[separator] = (0, 0.71)
    return max(scores, key=scores.__getitem__)


def _rows(lines: Iterable[str], separator: str) -> Iterator[Row]:
    """Parse rows. One that only happens to open with a quotation mark is split as it stands."""
    source = iter(lines)
    again: deque[str] = deque()
    taken: list[str] = []

    def feed() -> Iterator[str]:
        while line := again.popleft() if again else next(source, ""):
            taken.append(line)
            yield line

    number = 0
    while True:
        try:
            for cells in csv.reader(feed(), delimiter=separator, strict=True):
                number += 1
                if '"' in taken[0] and any(cell.startswith(' "') for cell in cells):
                    cells = next(csv.reader(taken, delimiter=separator, skipinitialspace=True))
                yield number, cells
                taken.clear()
            return
        except csv.Error:
            number += 1
            if len(taken) > 1 and separator not in ("\t", _NONE):
                raise InputError(
                    f"Row {number} opens a quotation mark and does not close it. "
                    'Close it, and write each one inside a cell twice ("").'
                ) from None
            yield number, _split(taken[0].rstrip("\r\n"), separator)
            again.extendleft(reversed(taken[1:]))
            taken.clear()


def _split(line: str, separator: str) -> list[str]:
    # Spaces typed after a closing quotation mark are the commonest cause.
    tidied = re.sub(rf'" +(?={re.escape(separator)}|$)', '"', line)
    try:
        return next(csv.reader([tidied], delimiter=separator, strict=True, skipinitialspace=True))
    except csv.Error:
        return line.split(separator)

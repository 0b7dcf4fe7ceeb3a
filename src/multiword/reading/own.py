"""Recognising what multiword wrote, so that it is not read back as documents.

A new table joins by a line in `_TABLES`, and any other output by a line in `_OPENINGS`.
"""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

import orjson

from multiword.errors import InputError
from multiword.reading.columns import TEXT_NAMES, plain_name
from multiword.reading.decoding import byte_lines, preview
from multiword.reading.file import File
from multiword.reading.log import ReadLog
from multiword.reading.sheets import SheetReader, text_headings

# A table is ours if it has all the columns of one line, in any order and among any others.
_TABLES = (
    "term score count documents",  # extract, and the page's decisions and glossary
    "term variants abbreviation example",  # the same, with its figures deleted
    "document rank term weight count",  # extract --per-document
    "term document left match right start end",  # kwic
    "term model gross_error local_error",  # fit
    "term count documents actual",  # fit --by-count
    "model log_loss wins unconverged",  # fit --held-out
    "count terms frequency rank product",  # fit --zipf
    "group term per_million log_ratio log_likelihood",  # compare
    "term translation confidence count",  # pair
    "listed gold precision recall average_precision",  # evaluate
)
_OPENINGS = (
    rb"<\?xml[^>]*>\s*<(martif|tbx)\b.{0,500}<p>Terms extracted by multiword</p>",
    rb'\{"label":"TERM","pattern":"',  # spaCy's patterns
    rb'\{\s*"format":\s*"multiword-(ranker|head)"',
    rb'<!DOCTYPE html>\s*<html lang="en" data-report="[\w+/]{43}="',
    rb'<!DOCTYPE html>\s*<meta charset="utf-8"><title>multiword</title>',  # a chart
    # Pictures are never read, so it is enough to know the chart library's way of opening them.
    rb'<svg [^>]* class="marks" .*WenQuanYi Micro Hei',
    rb"\x89PNG.{8}IHDR.{8}\x08\x06.{11}pHYs(\0\0\x0b\x13){2}.{9}IDATx\x01",
)
_HEAD = 1 << 16
_XLSX_TEXTS = ("xl/sharedStrings", "xl/worksheets/sheet")
_OPENING = re.compile(rb"(?:\xef\xbb\xbf)?(?:%b)" % b"|".join(_OPENINGS), re.DOTALL)
_COLUMNS = [frozenset(map(plain_name, table.split())) for table in _TABLES]
_FIRST = {table.split()[0] for table in _TABLES}
# A reviewer may add comments to our table, but one with a column of texts is the user's own.
_TEXTS = TEXT_NAMES - {"document", "comment", "review", "description", "评论", "評論"}
_FILE_NAME = re.compile(r"(.*\.\w+|stdin)(#.*)?")

HEADER = re.compile(rf'\ufeff?"?({"|".join(sorted(_FIRST))})"?[\t,;]')
"""How one of our tables opens when it is saved as plain text."""


def opens_as_ours(file: File) -> bool:
    head = file.head(_HEAD)
    return bool(_OPENING.match(head)) or (head.startswith(b'{"id":"') and _is_annotated(file))


def holds_our_tables(file: File, sheets: SheetReader) -> bool:
    file = replace(file, log=ReadLog(), part=None)
    is_text = text_headings(file.options)
    with suppress(InputError):  # its reader will say what is wrong
        if _may_name_our_columns(file):
            found = sheets(file, lambda cell: plain_name(cell[:100]) in _FIRST or is_text(cell))
            return bool(found) and all(is_own_table(sheet.columns) for sheet in found)
    return False


def is_own_table(columns: Iterable[str]) -> bool:
    names = set(map(plain_name, columns))
    return any(ours <= names for ours in _COLUMNS) and not names & _TEXTS


def _may_name_our_columns(file: File) -> bool:
    """A glance, which spares parsing a big file twice."""
    if file.head(2) == b"PK":
        from multiword.reading.package import open_package  # slow to import

        with open_package(file, "a spreadsheet") as package:
            parts = [name for name in package.namelist() if name.startswith(_XLSX_TEXTS)]
            start = b"".join(package.open(name).read(_HEAD) for name in parts).decode("latin-1")
    else:
        start = "" if b"\0" in file.head(4096) else preview(file)  # a binary file shows nothing
    start = start.lower()
    return not start or any(all(name in start for name in table.split()) for table in _TABLES)


def _is_annotated(file: File) -> bool:
    """Other tools also write `id`, `text` and `spans`, but their spans have other fields."""
    name = ""
    for line in byte_lines(replace(file, part=None)):
        try:
            record = orjson.loads(line)
        except orjson.JSONDecodeError:
            return False
        match record:
            case {"id": str(name), "text": str(), "spans": list(spans)} if len(record) == 3:
                if spans:
                    fields = list(spans[0]) if isinstance(spans[0], dict) else []
                    return fields == ["start", "end", "term", "text"]
            case _:
                return False
    return bool(_FILE_NAME.fullmatch(name))  # no term was marked, so only the name tells

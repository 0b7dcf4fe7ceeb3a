"""Recognising what multiword wrote, so that it is not read back as documents.

A new table joins by a line in `_TABLES`, and any other output by a line in `_OPENINGS`.
"""

import re
from collections.abc import Iterable
from dataclasses import replace

import orjson

from multiword.errors import InputError
from multiword.reading.columns import TEXT_NAMES, plain_name
from multiword.reading.decoding import byte_lines, preview, text_lines
from multiword.reading.file import File
from multiword.reading.log import ReadLog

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
    "listed gold precision recall average_precision",  # evaluate
)
_OPENINGS = (
    rb"<\?xml[^>]*>\s*<(martif|tbx)\b.{0,500}<p>Terms extracted by multiword</p>",
    rb'\{"label":"TERM","pattern":"',  # spaCy's patterns
    rb'\{\s*"format":\s*"multiword-ranker"',
    rb'<!DOCTYPE html>\s*<html lang="en" data-report="[\w+/]{43}="',
    rb'<!DOCTYPE html>\s*<meta charset="utf-8"><title>multiword</title>',  # a chart
    # Pictures are never read, so it is enough to know the chart library's way of opening them.
    rb'<svg [^>]* class="marks" .*WenQuanYi Micro Hei',
    rb"\x89PNG.{8}IHDR.{8}\x08\x06.{11}pHYs(\0\0\x0b\x13){2}.{9}IDATx\x01",
)
_HEAD = 1 << 16
_OPENING = re.compile(rb"(?:\xef\xbb\xbf)?(?:%b)" % b"|".join(_OPENINGS), re.DOTALL)
_COLUMNS = [frozenset(map(plain_name, table.split())) for table in _TABLES]
_FIRST = {table.split()[0] for table in _TABLES}
# A reviewer may add comments to our table, but one with a column of texts is the user's own.
_TEXTS = TEXT_NAMES - {"document", "comment", "review", "description", "评论", "評論"}
_FILE_NAME = re.compile(r"(.*\.\w+|stdin)(#.*)?")

HEADER = re.compile(rf'\ufeff?"?({"|".join(sorted(_FIRST))})"?[\t,;]')
"""How one of our tables opens when it is saved as plain text."""


def is_own(file: File, module: str) -> bool:
    """Whether multiword wrote this file, whose format `module` reads. Only its start is read."""
    head = file.head(_HEAD)
    if _OPENING.match(head):
        return True
    file = replace(file, log=ReadLog(), part=None)
    try:
        if head.startswith(b'{"id":"') and _is_annotated(file):
            return True
        headers = _headers(file, module)
    except (InputError, orjson.JSONDecodeError):  # its reader will say what is wrong
        return False
    return bool(headers) and all(map(is_own_table, headers))


def is_own_table(columns: Iterable[str]) -> bool:
    names = set(map(plain_name, columns))
    return any(ours <= names for ours in _COLUMNS) and not names & _TEXTS


def _headers(file: File, module: str) -> list[list[str]]:
    """The columns of each table in the file; none if a glance shows that they are not ours."""
    if module == "parquet":
        from multiword.reading import parquet

        return [parquet.column_names(file)]
    if module == "workbook":
        from multiword.reading import tables, workbook

        if (start := workbook.first_texts(file)) is not None and not _names_columns(start):
            return []
        is_text = tables.text_headings(file.options)
        sheets = workbook.tables_of(file, lambda cell: _is_first(cell) or is_text(cell))
        return [table.columns for table in sheets.values()]
    if module not in ("jsonl", "delimited", "plain"):
        return []
    start = preview(file)
    if (module == "plain" and not HEADER.match(start)) or not _names_columns(start):
        return []
    if module == "jsonl":
        record = orjson.loads(preview(file, _HEAD).lstrip("\ufeff").partition("\n")[0])
        return [list(record)] if isinstance(record, dict) else []
    from multiword.reading import delimited

    return [delimited.table_of(text_lines(file), _is_first, ragged=True).columns]


def _is_first(cell: str) -> bool:
    return plain_name(cell[:100]) in _FIRST


def _names_columns(text: str) -> bool:
    text = text.lower()
    return any(all(name in text for name in table.split()) for table in _TABLES)


def _is_annotated(file: File) -> bool:
    """Other tools also write `id`, `text` and `spans`, but their spans have other fields."""
    name = ""
    for line in byte_lines(file):
        record = orjson.loads(line)
        match record:
            case {"id": str(name), "text": str(), "spans": list(spans)} if len(record) == 3:
                if spans:
                    fields = list(spans[0]) if isinstance(spans[0], dict) else []
                    return fields == ["start", "end", "term", "text"]
            case _:
                return False
    return bool(_FILE_NAME.fullmatch(name))  # no term was marked, so only the name tells

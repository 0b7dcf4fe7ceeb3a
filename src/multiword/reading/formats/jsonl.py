"""JSON Lines, and JSON: people give either suffix to either."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain, islice
from typing import Any

import orjson

from multiword.errors import InputError
from multiword.reading import decoding
from multiword.reading.columns import (
    SAMPLE,
    TEXT_NAMES,
    ColumnChoice,
    Record,
    choose_columns,
    fields_of,
    is_prose,
    plain_name,
    unclear,
)
from multiword.reading.document import Document
from multiword.reading.file import File
from multiword.reading.log import ReadLog
from multiword.reading.sheets import IsHeading, Sheet

# An array, or an object whose first line leaves it open.
_ONE_VALUE = re.compile(r"\s*(\[|\{([^\n]*[\[{,])?[ \t\r]*\n(?!\{))")
# Indented objects one after another, as jq writes them, or lines that end in a bare CR.
_BETWEEN_OBJECTS = re.compile(r"\}[\r\n]+\{")


def read(file: File) -> Iterator[Document]:
    if file.part or has_a_record_a_line(file):
        columns, numbered = columns_of(file), _lines(file)
    else:
        value, outer = _value(file), ""
        if isinstance(value, dict) and file.options.text_column is None:
            value, outer = _in_evident_list(value)
        elif isinstance(value, dict):
            value, file = _in_named_lists(value, file)
        listed = _listed(value, file)
        sample = [fields_of(record) for _, record in listed[:SAMPLE]]
        columns, numbered = choose_columns(sample, file, outer) if sample else None, iter(listed)
    if columns is None:
        return
    for number, record in numbered:
        try:
            fields = fields_of(record)
        except InputError as error:
            file.skip(f"{file.name}, record {number}", str(error))
            continue
        if columns.text[0] not in fields:
            fields = _respelt(fields, columns)
            if not any(column in fields for column in columns.text):
                reason = f"It has no '{columns.text[0]}'. Add it, or choose a `text_column`."
                file.note(f"{file.name}, record {number}", reason)
                continue
        yield from columns.documents(file, number, fields)


def sheets(file: File, is_heading: IsHeading = bool) -> list[Sheet]:
    """The columns are those of the first record."""
    records = _lines(file) if has_a_record_a_line(file) else iter(_listed(_value(file), file))
    first = list(islice(records, 1))
    return [Sheet(list(first[0][1]) if first else [], True, chain(first, records), keyed=True)]


def has_a_record_a_line(file: File) -> bool:
    if _ONE_VALUE.match(decoding.preview(file)):
        return False
    # A file of one line may be one record, or an object that wraps the list of them.
    file.stream.seek(0)
    while len(line := file.stream.readline(1 << 20)) == 1 << 20 and not line.endswith(b"\n"):
        pass
    return bool(file.stream.read(4096).strip(b"\0\r\n\t "))


def columns_of(file: File) -> ColumnChoice | None:
    """Choose from the file's first records, whichever part of it is being read."""
    decoding.encoding_of(file)  # once, for the copy too
    strict = replace(file.options, strict=False)
    start = replace(file, part=None, log=ReadLog(), alone=False, options=strict)
    sample = []
    for _, record in islice(_lines(start), SAMPLE):
        try:
            sample.append(fields_of(record))
        except InputError:  # it is reported when it is read
            sample.append(dict.fromkeys(record, ""))
        if {"text", "id"} <= sample[-1].keys() and file.options.text_column is None:
            break  # nothing later could change the choice
    if not sample and start.log.skipped:
        name, reason = start.log.skipped[0]
        raise InputError(f"No line of it is a JSON record. At {name.rpartition(', ')[2]}: {reason}")
    return choose_columns(sample, file) if sample else None


def _respelt(record: Record, columns: ColumnChoice) -> dict[str, Any]:
    wanted = {plain_name(column): column for column in (*columns.text, columns.id or "id")}
    return {wanted.get(plain_name(key), key): value for key, value in record.items()}


def _lines(file: File) -> Iterator[tuple[int, dict[str, Any]]]:
    encoding = decoding.encoding_of(file)
    wide = encoding.startswith(("utf-16", "utf-32"))
    is_utf8 = encoding.startswith("utf-8")
    lines: Any = decoding.text_lines(file, "\n") if wide else decoding.byte_lines(file)
    for number, line in enumerate(lines, file.part.line if file.part else 1):
        try:
            value = orjson.loads(line) if is_utf8 else None
        except orjson.JSONDecodeError:
            value = None
        if type(value) is not dict:
            try:
                text = line if wide else decoding.decode(line, file, encoding)
                if not (text := text.strip().strip("\ufeff\x1a")):
                    continue
                value = _record(_parse(text))
            except InputError as error:
                file.skip(f"{file.name}, line {number}", str(error))
                continue
        yield number, value


def _parse(text: str) -> Any:
    with suppress(orjson.JSONDecodeError):
        return orjson.loads(text)
    # Python's own json writes NaN and lone surrogates, which orjson refuses.
    try:
        value = json.loads(text, strict=False)
        return json.loads(decoding.without_surrogates(json.dumps(value, ensure_ascii=False)))
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, " if "\n" in text else ""
        cause = f"{error.msg.removesuffix(' at')} at {where}column {error.colno}"
    except (RecursionError, ValueError):
        cause = "it is nested too deeply or has too long a number"
    raise InputError(f"It is not valid JSON ({cause}). Correct or remove it.")


def _record(value: object) -> dict[str, Any]:
    if isinstance(value, str):
        return {"text": value}
    if not isinstance(value, dict):
        raise InputError('It is not a record. Write each document as {"text": "..."}.')
    return value


def _value(file: File) -> Any:
    """Parse a file that is a single JSON value."""
    text = decoding.whole_text(file)
    if text.lstrip().startswith("{") and _BETWEEN_OBJECTS.search(text):
        text = f"[{_BETWEEN_OBJECTS.sub('},{', text)}]"
    return _parse(text) if text.strip() else []


def _listed(value: Any, file: File) -> list[tuple[int, dict[str, Any]]]:
    return list(enumerate(map(_record, _unwrapped(value, file)), 1))


def _in_named_lists(value: dict[str, Any], file: File) -> tuple[Any, File]:
    """For `items.text`: the records of the list `items`, and the file with `text` as its column."""
    lists = _lists_of_records(value)
    paths = [name.strip().partition(".") for name in str(file.options.text_column).split(",")]
    if not all(key in lists and field for key, _, field in paths):
        return value, file
    fields = ",".join(dict.fromkeys(field for _, _, field in paths))
    records = [one for key in dict.fromkeys(key for key, _, _ in paths) for one in lists[key]]
    return records, replace(file, options=replace(file.options, text_column=fields))


def _in_evident_list(value: dict[str, Any]) -> tuple[Any, str]:
    """An object may be a document or wrap a list of them, according to where the sentences are."""
    lists = _lists_of_records(value)
    start = fields_of({key: records[:SAMPLE] for key, records in lists.items()})
    inner = [name for name, texts in start.items() if is_prose(texts)]
    own = [key for key in value if plain_name(key) in TEXT_NAMES and key not in lists]
    own = [key for key in own if is_prose([value[key]])]
    # A list of short texts under the same name is as likely to be meant.
    prose = {name.partition(".")[2] for name in inner}
    inner = [name for name in start if name.partition(".")[2] in prose]
    keys = [key for key in lists if any(name.startswith(f"{key}.") for name in inner)]
    if len(keys) + bool(own) > 1:
        raise InputError(unclear(own + inner))
    if keys:
        return lists[keys[0]], f"{keys[0]}."
    return [value] if own and lists else value, ""


def _lists_of_records(value: dict[str, Any]) -> dict[str, list[Any]]:
    return {key: one for key, one in value.items() if type(one) is list and dict in map(type, one)}


def _unwrapped(value: Any, file: File) -> list[Any]:
    if isinstance(value, list):
        return value
    if not isinstance(value, dict) or not value:
        return [value]
    keys = {plain_name(key): field for key, field in value.items()}
    text = keys.get(plain_name(file.options.text_column or "text"))
    if isinstance(text, list) and all(
        isinstance(cells, list) and len(cells) == len(text) for cells in value.values()
    ):
        return [dict(zip(value, row, strict=True)) for row in zip(*value.values(), strict=True)]
    if text is not None and not isinstance(text, dict):
        return [value]
    lists = list(_lists_of_records(value).values())
    if len(lists) == 1:  # {"data": [records]}
        return lists[0]
    if not all(isinstance(field, dict) for field in value.values()):
        return [value]
    if text is not None:  # pandas writes {column: {row: value}}
        return [{column: cells.get(row) for column, cells in value.items()} for row in text]
    return [{"id": key, **record} for key, record in value.items()] if len(value) > 1 else [value]

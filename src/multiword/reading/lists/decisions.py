"""Reading a review: which terms were accepted and rejected, and what was typed about them."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from multiword.errors import InputError
from multiword.messages import some, warn
from multiword.options import StrPath
from multiword.reading.decoding import preview
from multiword.reading.file import File
from multiword.reading.formats import format_of
from multiword.reading.lists.files import (
    ITEMS,
    LANGUAGE,
    TERM,
    headed,
    is_heading,
    list_file,
    sheets_in,
    tidy,
)
from multiword.reading.lists.review import (
    CHECKSUMS,
    Entry,
    added_columns,
    checksum,
    text_columns,
    typed_columns,
)
from multiword.reading.log import ReadLog
from multiword.reading.sheets import Sheet, is_number

_WORDS = "decisions?|决定|決定"
_DECISION = rf"({_WORDS})\d*"  # a heading that is repeated gets a number
_JSON_KEY = re.compile(rf'({_WORDS}|\\u(51b3|6c7a)\\u5b9a)\s*"\s*:'.encode())
_ACCEPT = "accept accepted a yes y true t 1 ok keep + 是 对 對 接受 保留 通过 通過"
_REJECT = "reject rejected r no n false f 0 drop delete 否 不 错 錯 拒绝 拒絕 删除 刪除"
_TICKS = "✓✔√☑✅🗸🗹👍"
_CROSSES = "✗✘×✕✖❌❎╳⨯⨉☓🗙🗴🚫⛔👎"
_MEANINGS = {
    **dict.fromkeys([*_ACCEPT.split(), *_TICKS], True),
    **dict.fromkeys([*_REJECT.split(), *_CROSSES], False),
}
_EITHER = ("x", "☒")
_UNDECIDED = ("", "?", "-", "☐", "undecided", "待定")
_EMOJI_STYLE = re.compile("[\ufe0e\ufe0f\U0001f3fb-\U0001f3ff]")
_SILENCE = Entry()


class _Row(NamedTuple):
    number: int
    term: str
    marks: list[str]
    """What stands under each decision heading."""
    typed: Entry
    extracted: Entry
    """The text that is still as multiword wrote it."""
    added: dict[str, str]
    """The text in columns of the reviewer's own, which no export has room for."""


def read_review(path: StrPath, *, encoding: str | None = None) -> dict[str, Entry]:
    """Each term that was decided or written about. To accept a row is to adopt all its text."""
    with list_file(path, encoding) as file:
        rows: list[_Row] = []
        for sheet in sheets_in(file):
            if sheet.columns and not (_term_column(sheet) and headed(sheet, _DECISION)):
                raise InputError(
                    "It needs a header with the columns 'term' and 'decision'. Add them, and "
                    "write accept or reject beside the terms."
                )
            rows += _rows(sheet)
        if added := list(dict.fromkeys(repr(column) for row in rows for column in row.added)):
            warn(
                f"No output carries {some(added)} of {path}. Head a column 'translation', "
                "'definition' or 'note' to keep it."
            )
        meanings = _meanings(rows)
        review: dict[str, Entry] = {}
        for row in rows:
            entry = review.get(row.term, _SILENCE).joined(row.typed)
            for mark in map(_plain, row.marks):
                if mark in _UNDECIDED:
                    continue
                if (accepted := meanings.get(mark)) is None:
                    doubt = ", which may be a tick or a cross" if mark in _EITHER else ""
                    raise InputError(
                        f"Row {row.number} has the decision {mark!r}{doubt}. "
                        "Write accept or reject (or yes or no), or leave it blank."
                    )
                if entry.decision not in (None, accepted):
                    raise InputError(
                        f"{row.term!r} is both accepted and rejected. Correct row {row.number}."
                    )
                entry = entry._replace(decision=accepted)
            if entry != _SILENCE:
                review[row.term] = entry.joined(row.extracted) if entry.decision else entry
        return review


def read_marks(path: StrPath) -> dict[str, Entry]:
    """All of a reviewer's own work in any file, hidden sheets included. Never raises.

    A decision that is unclear is given as it was written, and an added column as a note.
    """
    rows: list[_Row] = []
    with suppress(InputError, OSError):
        if Path(path).is_file():  # reading a pipe would wait, and use it up
            with list_file(Path(path).absolute(), None) as file:
                file = replace(file, hidden_sheets=True, log=ReadLog())
                for sheet in sheets_in(file) if _may_be_reviewed(file) else ():
                    rows.extend(_rows(sheet))
    meanings = _meanings(rows)
    found: dict[str, Entry] = {}
    for row in rows:
        entry = found.get(row.term, _SILENCE).joined(row.typed)
        entry = entry.joined(Entry(note="; ".join(row.added.values()) or None))
        for mark in row.marks:
            meaning = meanings.get(_plain(mark), mark)
            if entry.decision not in (None, meaning):
                shown = {True: "accept", False: "reject"}.get(entry.decision, entry.decision)  # type: ignore[arg-type]
                meaning = f"{shown} / {mark}"
            entry = entry._replace(decision=meaning)
        found[row.term] = entry
    return found


def _may_be_reviewed(file: File) -> bool:
    """A quick look, which spares parsing a large file that has no column for a reviewer."""
    read_sheets = format_of(file).sheets
    sheets = read_sheets(file, is_heading) if read_sheets else []
    if any(headed(sheet, _DECISION) or typed_columns(sheet.columns) for sheet in sheets):
        return True
    if re.search(_WORDS, preview(file), re.I):
        return True
    file.stream.seek(0)  # in JSON, only the decided records need have the key
    blocks = iter(lambda: file.stream.read(1 << 22) + file.stream.readline(1 << 22), b"")
    is_keyed = any(sheet.keyed for sheet in sheets)
    return is_keyed and any(_JSON_KEY.search(block.lower()) for block in blocks)


def _term_column(sheet: Sheet) -> str | None:
    """In a glossary headed English and Chinese, it is the first of them."""
    languages = headed(sheet, LANGUAGE) if headed(sheet, _DECISION) else []
    return next(iter(headed(sheet, "term") or headed(sheet, TERM) or languages), None)


def _rows(sheet: Sheet) -> Iterator[_Row]:
    """Those in which a reviewer wrote anything."""
    if not (sheet.has_header and (terms := _term_column(sheet))):
        return
    decisions = headed(sheet, _DECISION)
    others = [column for column in sheet.columns if column not in (terms, *decisions)]
    texts = text_columns(others) if decisions else typed_columns(others)
    translations = list(texts.values()).count("translation")
    own = added_columns(others) if decisions else []
    for number, record in sheet.records if decisions or texts else ():
        term = tidy(record.get(terms, ""))
        marks = [mark for column in decisions if (mark := tidy(record.get(column, "")))]
        checksums = record.get(CHECKSUMS, "")
        typed = extracted = _SILENCE
        for column, field in texts.items():
            text = tidy("; ".join(filter(None, record.get(column, "").split(ITEMS))))
            if text == term and field == "translation" and translations > 1:
                continue  # there is a column for each language, and this is the term's
            if text and f"{column}:{checksum(text)}" in checksums:
                extracted = extracted._replace(**{field: text})
            elif text or f"{column}:" in checksums:
                typed = typed.joined(Entry(**{field: text}))
        cells = ((column, tidy(record.get(column, ""))) for column in own)
        added = {column: text for column, text in cells if text and not is_number(text)}
        if term and (marks or added or typed != _SILENCE):
            yield _Row(number, term, marks, typed, extracted, added)


def _plain(mark: str) -> str:
    return _EMOJI_STYLE.sub("", normalize("NFKC", mark)).casefold().strip(" '.。")


def _meanings(rows: Iterable[_Row]) -> dict[str, bool]:
    """An x is a tick or a cross. It is clear only as the opposite of all the other marks."""
    used = {_plain(mark) for row in rows for mark in row.marks} & _MEANINGS.keys()
    others = {_MEANINGS[mark] for mark in used}
    if len(others) != 1 or used <= set(_CROSSES):  # beside ×, it may be the same mark
        return _MEANINGS
    return _MEANINGS | dict.fromkeys(_EITHER, True not in others)

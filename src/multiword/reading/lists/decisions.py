"""Which terms a reviewer accepted and rejected."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from multiword.errors import InputError
from multiword.options import StrPath
from multiword.reading.decoding import preview
from multiword.reading.file import File
from multiword.reading.formats import format_of
from multiword.reading.lists.files import TERM, headed, is_heading, list_file, sheets_in, tidy
from multiword.reading.log import ReadLog
from multiword.reading.sheets import Sheet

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


class _Mark(NamedTuple):
    row: int
    term: str
    written: str

    @property
    def plain(self) -> str:
        return _EMOJI_STYLE.sub("", normalize("NFKC", self.written)).casefold().strip(" '.。")


def read_decisions(path: StrPath, *, encoding: str | None = None) -> dict[str, bool]:
    """Read which terms a reviewer accepted (True) and rejected (False)."""
    with list_file(path, encoding) as file:
        marks = []
        for sheet in sheets_in(file):
            if sheet.columns and not (headed(sheet, TERM) and headed(sheet, _DECISION)):
                raise InputError(
                    "It needs a header with the columns 'term' and 'decision'. Add them."
                )
            marks += [mark for mark in _marks(sheet) if mark.plain not in _UNDECIDED]
        meanings = _meanings(marks)
        decisions: dict[str, bool] = {}
        for mark in marks:
            if (meaning := meanings.get(mark.plain)) is None:
                doubt = ", which may be a tick or a cross" if mark.plain in _EITHER else ""
                raise InputError(
                    f"Row {mark.row} has the decision {mark.plain!r}{doubt}. "
                    "Write accept or reject (or yes or no), or leave it blank."
                )
            if decisions.setdefault(mark.term, meaning) != meaning:
                raise InputError(
                    f"{mark.term!r} is both accepted and rejected. Correct row {mark.row}."
                )
        return decisions


def read_marks(path: StrPath) -> dict[str, bool | str]:
    """Every term with anything under a decision heading, hidden sheets included. Never raises.

    The value is the decision or, where that is unclear, what was written.
    """
    marks: list[_Mark] = []
    with suppress(InputError, OSError):
        if Path(path).is_file():  # reading a pipe would wait, and use it up
            with list_file(Path(path).absolute(), None) as file:
                file = replace(file, hidden_sheets=True, log=ReadLog())
                for sheet in sheets_in(file) if _may_have_decisions(file) else ():
                    marks.extend(_marks(sheet))
    meanings = _meanings(marks)
    found: dict[str, bool | str] = {}
    for mark in marks:
        meaning = meanings.get(mark.plain, mark.written)
        if (earlier := found.setdefault(mark.term, meaning)) != meaning:
            shown = {True: "accept", False: "reject"}.get(earlier, earlier)  # type: ignore[arg-type]
            found[mark.term] = f"{shown} / {mark.written}"
    return found


def _may_have_decisions(file: File) -> bool:
    """A quick look, which spares parsing a large file that has no such column."""
    read_sheets = format_of(file).sheets
    sheets = read_sheets(file, is_heading) if read_sheets else []
    if any(headed(sheet, _DECISION) for sheet in sheets) or re.search(_WORDS, preview(file), re.I):
        return True
    file.stream.seek(0)  # in JSON, only the decided records need have the key
    blocks = iter(lambda: file.stream.read(1 << 22) + file.stream.readline(1 << 22), b"")
    is_keyed = any(sheet.keyed for sheet in sheets)
    return is_keyed and any(_JSON_KEY.search(block.lower()) for block in blocks)


def _marks(sheet: Sheet) -> Iterator[_Mark]:
    terms = headed(sheet, "term") or headed(sheet, TERM)
    decisions = headed(sheet, _DECISION)
    for row, record in sheet.records if terms and decisions else ():
        for column in decisions:
            written = tidy(record.get(column, ""))
            if written and (term := tidy(record.get(terms[0], ""))):
                yield _Mark(row, term, written)


def _meanings(marks: Iterable[_Mark]) -> dict[str, bool]:
    """An x is a tick or a cross. It is clear only as the opposite of all the other marks."""
    used = {mark.plain for mark in marks} & _MEANINGS.keys()
    others = {_MEANINGS[mark] for mark in used}
    if len(others) != 1 or used <= set(_CROSSES):  # beside ×, it may be the same mark
        return _MEANINGS
    return _MEANINGS | dict.fromkeys(_EITHER, True not in others)

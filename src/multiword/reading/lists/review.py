"""A review: what was decided and typed about each term, and under which headings."""

import re
from collections.abc import Collection, Mapping
from typing import NamedTuple
from zlib import crc32

from multiword.reading.columns import plain_name
from multiword.reading.lists.files import LANGUAGE, TERM, tidy

TRANSLATION = (
    r"target|tgt|translations?|equivalent|译文|譯文|译名|譯名|译法|譯法|翻译|翻譯|[中英汉漢][译譯]文?"
    r"|目标|目標|目的|译入|譯入"
)
DEFINITION = (
    r"(definition|description|explanation|meaning)s?|定义|定義|释义|釋義|解释|解釋|含义|含義"
)
NOTE = r"(note|comment|remark)s?|备注|備註|注释|註釋|注釋|批注|批註|附注|附註|说明|說明"
CHECKSUMS = "extracted_crc32"
"""A workbook's hidden column, by which the text that multiword put in a row is told from typing."""

_QUALIFIER = rf"{LANGUAGE}|text|term|language|lang|reviewers?|my|文本|术语|術語|语言?|語言?"
_HEADINGS = {
    # Beside the term, a column that is named for a language or for terms is its translation.
    "definition": DEFINITION,
    "note": NOTE,
    "translation": rf"{TRANSLATION}|{LANGUAGE}|(target|目标语?|目標語?)({TERM})|[中英]文({TERM})",
}
_EXTRACTED_BESIDE = {"definition": "score", "translation": "confidence"}
_COUNTED = "term", "score", "count", "documents", "words"
_OURS = {
    *("variants", "abbreviation", "example", "source", "language", "kind", "explanation"),
    *("alternatives", "example_translation", CHECKSUMS),
}
"""The other columns that multiword fills with text."""


class Entry(NamedTuple):
    """What a reviewer says of a term. None is silence; "" is extracted text that was deleted."""

    decision: bool | str | None = None
    """Whether it is accepted. Only `read_marks` gives text, for a mark that is unclear."""
    translation: str | None = None
    definition: str | None = None
    note: str | None = None

    def joined(self, other: "Entry") -> "Entry":
        """Two rows about one term. All their text is kept, and accepting wins."""
        decision = self.decision or (self.decision if other.decision is None else other.decision)
        return Entry(decision, *map(_both, self[1:], other[1:]))


Review = Mapping[str, Entry]
TEXTS = Entry._fields[1:]


def _both(first: str | None, second: str | None) -> str | None:
    texts = dict.fromkeys(text for text in (first, second) if text is not None)
    return "; ".join(filter(None, texts)) if texts else None


def text_columns(columns: Collection[str]) -> dict[str, str]:
    """Which of `TEXTS` each column holds, under headings such as "Translation (中文)"."""
    # In a list of ours, an explanation is of the score.
    ours = {*_OURS, *_COUNTED} if "score" in columns else ()
    return {
        column: field
        for field, words in _HEADINGS.items()
        for column in columns
        if column not in ours
        and (column == field if column in TEXTS else _is_heading(plain_name(column), words))
    }


def _is_heading(name: str, words: str) -> bool:
    pattern = rf"({_QUALIFIER})?(({words})({_QUALIFIER})?){{1,2}}\d*"  # slow to compile
    return len(name) < 40 and bool(re.fullmatch(pattern, name))


def typed_columns(columns: Collection[str]) -> dict[str, str]:
    """The same, less those that multiword fills itself in a table with these columns."""
    found = text_columns(columns).items()
    return {name: field for name, field in found if _EXTRACTED_BESIDE.get(name) not in columns}


def added_columns(columns: Collection[str]) -> list[str]:
    """Those that are neither multiword's own text nor one of `TEXTS`."""
    known = {*_OURS, *text_columns(columns)}
    return [column for column in columns if column not in known]


def checksum(text: str) -> str:
    return f"{crc32(tidy(text).encode()):08x}"

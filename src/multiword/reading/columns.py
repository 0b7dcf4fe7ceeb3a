"""Finding the text and the name of a document among a record's fields."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from multiword.errors import InputError
from multiword.options.input import ReadOptions
from multiword.reading import limits
from multiword.reading.document import Document

Record = Mapping[str, Any]

SAMPLE = 200
"""How many records are looked at to choose the columns."""
TEXT_NAMES = frozenset(
    "text texts content contents body fulltext article document abstract sentence paragraph "  # noqa: SIM905
    "passage description review comment message "
    "文本 正文 内容 內容 全文 摘要 句子 段落 原文 评论 評論".split()
)
ID_NAMES = ("id", "docid", "documentid", "编号", "編號", "序号", "序號", "filename", "文件名")
_WORD = re.compile(r"[^\W\d_]{2,}(?=\s)|[\u3400-\u9fff]{2}")


class Columns(NamedTuple):
    text: tuple[str, ...]
    id: str | None

    def are_nested(self) -> bool:
        """Whether one may be a field of a field, as `translation.zh` is."""
        return any("." in column for column in (*self.text, self.id or ""))

    def document(self, file: str, number: int | str, record: Record) -> Document:
        """The document of a record, named by its id or, lacking one, by where it stands."""
        columns, id_column = self
        text = record.get(columns[0])
        if len(columns) > 1 or not isinstance(text, str):
            text = as_text([record.get(column) for column in columns])
        label = record.get(id_column) if id_column else ""
        if not isinstance(label, str):
            label = as_text(label)
        return Document(f"{file}#{label.strip() or number}", text)


def as_text(value: object, depth: int = 0) -> str:
    """A field as text. The items of a list are paragraphs; a missing value is empty."""
    if isinstance(value, str):
        return value
    if value is None or value != value:
        return ""
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list):
        if depth > limits.FIELD_NESTING:
            raise InputError(
                f"It is nested more than {limits.FIELD_NESTING} deep. Flatten or remove the field."
            )
        return "\n\n".join(filter(None, (as_text(item, depth + 1) for item in value)))
    if isinstance(value, float) and value.is_integer():  # spreadsheets have no integers
        value = int(value)
    return str(value)


def plain_name(column: str) -> str:
    """A column's name without the case, spacing and marks that people vary."""
    return re.sub(r"[\W_]+", "", column).casefold()


def is_prose(values: Iterable[object]) -> bool:
    """Whether these fields hold sentences, as against labels, numbers or dates."""
    texts = [text[:400] for value in values if (text := as_text(value))]
    return bool(texts) and sum(len(_WORD.findall(f"{text} ")) for text in texts) >= 4 * len(texts)


def choose_columns(sample: Sequence[Record], options: ReadOptions) -> Columns:
    """Take the columns that the user names, or else the only ones that can be meant."""
    names = list(dict.fromkeys(name for record in sample for name in record))
    wanted = options.text_column
    if wanted is None:
        text: tuple[str, ...] = (_text_column(names, sample),)
    else:
        several = [wanted] if _matches(wanted, names) else wanted.split(",")
        text = tuple(_named(one, names, "`text_column`") for one in several)
    if options.id_column is not None:
        return Columns(text, _named(options.id_column, names, "`id_column`"))
    return Columns(text, next((n for usual in ID_NAMES for n in _matches(usual, names)), None))


def _matches(wanted: str, names: list[str]) -> list[str]:
    if wanted in names:
        return [wanted]
    return [name for name in names if plain_name(name) == plain_name(wanted)]


def _listed(names: list[str]) -> str:
    return ", ".join(repr(name[:40]) for name in names[:40])


def _named(wanted: str, names: list[str], option: str) -> str:
    if found := _matches(wanted, names):
        return found[0]
    raise InputError(f"It has no column '{wanted}'. Give {option} one of: {_listed(names)}.")


def _text_column(names: list[str], sample: Sequence[Record]) -> str:
    if len(names) == 1 and not isinstance(sample[0].get(names[0]), dict):
        return names[0]
    if len(found := _matches("text", names)) == 1:
        return found[0]
    values = {name: [record.get(name) for record in sample] for name in names}
    usual = [name for name in names if plain_name(name) in TEXT_NAMES]
    prose = [name for name in names if is_prose(values[name])]
    worded = [
        name
        for name in names
        if plain_name(name) not in ID_NAMES
        and any(isinstance(value, str) and _WORD.search(f"{value} ") for value in values[name])
    ]
    candidates = [name for name in usual if name in prose] or prose or usual or worded
    if len(candidates) == 1:
        return candidates[0]
    raise InputError(
        "It is unclear which column holds the text. "
        f"Give `text_column` one or more of: {_listed(names)}."
    )

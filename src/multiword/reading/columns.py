"""From a record to documents: which columns are the text and the name, and which are fields."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from multiword.errors import InputError
from multiword.reading import limits
from multiword.reading.document import Document, Fields, sides
from multiword.reading.file import File
from multiword.script import HAN

Record = Mapping[str, Any]

SAMPLE = 200
"""How many records are looked at to choose the columns."""
TEXT_NAMES = frozenset(
    "text texts content contents body fulltext article document abstract sentence paragraph "  # noqa: SIM905
    "passage description review comment message "
    "文本 正文 内容 內容 全文 摘要 句子 段落 原文 评论 評論".split()
)
ID_NAMES = ("id", "docid", "documentid", "编号", "編號", "序号", "序號", "filename", "文件名")
_KIND = "(name|translation|simplified|traditional|名|名称|名稱|译名|譯名|翻译|翻譯)?"
LANGUAGE_NAMES = {
    "en": f"(english|英文|英语|英語){_KIND}|en(us|gb)?",
    "zh": f"((simplified|traditional)?chinese|(简体|繁体|繁體)?中文|汉语|漢語){_KIND}"
    "|zh(cn|tw|hk|hans|hant)?",
}
_SIDE_NAME = re.compile(
    "(source|src|original|target|tgt|trg|translation|translated)(text|segment|sentence|string)?"
    "|原文|[译譯]文|翻[译譯]|源文本?|目[标標]文本?"
)
_CHINESE, _ENGLISH = re.compile(f"[{HAN}]"), re.compile("[A-Za-z]{2}")
_TEXT = frozenset({str})
_WORD = re.compile(rf"[^\W\d_]{{2,}}(?=\s)|[{HAN}]{{2}}")


class NoTextColumn(InputError):
    """A table lacks the column that was named, or has none that could be the text."""


class ColumnChoice(NamedTuple):
    text: tuple[str, ...]
    id: str | None
    languages: tuple[str, ...] = ()
    """Of each text column, where they translate each other."""

    def documents(self, file: File, number: int | str, fields: dict[str, Any]) -> list[Document]:
        """A record is named by its id or by where it stands. Its text is taken out of `fields`."""
        columns, id_column, languages = self
        label = fields.get(id_column, "") if id_column else ""
        name = f"{file.name}#{(label if type(label) is str else as_text(label)).strip() or number}"
        if languages:
            texts = zip(languages, (as_text(fields.pop(one, "")) for one in columns), strict=True)
            return sides(name, f"{file.name}#{number}", texts, fields)
        text = fields.pop(columns[0], "")
        if len(columns) > 1 or type(text) is not str:
            text = as_text([text, *(fields.pop(one, "") for one in columns[1:])])
        return [Document(name, text, None, fields, None, None, file.origin)]


def fields_of(record: dict[str, Any], depth: int = 0) -> dict[str, str | list[str]]:
    """Each value as text or a list of texts. The fields of objects are named `outer.inner`."""
    fields = record.copy()
    for name, value in record.items():
        if type(value) is str or (type(value) is list and _TEXT.issuperset(map(type, value))):
            continue  # most are, and need no call
        if type(value) is list and type(value[0]) is dict:
            items = [item if type(item) is dict else {"value": item} for item in value]
            keys = dict.fromkeys(key for item in items for key in item)
            del fields[name]
            fields |= {f"{name}.{key}": _field([one.get(key) for one in items]) for key in keys}
        elif type(value) is dict:
            _check_depth(depth)
            del fields[name]
            fields |= {f"{name}.{key}": one for key, one in fields_of(value, depth + 1).items()}
        else:
            fields[name] = _field(value)
    return fields


def _check_depth(depth: int) -> None:
    if depth > limits.FIELD_NESTING:
        raise InputError(
            f"It is nested more than {limits.FIELD_NESTING} deep. Flatten or remove the field."
        )


def _field(value: object) -> str | list[str]:
    if not isinstance(value, list):
        return as_text(value)
    is_vector = set(map(type, value)) == {float}  # and may be much larger than the text
    return [] if is_vector else list(map(as_text, value))


def as_text(value: object, depth: int = 0) -> str:
    """A field as text. The items of a list are paragraphs; a missing value is empty."""
    if isinstance(value, str):
        return value
    if value is None or value != value:
        return ""
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list):
        _check_depth(depth)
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


def language_columns(names: Iterable[str]) -> dict[str, str]:
    """The language of each column that is named for one, if there is one column for each."""
    found = {
        name: language
        for name in names
        for language, pattern in LANGUAGE_NAMES.items()
        if re.fullmatch(f"(text)?({pattern})(text)?", plain_name(name.rpartition(".")[2]))
    }
    return found if sorted(found.values()) == sorted(LANGUAGE_NAMES) else {}


def is_side_name(name: str) -> bool:
    """Whether a heading, such as "source" or 译文, names one side of a translation."""
    return _SIDE_NAME.fullmatch(plain_name(name.rpartition(".")[2])) is not None


def column_language(values: Iterable[object]) -> str | None:
    """Chinese if a third of the worded values are, for a translation may be unfinished."""
    texts = [as_text(value)[:400] for value in values]
    chinese = [bool(_CHINESE.search(t)) for t in texts if _CHINESE.search(t) or _ENGLISH.search(t)]
    return None if not chinese else "zh" if 3 * sum(chinese) >= len(chinese) else "en"


def _translated(names: Sequence[str], sample: Sequence[Fields]) -> dict[str, str]:
    """The language of each column, if they are just an English and a Chinese one."""
    if len(names) != 2:
        return {}
    found = {name: column_language(one.get(name) for one in sample) or "" for name in names}
    return language_columns(names) or (found if set(found.values()) == {"en", "zh"} else {})


def choose_columns(sample: Sequence[Fields], file: File, outer: str = "") -> ColumnChoice:
    """Take the columns that the user names, or else the only ones that can be meant.

    `outer` is the key and dot of the JSON list that holds the records, for the summary.
    """
    options = file.options
    names = list(dict.fromkeys(name for record in sample for name in record))
    label = next((name for usual in ID_NAMES for name in _matches(usual, names)), None)
    if (wanted := options.text_column) is None:
        text = _text_columns(names, sample)
    else:
        several = [wanted] if _matches(wanted, names) else wanted.split(",")
        text = tuple(name for one in several for name in _named(one, names, "`text_column`"))
    if options.id_column is not None:
        label = _named(options.id_column, names, "`id_column`")[0]
    if wanted is not None:
        return ColumnChoice(text, label)
    if outer or len(set(names) - {label}) > 1:
        file.log.chose(outer + name for name in text)
    return ColumnChoice(text, label, tuple(_translated(text, sample).values()))


def _matches(wanted: str, names: list[str]) -> list[str]:
    if wanted in names:
        return [wanted]
    return [name for name in names if plain_name(name) == plain_name(wanted)]


def _listed(names: list[str]) -> str:
    return ", ".join(repr(name[:40]) for name in names[:40])


def _named(wanted: str, names: list[str], option: str) -> list[str]:
    """The column or, for an object, its fields."""
    if found := _matches(wanted, names)[:1] or [n for n in names if n.startswith(f"{wanted}.")]:
        return found
    raise NoTextColumn(f"It has no column '{wanted}'. Give {option} one of: {_listed(names)}.")


def unclear(names: list[str]) -> str:
    return (
        "It is unclear which column holds the text. "
        f"Give `text_column` one or more of: {_listed(names)}."
    )


def _text_columns(names: list[str], sample: Sequence[Fields]) -> tuple[str, ...]:
    """Usually one column, or the two sides of a translation."""
    if len(found := _matches("text", names) or names) == 1:
        return (found[0],)
    values = {name: [record.get(name) for record in sample] for name in names}
    usual = [name for name in names if plain_name(name) in TEXT_NAMES]
    prose = [name for name in names if is_prose(values[name])]
    worded = [n for n in names if plain_name(n) not in ID_NAMES and any(map(_has_word, values[n]))]
    candidates = [name for name in usual if name in prose] or prose or usual or worded
    translated = language_columns(worded)
    is_evident = len(candidates) == 1 and candidates[0] in set(prose) - set(translated)
    if translated and not is_evident:
        return tuple(translated)
    sides = _translated([name for name in worded if is_side_name(name)], sample)
    if sides and not (is_evident and candidates[0] not in sides):
        return tuple(sides)
    if all(map(str.isdigit, candidates)) and _translated(candidates, sample):  # no header
        return tuple(candidates)
    if len(candidates) != 1:
        raise (InputError if prose or usual else NoTextColumn)(unclear(names))
    # A column with a usual name that is blank so far may be filled further down.
    later = [name for name in usual if len(sample) == SAMPLE and not any(values[name])]
    return tuple(dict.fromkeys([*candidates, *later]))


def _has_word(value: object) -> bool:
    is_text = isinstance(value, str) and value not in ("True", "False")
    return is_text and bool(_WORD.search(f"{value} "))

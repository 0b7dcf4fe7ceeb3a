"""A list of terms or of decisions, in any format, as tables."""

import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import chain

from multiword.errors import InputError
from multiword.options import StrPath
from multiword.options.input import ReadOptions
from multiword.reading.columns import Record, as_text, plain_name
from multiword.reading.decoding import ENCODING_ADVICE, preview, whole_text
from multiword.reading.file import File, Refused, explain
from multiword.reading.formats import format_of
from multiword.reading.list_lines import entries_of
from multiword.reading.read import opened
from multiword.reading.sources import find_sources
from multiword.reading.tables import IsHeading, Table

TERM = re.compile(
    r"(source|target|gold|stop|key|candidate|english|chinese|en|zh)?(term|word|phrase)s?"
    r"(en|zh|english|chinese)?|gold|entry|词|詞"
    r"|(中文|英文|源语?|源語?|目标语?|目標語?)?"
    r"(术语|術語|词语|詞語|词条|詞條|词汇|詞彙|短语|关键词|關鍵詞|停用词|停用詞)(中文|英文)?"
)
LANGUAGE = re.compile(
    r"(english|(simplified|traditional)?chinese)(name|translation|simplified|traditional)?"
    r"|en(us|gb)?|zh(cn|tw|hk|hans|hant)?"
    r"|((简体|繁体|繁體)?中文|英文|汉语|漢語|英语|英語)(名|名称|名稱|译名|譯名|翻译|翻譯)?"
)
ITEMS = "\0"
"""Between the terms of a cell that holds several, as a JSON list does."""
_GUARD = re.compile(r"^'(?=[=+\-@])")


@contextmanager
def list_file(path: StrPath, encoding: str | None) -> Iterator[File]:
    options = ReadOptions(encoding=encoding)
    source, *others = find_sources([path], options)
    if any(other.location != source.location for other in others):
        raise InputError(f"{path} is a folder. Name the one file that holds the list.")
    try:
        with ExitStack() as stack:
            file = File(source.name, stack.enter_context(opened(source)), options)
            if file.head(2) == b"\x1f\x8b":
                from multiword.reading.archives import gunzipped

                file = stack.enter_context(gunzipped(file))
            yield file
    except Refused:
        raise
    except (InputError, OSError) as error:
        reason = explain(error).replace(ENCODING_ADVICE, "Save it as UTF-8.")
        raise InputError(f"Cannot read {source.name}: {reason}") from error


def is_heading(cell: str) -> bool:
    name = plain_name(cell[:100])
    return any(pattern.fullmatch(name) for pattern in (TERM, LANGUAGE))


def headed(table: Table, pattern: re.Pattern[str]) -> list[str]:
    return [column for column in table.columns if pattern.fullmatch(plain_name(column))]


def tidy(term: str) -> str:
    return " ".join(term.replace("\ufeff", "").replace("\u200b", "").split())


def tables_in(file: File, is_known: IsHeading = is_heading, *, hidden: bool = False) -> list[Table]:
    """A table for each sheet. With `hidden`, also for the sheets that are not shown."""
    module = format_of(file).module
    if module == "workbook":
        from multiword.reading import workbook

        return list(workbook.tables_of(file, is_known, hidden=hidden).values())
    if module in ("jsonl", "parquet"):
        return [_record_table(file, module, is_known)]
    if re.match(r"\s*(<\?xml|<!DOCTYPE|<martif|<tbx)", preview(file)):
        return [_entry_table(_tbx_entries(file))]
    if module not in ("plain", "delimited", "wordtag"):
        raise InputError("It is not a list. Save it as TXT, CSV or XLSX, with a term on each row.")
    lines = re.findall(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+", whole_text(file).rstrip("\x1a"))
    if module == "delimited" or _has_columns(lines):
        from multiword.reading import delimited

        table = delimited.table_of(lines, is_known, ragged=True)
        unguarded = (
            (number, {column: _GUARD.sub("", cell) for column, cell in record.items()})
            for number, record in table.records
        )
        return [table._replace(records=unguarded)]
    return [_entry_table(entries_of(lines))]


def _has_columns(lines: list[str]) -> bool:
    """Whether a text file is a table. Commas alone do not make it one: terms hold them too."""
    top = [line.strip() for line in lines[:20] if line.strip() and not line.startswith("# ")]
    if 2 * sum("\t" in line for line in top) > len(top):
        return True
    cells = re.split("[,;\t]", top[0]) if top else []
    names = set(map(plain_name, cells))
    return len(cells) > 1 and (
        "term" in names or {"source", "target"} <= names or all(map(is_heading, cells))
    )


def _entry_table(entries: list[list[str]]) -> Table:
    """Each entry is a term, followed by any synonyms or translations."""
    rows = ({"term": term, "translation": ITEMS.join(others)} for term, *others in entries)
    has_others = any(len(entry) > 1 for entry in entries)
    return Table(["term", "translation"] if has_others else ["term"], False, enumerate(rows, 1))


def _record_table(file: File, module: str, is_known: IsHeading) -> Table:
    if module == "parquet":
        from multiword.reading.parquet import records
    else:
        from multiword.reading.jsonl import records  # type: ignore[assignment]
    found = list(records(file))
    if found and all({"label", "pattern"} <= record.keys() for record in found):
        return _entry_table(list(map(_spacy_entry, found)))
    rows = [
        {
            key: ITEMS.join(map(as_text, value)) if isinstance(value, list) else as_text(value)
            for key, value in record.items()
        }
        for record in found
    ]
    columns = list(dict.fromkeys(chain.from_iterable(rows)))
    if len(columns) > 1 and not any(map(is_known, columns)):
        raise InputError(f"It has no 'term' field, only {', '.join(columns[:20])}. Rename one.")
    return Table(columns, True, enumerate(rows, 1))


def _spacy_entry(record: Record) -> list[str]:
    """Our patterns have their term for an id. In other people's, the id is any name."""
    pattern = record["pattern"]
    if isinstance(pattern, list):
        pattern = " ".join(map(_spacy_word, pattern))
    is_ours = record["label"] == "TERM" and record.get("id")
    return [as_text(record["id"]), as_text(pattern)] if is_ours else [as_text(pattern)]


def _spacy_word(token: object) -> str:
    for key, word in token.items() if isinstance(token, dict) else ():
        if key.upper() in ("ORTH", "TEXT", "LOWER", "NORM", "LEMMA") and isinstance(word, str):
            return word
    raise InputError("One of its patterns is a rule, not a term. Write each as a string.")


def _tbx_entries(file: File) -> list[list[str]]:
    """The first term of each entry in each language; those after it are its variants."""
    from multiword.reading import markup

    (root,) = markup.xml_elements([markup.source_text(file)])
    if markup.local_name(root) not in ("martif", "tbx"):
        raise InputError("It is XML but not TBX. Save the list as TXT, CSV, XLSX or TBX.")
    entries: dict[object, list[str]] = {}
    for language in root.iter("{*}langSet", "{*}langSec"):
        if (term := language.find(".//{*}term")) is not None:
            entries.setdefault(language.getparent(), []).append("".join(term.itertext()))
    return list(entries.values())

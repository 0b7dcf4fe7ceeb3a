"""A list of terms or of decisions, in any format, as tables."""

import re
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import chain

from multiword.errors import InputError
from multiword.messages import warn
from multiword.options import StrPath
from multiword.options.input import ReadOptions
from multiword.reading.columns import LANGUAGE_NAMES, Record, as_text, fields_of, plain_name
from multiword.reading.decoding import ENCODING_ADVICE, preview, whole_text
from multiword.reading.file import File, explain, opened
from multiword.reading.formats import FORMATS, delimited, format_of
from multiword.reading.lists.lines import entries_of
from multiword.reading.sheets import IsHeading, Sheet
from multiword.reading.sources import find_sources

TERM = (
    r"(source|target|gold|stop|key|candidate|english|chinese|en|zh)?(term|word|phrase)s?"
    r"(en|zh|english|chinese)?|gold|entry|词|詞"
    r"|(中文|英文|源语?|源語?|目标语?|目標語?)?"
    r"(术语|術語|词语|詞語|词条|詞條|词汇|詞彙|短语|关键词|關鍵詞|停用词|停用詞)(中文|英文)?"
)
LANGUAGE = "|".join(LANGUAGE_NAMES.values())
ITEMS = "\0"
"""Between the terms of a cell that holds several, as a JSON list does."""


@contextmanager
def list_file(path: StrPath, encoding: str | None) -> Iterator[File]:
    options = ReadOptions(encoding=encoding)
    source, *others = find_sources([path], options)
    if any(other.location != source.location for other in others):
        raise InputError(f"{path} is a folder. Name the one file that holds the list.")
    try:
        with opened(source._replace(part=None), options) as file:
            if file.head(2) == b"\x1f\x8b":
                from multiword.reading.formats.archives import read_gzip  # slow to import

                with closing(read_gzip(file)) as unpacked:
                    yield next(unpacked)
            else:
                yield file
            for name, reason in file.log.skipped:
                warn(f"Skipped {name}: {reason}")
    except (InputError, OSError) as error:
        reason = explain(error).replace(ENCODING_ADVICE, "Save it as UTF-8.")
        raise InputError(f"Cannot read {source.name}: {reason}") from error


def is_heading(cell: str) -> bool:
    name = plain_name(cell[:100])
    return any(re.fullmatch(pattern, name) for pattern in (TERM, LANGUAGE))


def headed(sheet: Sheet, pattern: str) -> list[str]:
    return [column for column in sheet.columns if re.fullmatch(pattern, plain_name(column))]


def tidy(term: str) -> str:
    return " ".join(term.replace("\ufeff", "").replace("\u200b", "").split())


def sheets_in(file: File, is_known: IsHeading = is_heading) -> list[Sheet]:
    format = format_of(file)
    if format.sheets:
        sheets = format.sheets(file, is_known)
        return [_record_sheet(sheet, is_known) if sheet.keyed else sheet for sheet in sheets]
    if re.match(r"\s*(<\?xml|<!DOCTYPE|<martif|<tbx)", preview(file)):
        return [_entry_sheet(_tbx_entries(file))]
    if format not in (FORMATS["text"], FORMATS["word/tag"]):
        raise InputError("It is not a list. Save it as TXT, CSV or XLSX, with a term on each row.")
    lines = re.split(r"\r\n?|\n", whole_text(file).rstrip("\x1a"))
    if _has_columns(lines):
        return delimited.sheets(file, is_known)
    return [_entry_sheet(entries_of(lines))]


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


def _entry_sheet(entries: list[list[str]]) -> Sheet:
    """Each entry is a term, followed by any synonyms or translations."""
    rows = ({"term": term, "translation": ITEMS.join(others)} for term, *others in entries)
    has_others = any(len(entry) > 1 for entry in entries)
    return Sheet(["term", "translation"] if has_others else ["term"], False, enumerate(rows, 1))


def _record_sheet(sheet: Sheet, is_known: IsHeading) -> Sheet:
    found = [record for _, record in sheet.records]
    if found and all({"label", "pattern"} <= record.keys() for record in found):
        return _entry_sheet(list(map(_spacy_entry, found)))
    rows = [
        {key: cell if isinstance(cell, str) else ITEMS.join(cell) for key, cell in fields.items()}
        for fields in map(fields_of, found)
    ]
    columns = list(dict.fromkeys(chain.from_iterable(rows)))
    if len(columns) > 1 and not any(map(is_known, columns)):
        raise InputError(f"It has no 'term' field, only {', '.join(columns[:20])}. Rename one.")
    return Sheet(columns, True, enumerate(rows, 1))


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
    from multiword.reading.formats import markup  # slow to import

    (root,) = markup.xml_elements([markup.source_text(file)])
    if markup.local_name(root) not in ("martif", "tbx"):
        raise InputError("It is XML but not TBX. Save the list as TXT, CSV, XLSX or TBX.")
    entries: dict[object, list[str]] = {}
    for language in root.iter("{*}langSet", "{*}langSec"):
        if (term := language.find(".//{*}term")) is not None:
            entries.setdefault(language.getparent(), []).append("".join(term.itertext()))
    return list(entries.values())

"""Lists of terms, as people save them and as multiword writes them."""

import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import chain
from unicodedata import normalize

from multiword.errors import InputError
from multiword.reading import tables
from multiword.reading.columns import as_text, plain_name
from multiword.reading.decoding import ENCODING_ADVICE, preview, whole_text
from multiword.reading.document import Document
from multiword.reading.file import File, Refused, explain
from multiword.reading.formats import format_of
from multiword.reading.options import ReadOptions
from multiword.reading.read import opened
from multiword.reading.sources import StrPath, find_sources
from multiword.reading.tables import Table

_TERM = re.compile(
    r"(source|gold|stop|key|candidate|english|chinese)?(term|word|phrase)s?(en|zh)?|gold|entry"
    r"|(中文|英文)?(术语|術語|词语|詞語|词条|詞條|词汇|詞彙|短语|关键词|關鍵詞|停用词|停用詞)|词|詞"
)
_LANGUAGE = re.compile(r"english|chinese|en(us|gb)?|zh(cn|tw)?|中文|英文|汉语|英语")
_DECISION = re.compile(r"decisions?|决定|決定")
_GUARD = re.compile(r"^'(?=[=+\-@])")
_JIEBA = re.compile(r"(.+?)(?: +\d+)?(?: +[a-z]{1,4})?")
_ACCEPT = "accept accepted a yes y true t 1 ok keep + ✓ ✔ √ ☑ 是 对 對 接受 保留 通过 通過"
_REJECT = "reject rejected r no n false f 0 drop delete ✗ ✘ × 否 不 错 錯 拒绝 拒絕 删除 刪除"
_DECISIONS = dict.fromkeys(_ACCEPT.split(), True) | dict.fromkeys(_REJECT.split(), False)
_ITEMS = "\0"  # between the terms of a JSON or Parquet list
_UNDECIDED = ("", "?", "？", "-", "undecided", "待定")


def read_terms(path: StrPath, *, encoding: str | None = None) -> list[str]:
    """Read a gold, stop or term list: in the file's order, and each term once."""
    with _list_file(path, encoding) as file:
        found = (term for table in _tables(file) for term in _terms(table))
        return list(dict.fromkeys(filter(None, found)))


def read_dictionary(path: StrPath, *, encoding: str | None = None) -> list[str]:
    """Read the words of a segmenter's dictionary: any term list, or jieba's `word count tag`."""
    return list(dict.fromkeys(map(_word, read_terms(path, encoding=encoding))))


def _word(entry: str) -> str:
    found = _JIEBA.fullmatch(entry)
    # The "oil" of "crude oil" is no tag.
    is_english = entry.isascii() and not re.search(r" \d+( |$)", entry)
    return found[1] if found and not is_english else entry


def read_document_terms(
    path: StrPath, *, encoding: str | None = None
) -> list[tuple[Document, list[str]]] | None:
    """Read JSON Lines of `text` and `terms`. For a file of any other kind, return None."""
    from multiword.reading import jsonl

    with _list_file(path, encoding) as file:
        if format_of(file).module != "jsonl":
            return None
        if not {"text", "terms"} <= set(map(plain_name, next(jsonl.records(file), {}))):
            return None
        gold = []
        for record, document in jsonl.documents_with_records(file):
            terms = {plain_name(key): value for key, value in record.items()}.get("terms")
            if not isinstance(terms, list) or not all(isinstance(one, str) for one in terms):
                raise InputError(
                    f"The terms of {document.name} are not a list of strings. "
                    'Write them as "terms": ["crude oil", "oil price"].'
                )
            gold.append((document, list(dict.fromkeys(filter(None, map(_tidy, terms))))))
        return gold


def read_decisions(path: StrPath, *, encoding: str | None = None) -> dict[str, bool]:
    """Read which terms a reviewer accepted (True) and rejected (False)."""
    with _list_file(path, encoding) as file:
        marks = [mark for table in _tables(file) for mark in _marks(table)]
        # An x ticks a box, unless something else is the tick. Beside both, it is unclear.
        others = {_DECISIONS.get(mark) for _, _, mark in marks} - {None}
        meanings = _DECISIONS if len(others) > 1 else _DECISIONS | {"x": True not in others}
        decisions: dict[str, bool] = {}
        for number, term, mark in marks:
            if mark not in meanings:
                raise InputError(
                    f"Row {number} has the decision {mark!r}. "
                    "Write accept or reject (or yes or no), or leave it blank."
                )
            if decisions.setdefault(term, meanings[mark]) != meanings[mark]:
                raise InputError(f"{term!r} is both accepted and rejected. Correct row {number}.")
        return decisions


def _marks(table: Table) -> Iterator[tuple[int, str, str]]:
    terms, decisions = _columns(table, _TERM), _columns(table, _DECISION)
    if table.columns and not (terms and decisions):
        raise InputError("It needs a header with the columns 'term' and 'decision'. Add them.")
    for number, record in table.records:
        mark = normalize("NFKC", record.get(decisions[0], "")).casefold().strip(" \t'.。\ufe0f")
        if mark not in _UNDECIDED and (term := _tidy(record.get(terms[0], ""))):
            yield number, term, mark


@contextmanager
def _list_file(path: StrPath, encoding: str | None) -> Iterator[File]:
    options = ReadOptions(encoding=encoding)
    source = find_sources([path], options)[0]
    if source.among > 1:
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


def _is_heading(cell: str) -> bool:
    name = plain_name(cell[:100])
    return any(pattern.fullmatch(name) for pattern in (_TERM, _LANGUAGE))


def _columns(table: Table, pattern: re.Pattern[str]) -> list[str]:
    return [column for column in table.columns if pattern.fullmatch(plain_name(column))]


def _tidy(term: str) -> str:
    return " ".join(term.replace("\ufeff", "").replace("\u200b", "").split())


def _terms(table: Table) -> Iterator[str]:
    records = [record for _, record in table.records]
    # A bilingual glossary has a column for each language.
    columns = _columns(table, re.compile("term")) or _columns(table, _TERM)
    columns = columns or _columns(table, _LANGUAGE)
    for column in table.columns if not columns else ():
        cells = [cell for record in records if (cell := record.get(column, "").strip())]
        if cells and (len(table.columns) == 1 or not all(map(tables.is_number, cells))):
            if table.columns.index(column) > 1:
                raise InputError("It is unclear which column holds the terms. Head it 'term'.")
            columns = [column]
            break
    for record in records:
        for column in columns:
            yield from map(_tidy, record.get(column, "").split(_ITEMS))


def _tables(file: File) -> list[Table]:
    module = format_of(file).module
    if module == "workbook":
        from multiword.reading import workbook

        return list(workbook.tables_of(file, _is_heading).values())
    if module in ("jsonl", "parquet"):
        return [_record_table(file, module)]
    if re.match(r"\s*(<\?xml|<!DOCTYPE|<martif|<tbx)", preview(file)):
        return [_column(_tbx_terms(file))]
    if module not in ("plain", "delimited", "wordtag"):
        raise InputError("It is not a list. Save it as TXT, CSV or XLSX, with a term on each row.")
    lines = re.findall(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+", whole_text(file).rstrip("\x1a"))
    if module == "delimited" or _has_columns(lines):
        from multiword.reading import delimited

        table = delimited.table_of(lines, _is_heading, ragged=True)
        unguarded = (
            (number, {column: _GUARD.sub("", cell) for column, cell in record.items()})
            for number, record in table.records
        )
        return [table._replace(records=unguarded)]
    terms = [term for line in lines if (term := line.strip()) and not term.startswith("# ")]
    has_header = bool(terms) and terms[0].lower() in ("term", "terms", "术语", "術語")
    return [_column(terms[has_header:])]


def _has_columns(lines: list[str]) -> bool:
    """Whether a text file is a table. Commas alone do not make it one: terms hold them too."""
    top = [line.strip() for line in lines[:20] if line.strip()]
    if 2 * sum("\t" in line for line in top) > len(top):
        return True
    cells = re.split("[,;\t]", top[0]) if top else []
    return len(cells) > 1 and any(plain_name(cell) == "term" for cell in cells)


def _column(terms: list[str]) -> Table:
    return Table(["term"], False, enumerate(({"term": term} for term in terms), 1))


def _record_table(file: File, module: str) -> Table:
    if module == "parquet":
        from multiword.reading.parquet import records
    else:
        from multiword.reading.jsonl import records  # type: ignore[assignment]
    rows = [
        {
            key: _ITEMS.join(map(as_text, value)) if isinstance(value, list) else as_text(value)
            for key, value in record.items()
        }
        for record in records(file)
    ]
    columns = list(dict.fromkeys(chain.from_iterable(rows)))
    if len(columns) > 1 and not any(map(_is_heading, columns)):
        raise InputError(f"It has no 'term' field, only {', '.join(columns[:20])}. Rename one.")
    return Table(columns, True, enumerate(rows, 1))


def _tbx_terms(file: File) -> list[str]:
    """The first term of each entry in each language; those after it are its variants."""
    from multiword.reading import markup

    (root,) = markup.xml_elements([markup.source_text(file)])
    if markup.local_name(root) not in ("martif", "tbx"):
        raise InputError("It is XML but not TBX. Save the list as TXT, CSV, XLSX or TBX.")
    terms = (one.find(".//{*}term") for one in root.iter("{*}langSet", "{*}langSec"))
    return ["".join(term.itertext()) for term in terms if term is not None]

"""Lists of terms, as people save them and as multiword writes them."""

import re
from dataclasses import replace

from multiword.errors import InputError
from multiword.options import StrPath
from multiword.reading.columns import plain_name
from multiword.reading.document import Document
from multiword.reading.file import File
from multiword.reading.formats import format_of, jsonl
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
from multiword.reading.lists.lines import without_counts_and_tags
from multiword.reading.lists.review import DEFINITION, NOTE, TRANSLATION
from multiword.reading.sheets import Sheet, is_number
from multiword.script import HAN

_IN_LANGUAGE = rf"(text|language|lang|文本|语言|語言|语|語)?({LANGUAGE})?"
_SOURCE = rf"(source|src|original|原文|源文|源|原){_IN_LANGUAGE}|name|item|名称|名稱"
_TARGET = rf"({TRANSLATION}){_IN_LANGUAGE}"
_NOTE = (
    rf"{DEFINITION}|{NOTE}|(example|context)s?|pos|partofspeech|tag|domain|subject|category|status"
    r"|id|例句|词性|詞性|领域|領域|类别|類別"
)
_ROLES = (_SOURCE, _TARGET, _NOTE)
_PART_OF_SPEECH = re.compile(
    r"([a-z]|n[a-z]|v[ndit]|a[dn]|nrt|eng|nn[ps]*|jj|adj|adv|propn|noun( phrase)?|verb|adjective"
    r"|adverb|phrase|abbr)\.?|(名|动|動|形容|副)[词詞]?",
    re.I,
)
_HAN = f"[{HAN}]"
_SENTENCE = rf"[。，！？]|\w{{4}}[.!?]$|[{HAN}]{{16}}|( \S+){{8}}"


def read_terms(
    path: StrPath, *, encoding: str | None = None, both_languages: bool = True
) -> list[str]:
    """Read any list of terms: in the file's order, and each term once.

    Without `both_languages`, only the first term of each entry is read, and no translation.
    """
    with list_file(path, encoding) as file:
        found = (term for sheet in _sheets(file) for term in _terms(sheet, both_languages))
        return list(dict.fromkeys(filter(None, found)))


def read_document_terms(
    path: StrPath, *, encoding: str | None = None
) -> list[tuple[Document, list[str]]] | None:
    """Read JSON Lines of `text` and `terms`. For a file of any other kind, return None."""
    with list_file(path, encoding) as file:
        if format_of(file).read is not jsonl.read:
            return None
        (sheet,) = jsonl.sheets(file)
        if not {"text", "terms"} <= set(map(plain_name, sheet.columns)):
            return None
        gold = []
        documents = jsonl.read(replace(file, options=replace(file.options, strict=True)))
        for (_, record), document in zip(list(sheet.records), documents, strict=True):
            terms = {plain_name(key): value for key, value in record.items()}.get("terms")
            if not isinstance(terms, list) or not all(isinstance(one, str) for one in terms):
                raise InputError(
                    f"The terms of {document.name} are not a list of strings. "
                    'Write them as "terms": ["crude oil", "oil price"].'
                )
            gold.append((document, list(dict.fromkeys(filter(None, map(tidy, terms))))))
        return gold


def _sheets(file: File) -> list[Sheet]:
    """Words such as "source" and "note" are also terms, so it takes two kinds to make a header."""
    sheets = sheets_in(file, lambda cell: is_heading(cell) or _has_role(cell))
    sure = [
        sheet
        for sheet in sheets
        if any(map(is_heading, sheet.columns)) or sum(bool(headed(sheet, r)) for r in _ROLES) > 1
    ]
    if not sure and any(_has_role(column) for sheet in sheets for column in sheet.columns):
        return sheets_in(file)
    return sure or sheets


def _has_role(cell: str) -> bool:
    return any(re.fullmatch(role, plain_name(cell[:100])) for role in _ROLES)


def _terms(sheet: Sheet, both_languages: bool) -> list[str]:
    records = [record for _, record in sheet.records]
    cells = {name: [record.get(name, "").strip() for record in records] for name in sheet.columns}
    if len(cells) == 1:
        (column,) = cells.values()
        return without_counts_and_tags([tidy(one) for cell in column for one in cell.split(ITEMS)])
    columns = _named_columns(sheet, cells) or _unnamed_columns(sheet, cells)
    rows = zip(*(cells[name] for name in columns[: None if both_languages else 1]), strict=True)
    return [tidy(term) for row in rows for cell in row for term in cell.split(ITEMS)]


def _named_columns(sheet: Sheet, cells: dict[str, list[str]]) -> list[str]:
    """The columns whose headings say that they hold terms, the main one first."""
    main = headed(sheet, "term")
    terms = main or headed(sheet, TERM)
    others = headed(sheet, LANGUAGE) + headed(sheet, _TARGET)
    # Beside a term, as in our own tables, "source" is where it was found.
    if not terms and len(others) == 1 and (others[0] != sheet.columns[0] or headed(sheet, _TARGET)):
        others += headed(sheet, _SOURCE)[:1]
    if main:
        others += [name for name in headed(sheet, TERM) if _translates(cells[name], cells[main[0]])]
    named = [n for n in sheet.columns if n in terms or (n in others and _has_words(cells[n]))]
    return list(dict.fromkeys(main + named))


def _unnamed_columns(sheet: Sheet, cells: dict[str, list[str]]) -> list[str]:
    """The first column of words, and the next if it is in the other language, as in OmegaT."""
    notes = headed(sheet, _NOTE)
    worded = [name for name in sheet.columns if name not in notes and _has_words(cells[name])]
    if not (worded or any(_has_words(cells[name]) for name in notes)):
        return []
    if not worded or sheet.columns.index(worded[0]) > 1:
        raise InputError("It is unclear which column holds the terms. Head it 'term'.")
    first, after = worded[0], sheet.columns.index(worded[0]) + 1
    beside = [name for name in sheet.columns[after : after + 1] if name in worded]
    return [first, *(name for name in beside if _translates(cells[name], cells[first]))]


def _has_words(cells: list[str]) -> bool:
    return any(cell and not is_number(cell) for cell in cells)


def _translates(cells: list[str], terms: list[str]) -> bool:
    """Whether most cells are in the other language, and neither sentences nor parts of speech."""
    fits = [
        bool(re.search(_HAN, cell)) != bool(re.search(_HAN, term))
        and not (is_number(cell) or _PART_OF_SPEECH.fullmatch(cell) or re.search(_SENTENCE, cell))
        for cell, term in zip(cells, terms, strict=True)
        if cell and cell != term
    ]
    return 2 * sum(fits) >= len(fits) > 0

"""The input formats, and how a file's is told."""

import re
from collections.abc import Iterator
from importlib import import_module
from typing import NamedTuple

from multiword.errors import InputError
from multiword.reading import own
from multiword.reading.decoding import preview
from multiword.reading.document import Document
from multiword.reading.file import File, Reader, Refused, explain


class Format(NamedTuple):
    module: str
    """The module of this package whose `read` reads it. It is imported on first use."""
    suffixes: tuple[str, ...]
    magic: bytes | None = None
    """First bytes that settle the format, whatever the file is called."""
    opening: str | None = None
    """A pattern for the first characters, tried when the suffix says nothing."""


FORMATS = {
    "text": Format("plain", (".txt", ".text")),
    "JSON Lines": Format("jsonl", (".jsonl", ".ndjson", ".json"), opening=r'(\[\s*)?\{\s*"'),
    "CSV": Format("delimited", (".csv",)),
    "TSV": Format("delimited", (".tsv", ".tab")),
    "Parquet": Format("parquet", (".parquet", ".pq"), b"PAR1\x15"),
    "PDF": Format("pdf", (".pdf",), b"%PDF-"),
    "HTML": Format("html", (".html", ".htm", ".xhtml"), opening=r"(?i)<(!doctype html|html)"),
    "Markdown": Format("markdown", (".md", ".markdown", ".rmd", ".qmd")),
    "XML": Format("xml", (".xml", ".tei", ".nxml", ".dita"), opening=r"<\?xml "),
    "TMX": Format("tmx", (".tmx",)),
    "SGML": Format("sgml", (".sgm", ".sgml"), opening=r"<(!DOCTYPE lewis|REUTERS )"),
    "CoNLL-U": Format("conllu", (".conllu", ".conll"), opening=r"(#.*\n)*1(-\d)?(\t[^\t\n]+){9}\n"),
    "word/tag": Format("wordtag", (".pos",), opening=r"(\S{1,40}/\S{1,12}(\s+|$)){2}"),
    "zip": Format("archives", (".zip",), b"PK\x03\x04"),
    "DOCX": Format("docx", (".docx", ".docm"), b"PK\x03\x04"),
    "XLSX": Format("workbook", (".xlsx", ".xlsm", ".xls", ".ods"), b"PK\x03\x04"),
    "gzip": Format("archives", (".gz",), b"\x1f\x8b"),
    "tar": Format("archives", (".tar", ".tgz")),
}

_CONVERT = {
    **dict.fromkeys((".doc", ".rtf", ".odt", ".wps", ".pages", ".epub"), "Save it as DOCX"),
    **dict.fromkeys((".ppt", ".pptx", ".odp", ".key", ".caj", ".ps"), "Save it as PDF"),
    **dict.fromkeys((".7z", ".rar", ".bz2", ".xz", ".zst"), "Unpack it"),
    **dict.fromkeys((".css", ".js", ".svg", ".dtd"), "Leave it out"),
}
_BY_SUFFIX = {suffix: one for one in FORMATS.values() for suffix in one.suffixes}


def suffix_of(name: str) -> str:
    """The suffix that tells the format. Compression is told from the bytes."""
    _, dot, suffix = name.rpartition("/")[2].lower().removesuffix(".gz").rpartition(".")
    return dot + suffix if dot else ""


def format_of(file: File) -> Format:
    suffix = suffix_of(file.name)
    if suffix in _CONVERT:
        raise InputError(
            f"{suffix} files are not read. {_CONVERT[suffix]}. Formats: {', '.join(FORMATS)}."
        )
    named, head = _BY_SUFFIX.get(suffix), file.head(8)
    if not head:
        return named or FORMATS["text"]
    for one in (named, *FORMATS.values()):
        if one and one.magic and head.startswith(one.magic):
            return one
    if named and named is not FORMATS["text"]:
        return named
    start = preview(file).lstrip()
    found = (one for one in FORMATS.values() if one.opening and re.match(one.opening, start))
    return next(found, FORMATS["text"])


def reader_for(file: File) -> Reader:
    reader: Reader = import_module(f"{__package__}.{format_of(file).module}").read
    return reader


def is_own_file(file: File) -> bool:
    """Whether multiword wrote it."""
    # A chart may have a suffix that `format_of` refuses.
    return own.is_own(file, "" if suffix_of(file.name) in _CONVERT else format_of(file).module)


def read_file(file: File) -> Iterator[Document]:
    """Read a file in any format, or report it. Only whole documents are ever yielded."""
    documents = 0
    try:
        if not (file.alone and file.options.text_column) and is_own_file(file):
            if file.alone:
                raise InputError(
                    "It is a file that multiword wrote, and no document. "
                    "To read it all the same, give `text_column`."
                )
            if not (file.part and file.part.start):
                file.log.own.append(file.name)
            return
        for document in reader_for(file)(file):
            documents += 1
            yield document
    except Refused:
        raise
    except (InputError, OSError) as error:
        kept = documents and not (file.alone or file.options.strict)
        note = f" The {documents:,} documents before the fault were read." if kept else ""
        file.skip(file.name, explain(error) + note)

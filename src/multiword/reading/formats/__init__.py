"""The input formats, and how a file's is told."""

import re
from collections.abc import Callable, Iterator
from posixpath import splitext
from typing import NamedTuple

from multiword.errors import InputError
from multiword.reading import own
from multiword.reading.decoding import preview
from multiword.reading.document import Document
from multiword.reading.file import File
from multiword.reading.formats import (
    archives,
    conllu,
    delimited,
    docx,
    html,
    jsonl,
    markdown,
    parquet,
    plain,
    po,
    pptx,
    sgml,
    subtitles,
    tmx,
    wordtag,
    workbook,
    xliff,
    xml,
)
from multiword.reading.sheets import SheetReader


class InputFormat(NamedTuple):
    read: Callable[[File], Iterator[Document | File]]
    """Yields its documents or, for an archive, the files inside it."""
    suffixes: tuple[str, ...]
    magic: bytes | None = None
    """First bytes that settle the format, whatever the file is called."""
    opening: str | None = None
    """A pattern for the first characters, tried when the suffix says nothing."""
    sheets: SheetReader | None = None
    """For a format with columns, which may also hold a list or one of our own tables."""
    slow: bool = False
    """Whether its files are single documents that take long enough to be read in helpers."""


def _read_pdf(file: File) -> Iterator[Document]:
    from multiword.reading.formats import pdf  # nearly all its functions call PDFium

    return pdf.read(file)


def _read_latex(file: File) -> Iterator[Document]:
    from multiword.reading.formats import latex  # pylatexenc is slow to load

    return latex.read(file)


_ZIP = b"PK\x03\x04"
FORMATS = {
    "text": InputFormat(plain.read, (".txt", ".text")),
    "JSON Lines": InputFormat(
        jsonl.read, (".jsonl", ".ndjson", ".json"), opening=r'(\[\s*)?\{\s*"', sheets=jsonl.sheets
    ),
    "CSV": InputFormat(delimited.read, (".csv",), sheets=delimited.sheets),
    "TSV": InputFormat(delimited.read, (".tsv", ".tab"), sheets=delimited.sheets),
    "Parquet": InputFormat(parquet.read, (".parquet", ".pq"), b"PAR1\x15", sheets=parquet.sheets),
    "PDF": InputFormat(_read_pdf, (".pdf",), b"%PDF-"),
    "HTML": InputFormat(
        html.read, (".html", ".htm", ".xhtml"), opening="(?i)<(!doctype )?html", slow=True
    ),
    "Markdown": InputFormat(markdown.read, (".md", ".markdown", ".rmd", ".qmd"), slow=True),
    "XML": InputFormat(xml.read, (".xml", ".tei", ".nxml", ".dita"), opening=r"<\?xml ", slow=True),
    "LaTeX": InputFormat(
        _read_latex, (".tex", ".ltx"), opening=r"(%.*\n\s*)*\\documentclass", slow=True
    ),
    "TMX": InputFormat(tmx.read, (".tmx",)),
    "XLIFF": InputFormat(xliff.read, (".xlf", ".xliff", ".sdlxliff", ".mqxliff", ".mxliff")),
    "PO": InputFormat(po.read, (".po", ".pot"), opening=po.OPENING),
    "SGML": InputFormat(sgml.read, (".sgm", ".sgml"), opening=r"<(!DOCTYPE lewis|REUTERS )"),
    "SRT": InputFormat(subtitles.read, (".srt",), opening=r"\d+\s+[\d:,.]+ --> \d"),
    "WebVTT": InputFormat(subtitles.read, (".vtt",), opening=r"WEBVTT\s"),
    "CoNLL-U": InputFormat(conllu.read, (".conllu", ".conll"), opening=conllu.OPENING),
    "word/tag": InputFormat(wordtag.read, (".pos",), opening=r"(\S{1,40}/\S{1,12}(\s+|$)){2}"),
    "zip": InputFormat(archives.read_zip, (".zip",), _ZIP),
    "DOCX": InputFormat(docx.read, (".docx", ".docm"), _ZIP, slow=True),
    "PPTX": InputFormat(pptx.read, (".pptx", ".pptm", ".ppsx"), _ZIP, slow=True),
    "XLSX": InputFormat(
        workbook.read, (".xlsx", ".xlsm", ".xls", ".ods"), _ZIP, sheets=workbook.sheets
    ),
    "gzip": InputFormat(archives.read_gzip, (".gz",), b"\x1f\x8b"),
    "tar": InputFormat(archives.read_tar, (".tar", ".tgz")),
}

_ASSETS = frozenset(
    ".png .jpg .jpeg .gif .webp .avif .bmp .ico .xpm .svg .tif .tiff .mp3 .mp4 .webm "  # noqa: SIM905
    ".css .scss .js .mjs .map .dtd .woff .woff2 .ttf .otf .eot".split()
)
_CONVERT = {
    **dict.fromkeys((".doc", ".rtf", ".odt", ".wps", ".pages", ".epub"), "Save it as DOCX"),
    **dict.fromkeys((".ppt", ".odp", ".key"), "Save it as PPTX"),
    **dict.fromkeys((".caj", ".ps"), "Save it as PDF"),
    **dict.fromkeys((".7z", ".rar", ".bz2", ".xz", ".zst"), "Unpack it"),
    **dict.fromkeys(_ASSETS, "Name a document. A scanned page needs OCR first"),
}
_BY_SUFFIX = {suffix: one for one in FORMATS.values() for suffix in one.suffixes}


def format_of(file: File) -> InputFormat:
    # Compression is told from the bytes.
    suffix = splitext(file.name.lower().removesuffix(".gz"))[1]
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


def is_asset(file: File) -> bool:
    """Whether it is a picture, style sheet, script or font, such as lie beside a site's pages."""
    return splitext(file.name.lower())[1] in _ASSETS


def is_own_file(file: File) -> bool:
    """Whether multiword wrote it. Only its start is read."""
    if own.opens_as_ours(file):
        return True
    if is_asset(file):
        return False
    is_text_table = own.HEADER.match(preview(file))
    sheets = format_of(file).sheets or (delimited.sheets if is_text_table else None)
    return sheets is not None and own.holds_our_tables(file, sheets)

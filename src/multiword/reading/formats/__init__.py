"""The input formats, and how a file's is told."""

import re
from collections.abc import Callable, Iterator
from importlib import import_module
from posixpath import splitext
from typing import Any, NamedTuple

from multiword.errors import InputError
from multiword.reading import own
from multiword.reading.decoding import preview
from multiword.reading.document import Document
from multiword.reading.file import File
from multiword.reading.sheets import SheetReader


class InputFormat(NamedTuple):
    module: str
    """Its reader, which is imported only when a file needs it."""
    suffixes: tuple[str, ...]
    magic: bytes | None = None
    """First bytes that settle the format, whatever the file is called."""
    opening: str | None = None
    """A pattern for the first characters, tried when the suffix says nothing."""
    tabular: bool = False
    """Whether it has columns, and so may also hold a list or one of our own tables."""
    slow: bool = False
    """Whether its files are single documents that take long enough to be read in helpers."""
    function: str = "read"

    @property
    def read(self) -> Callable[[File], Iterator[Document | File]]:
        """Yields its documents or, for an archive, the files inside it."""
        return self._member(self.function)  # type: ignore[no-any-return]

    @property
    def sheets(self) -> SheetReader | None:
        return self._member("sheets") if self.tabular else None

    def _member(self, name: str) -> Any:
        return getattr(import_module(f"{__name__}.{self.module}"), name)


_ZIP = b"PK\x03\x04"
FORMATS = {
    "text": InputFormat("plain", (".txt", ".text")),
    "JSON Lines": InputFormat(
        "jsonl", (".jsonl", ".ndjson", ".json"), opening=r'(\[\s*)?\{\s*"', tabular=True
    ),
    "CSV": InputFormat("delimited", (".csv",), tabular=True),
    "TSV": InputFormat("delimited", (".tsv", ".tab"), tabular=True),
    "Parquet": InputFormat("parquet", (".parquet", ".pq"), b"PAR1\x15", tabular=True),
    "PDF": InputFormat("pdf", (".pdf",), b"%PDF-"),
    "HTML": InputFormat(
        "html", (".html", ".htm", ".xhtml"), opening="(?i)<(!doctype )?html", slow=True
    ),
    "Markdown": InputFormat("markdown", (".md", ".markdown", ".rmd", ".qmd"), slow=True),
    "XML": InputFormat("xml", (".xml", ".tei", ".nxml", ".dita"), opening=r"<\?xml ", slow=True),
    "LaTeX": InputFormat(
        "latex", (".tex", ".ltx"), opening=r"(%.*\n\s*)*\\documentclass", slow=True
    ),
    "TMX": InputFormat("tmx", (".tmx",)),
    "XLIFF": InputFormat("xliff", (".xlf", ".xliff", ".sdlxliff", ".mqxliff", ".mxliff")),
    "PO": InputFormat(
        "po", (".po", ".pot"), opening=r'(#.*+\s++)*+msgid ".*+\s++(".*+\s++)*+msgstr "'
    ),
    "SGML": InputFormat("sgml", (".sgm", ".sgml"), opening=r"<(!DOCTYPE lewis|REUTERS )"),
    "SRT": InputFormat("subtitles", (".srt",), opening=r"\d+\s+[\d:,.]+ --> \d"),
    "WebVTT": InputFormat("subtitles", (".vtt",), opening=r"WEBVTT\s"),
    "CoNLL-U": InputFormat(
        "conllu", (".conllu", ".conll"), opening=r"(#.*\n)*1(-\d)?(\t[^\t\n]+){9}\n"
    ),
    "word/tag": InputFormat("wordtag", (".pos",), opening=r"(\S{1,40}/\S{1,12}(\s+|$)){2}"),
    "zip": InputFormat("archives", (".zip",), _ZIP, function="read_zip"),
    "DOCX": InputFormat("docx", (".docx", ".docm"), _ZIP, slow=True),
    "PPTX": InputFormat("pptx", (".pptx", ".pptm", ".ppsx"), _ZIP, slow=True),
    "XLSX": InputFormat("workbook", (".xlsx", ".xlsm", ".xls", ".ods"), _ZIP, tabular=True),
    "gzip": InputFormat("archives", (".gz",), b"\x1f\x8b", function="read_gzip"),
    "tar": InputFormat("archives", (".tar", ".tgz"), function="read_tar"),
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
    sheets = format_of(file).sheets or (FORMATS["CSV"].sheets if is_text_table else None)
    return sheets is not None and own.holds_our_tables(file, sheets)

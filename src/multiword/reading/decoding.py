"""Bytes to text."""

import codecs
import io
import re
from collections.abc import Iterator

from multiword.errors import InputError
from multiword.reading import limits
from multiword.reading.file import File

BOUNDARY = "\ufffd"
"""Stands for text that is lost or left out. No term reaches across it."""

_WIDE = ("utf-16-le", "utf-16-be")
_ENCODINGS = (*_WIDE, "gb18030", "big5hkscs")
_MARKS = {
    codecs.BOM_UTF8: "utf-8-sig",
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
# Files that go by these names are in practice written in the larger encoding.
_SUPERSETS = {"gb2312": "gb18030", "gbk": "gb18030", "big5": "cp950", "iso8859-1": "cp1252"}
_SAMPLE = 1 << 18
_LEAST_CONFIDENCE = 0.0001
_ASCII = bytes(range(128))
_RUNS = re.compile(rb"([\xa1-\xfe])(?!\1\1)[\x80-\xff]{2,}")
_SURROGATE = re.compile("[\ud800-\udfff]")
_CONTROL = re.compile("[\0-\x08\x0e-\x1f]")
_BINARY = "It is a binary file, not text. Convert it to text, or leave it out."
ENCODING_ADVICE = (
    "Name the encoding, as in `encoding='gb18030'` or `encoding='utf-8'`, to read what is intact."
)
_BROKEN = (
    "It has broken bytes, or its encoding is not UTF-8, UTF-16, GB18030, Big5 or Windows-1252. "
    + ENCODING_ADVICE
)


def _mark_broken(error: UnicodeError) -> tuple[str, int]:
    # No codec decodes to a lone surrogate, so these can be counted afterwards.
    assert isinstance(error, UnicodeDecodeError)
    return "\udfff" * (error.end - error.start), error.end


codecs.register_error("multiword", _mark_broken)


def without_surrogates(text: str) -> str:
    """Replace each lone surrogate, which Polars and the segmenter refuse, by U+FFFD."""
    if not text.isascii():
        try:
            text.encode("utf-16-le")  # several times as fast as searching
        except UnicodeEncodeError:
            return _SURROGATE.sub(BOUNDARY, text)
    return text


def _is_wide(data: bytes) -> bool:
    """Whether NULs abound, as in UTF-16. A stray one is found in text of any encoding."""
    return b"\0" in data and 20 * data.count(b"\0") > len(data)


def _is_clearly_utf8(data: bytes) -> bool:
    try:
        text, used = codecs.utf_8_decode(data, "strict", False)
    except UnicodeDecodeError:
        return False
    return used - len(text) >= 16


def _refuse_binary(start: str) -> None:
    if "\0" in start and 20 * len(_CONTROL.findall(start)) > len(start):
        raise InputError(_BINARY)


def detect(data: bytes) -> str:
    """Name the encoding of bytes that have no byte-order mark, or refuse them."""
    sample = data[:_SAMPLE]
    if not _is_wide(data):
        try:
            data.decode()
            return "utf-8"
        except UnicodeDecodeError as error:
            sample = data[: error.start + _SAMPLE]
        # chardet would take damaged UTF-8 for another encoding, and garble it.
        as_utf8 = sample.decode(errors="replace")
        if len(sample) - len(as_utf8) > 2 * as_utf8.count(BOUNDARY):
            raise InputError(_BROKEN)
    import chardet

    # Any bytes pass for Windows-1252, but real Western text has its accents one at a time.
    in_runs = len(sample) - len(_RUNS.sub(b"", sample))
    western = 2 * in_runs <= len(sample.translate(None, _ASCII))
    found = chardet.detect(
        data,
        include_encodings=(*_ENCODINGS, "cp1252") if western else _ENCODINGS,
        max_bytes=len(data),
        no_match_encoding=None,
        compat_names=False,
    )
    # A lone accent in a long English text leaves chardet unsure, though it is right.
    if found["encoding"] is None or (in_runs and found["confidence"] < _LEAST_CONFIDENCE):
        raise InputError(_BINARY if b"\0" in data else _BROKEN)
    return found["encoding"]


def _stated(head: bytes, file: File) -> str | None:
    """The encoding that a byte-order mark or, failing that, the user gives."""
    for mark, encoding in _MARKS.items():
        if head.startswith(mark):
            return encoding
    if file.options.encoding is None:
        return None
    # One `encoding` covers a whole folder, and must not garble the UTF-8 files in it.
    return "utf-8" if _is_clearly_utf8(head) else widened(file.options.encoding)


def widened(encoding: str) -> str:
    name = codecs.lookup(encoding).name
    return _SUPERSETS.get(name, name)


def _checked(text: str, file: File) -> str:
    if "\udfff" not in text:
        return text
    if file.options.encoding is None:
        raise InputError(_BROKEN)
    file.log.broken_bytes += text.count("\udfff")
    return text.replace("\udfff", BOUNDARY)


def decode(data: bytes, file: File, encoding: str | None = None) -> str:
    """Decode all or part of `file`. Line ends are left as they are."""
    encoding = encoding or _stated(data, file) or detect(data)
    try:
        text = data.decode(encoding, "multiword")
    except UnicodeError:
        raise InputError(_BROKEN) from None
    _refuse_binary(text[:_SAMPLE])
    return _checked(text, file)


def whole_text(file: File) -> str:
    return decode(file.whole(), file)


def encoding_of(file: File) -> str:
    """Name the encoding of a file too big to hold, from where it first goes beyond ASCII."""
    if file.part:
        return file.part.encoding
    block = file.head(_SAMPLE)
    while block.isascii() and not _is_wide(block) and (more := file.stream.read(_SAMPLE)):
        block = more
    if not _is_wide(block):  # end on a whole character
        block += file.stream.readline(limits.DOCUMENT_BYTES)
    encoding = _stated(block, file) or detect(block)
    _refuse_binary(file.head(4096).decode(encoding, "replace"))
    return encoding


def preview(file: File, size: int = 4096) -> str:
    """The start of a file, good enough to tell its format from its ASCII characters."""
    head = file.head(size)
    encoding = _stated(head, file) or (_WIDE[head[0] == 0] if _is_wide(head) else "utf-8")
    try:
        return head.decode(encoding, "replace")
    except UnicodeError:
        return ""


def byte_lines(file: File) -> Iterator[bytes]:
    """The lines of the file's part, undecoded. Only LF ends one."""
    start, end = file.part[:2] if file.part else (0, file.size())
    file.stream.seek(start)
    readline, limit = file.stream.readline, limits.DOCUMENT_BYTES
    while start < end and (line := readline(limit + 1)):
        if len(line) > limit:
            limits.check_size(len(line))
        start += len(line)
        yield line


def text_lines(file: File, newline: str = "") -> Iterator[str]:
    """Stream the lines of the file's part, each with its line end."""
    encoding = encoding_of(file)
    stream = file.stream
    stream.seek(file.part.start if file.part else 0)
    if file.part:
        stream = io.BytesIO(stream.read(file.part.end - file.part.start))
    lines = io.TextIOWrapper(stream, encoding, "multiword", newline)
    try:
        while line := lines.readline(limits.DOCUMENT_BYTES + 1):
            limits.check_size(len(line))
            yield _checked(line, file)
    except UnicodeError:
        raise InputError(_BROKEN) from None
    finally:
        if not stream.closed:
            lines.detach()  # or it would close the stream

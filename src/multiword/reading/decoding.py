"""Bytes to text. charset-normalizer names the encoding of a file that does not state one."""

import codecs
import io
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from math import inf

from multiword.errors import InputError
from multiword.reading import limits
from multiword.reading.file import File

BOUNDARY = "\ufffd"
"""Stands for text that is lost or left out. No term reaches across it."""

_LEGACY = ["gb18030", "cp950", "cp1252"]
"""The first wins a tie: English with curly quotation marks is the same in the two Chinese ones."""
_MOST_CHAOS = 0.06
"""The library's measure of nonsense. Double-byte text may have more: it cannot decode by chance.

The library's own limit is one for all, which either refuses real GBK or passes damaged UTF-8.
"""
_MARKS = {
    codecs.BOM_UTF8: "utf-8-sig",
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
# Files that go by these names are in practice written in the larger encoding.
_SUPERSETS = {"gb2312": "gb18030", "gbk": "gb18030", "big5": "cp950", "iso8859-1": "cp1252"}
_BLOCK = 1 << 18
_SAMPLE_LINES = 200
_SURROGATE = re.compile("[\ud800-\udfff]")
_CONTROL = re.compile("[\0-\x08\x0e-\x1f]")
_BINARY = (
    "It is a binary file, not text. Convert it to text, or leave it out. "
    "UTF-16 without a byte-order mark needs `encoding='utf-16-le'`."
)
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


def detect(sample: bytes, declared: str | None = None) -> str | None:
    """UTF-8 for UTF-8, else the declared encoding, else the library's choice if it has one."""
    if _is_utf8(sample):
        return "utf_8"
    if declared:
        return declared
    from charset_normalizer import from_bytes

    matches = from_bytes(sample, 1, len(sample), inf, _LEGACY, preemptive_behaviour=False)
    sound = [match for match in matches if match.chaos < _MOST_CHAOS + match.multi_byte_usage]
    best = (match.encoding for match in sound if not sound[0] < match)
    return min(best, key=_LEGACY.index, default=None)


def _is_utf8(sample: bytes) -> bool:
    return len(sample.decode(errors="ignore").encode()) == len(sample)


def sample_of(blocks: Iterable[bytes]) -> bytes:
    """The first lines that go beyond ASCII, however late. Only they show the encoding."""
    lines = (line for block in blocks if not block.isascii() for line in block.splitlines())
    return b"\n".join(islice((line for line in lines if not line.isascii()), _SAMPLE_LINES))


def encoding_of(file: File, declared: str | None = None) -> str:
    """What a byte-order mark says, or else the user, or else the library."""
    if file.part:
        return file.part.encoding
    if file.encoding is None:
        encoding = _marked(file.head(4))
        if encoding is None:
            sample = sample_of(_blocks(file))
            if file.options.encoding is None:
                encoding = detect(sample, declared)
            else:
                # One `encoding` covers a whole folder, and must not garble the UTF-8 files in it.
                is_utf8 = _is_utf8(sample) and len(sample) - len(sample.decode()) >= 16
                encoding = "utf_8" if is_utf8 else widened(file.options.encoding)
        start = preview(file)
        if "\0" in start and (encoding is None or 20 * len(_CONTROL.findall(start)) > len(start)):
            raise InputError(_BINARY)
        if encoding is None:
            raise InputError(_BROKEN)
        file.encoding = codecs.lookup(encoding).name
    return file.encoding


def _marked(head: bytes) -> str | None:
    return next((encoding for mark, encoding in _MARKS.items() if head.startswith(mark)), None)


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


def decode(data: bytes, file: File, encoding: str) -> str:
    """Decode all or part of `file`. Line ends are left as they are."""
    try:
        return _checked(data.decode(encoding, "multiword"), file)
    except UnicodeError:
        raise InputError(_BROKEN) from None


def whole_text(file: File, declared: str | None = None) -> str:
    return decode(file.whole(), file, encoding_of(file, declared))


def preview(file: File, size: int = 4096) -> str:
    """The start of a file, good enough to tell its format from its ASCII characters."""
    head = file.head(size)
    try:
        return head.decode(_marked(head) or file.options.encoding or "utf-8", "replace")
    except UnicodeError:
        return ""


def _blocks(file: File) -> Iterator[bytes]:
    """The file's part, in pieces that end where a line does."""
    start, end = file.part[:2] if file.part else (0, file.size())
    stream = file.stream
    stream.seek(start)
    while block := stream.read(min(_BLOCK, limits.DOCUMENT_BYTES, max(end - start, 0))):
        if not block.endswith(b"\n"):
            block += stream.readline(limits.DOCUMENT_BYTES)
            limits.check_size(len(block) - block.rfind(b"\n", 0, -1) - 1)
        start += len(block)
        yield block


def byte_lines(file: File) -> Iterator[bytes]:
    """The lines of the file's part, undecoded. Only LF ends one."""
    return chain.from_iterable(map(io.BytesIO, _blocks(file)))


def text_lines(file: File, newline: str = "", declared: str | None = None) -> Iterator[str]:
    """Stream the lines of the file's part, each with its line end."""
    encoding = encoding_of(file, declared)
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

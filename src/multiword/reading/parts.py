"""Cutting a big file of lines into parts that workers can read apart."""

from multiword.errors import InputError
from multiword.options.input import ReadOptions
from multiword.reading import jsonl, plain
from multiword.reading.decoding import encoding_of
from multiword.reading.file import File, Part
from multiword.reading.formats import reader_for
from multiword.reading.read import opened
from multiword.reading.sources import Source


def split(source: Source, options: ReadOptions, size: int) -> list[Source]:
    """Cut at line ends, counting lines so that a document's name is the same in any part."""
    try:
        with opened(source) as stream:
            parts = _parts(File(source.name, stream, options), size)
    except (InputError, OSError, UnicodeError):  # left whole, it is reported once when it is read
        parts = []
    return [source._replace(size=part.end - part.start, part=part) for part in parts] or [source]


def _parts(file: File, size: int) -> list[Part]:
    reader = reader_for(file)
    is_json = reader is jsonl.read and jsonl.has_a_record_a_line(file)
    if not (is_json or (reader is plain.read and file.options.lines)):
        return []
    encoding = encoding_of(file)
    if encoding.startswith(("utf-16", "utf-32")):  # the byte of LF occurs inside characters
        return []
    if is_json:
        jsonl.columns_of(file, encoding)
    parts = []
    start, line = file.stream.seek(0), 1
    while block := file.stream.read(size) + file.stream.readline(size):
        if not block.endswith(b"\n") and start + len(block) < file.size():
            return []
        parts.append(Part(start, start + len(block), line, encoding))
        start += len(block)
        line += block.count(b"\n")
        if not is_json:
            if b"\r" in block:
                line += block.count(b"\r") - block.count(b"\r\n")
            if file.options.encoding is None:
                block.decode(encoding)  # a broken byte stops the whole file, not one part
    return parts

"""Opening the zip archive that an Office document is."""

import lzma
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager

from multiword.reading import limits
from multiword.reading.file import File, parsing

FAULTS = (
    zipfile.BadZipFile,
    zlib.error,
    lzma.LZMAError,
    EOFError,
    RuntimeError,
    OSError,
    ValueError,
)


@contextmanager
def open_package(file: File, kind: str) -> Iterator[zipfile.ZipFile]:
    """Open a zip-based document, refusing one that would expand too far to hold."""
    # lxml's complaints about its parts are SyntaxErrors.
    with parsing(kind, SyntaxError, *FAULTS), zipfile.ZipFile(file.stream) as package:
        size = sum(one.file_size for one in package.infolist() if one.filename.endswith(".xml"))
        (file.allowance or limits.Allowance(file.size())).spend(size)
        limits.check_size(size)
        yield package

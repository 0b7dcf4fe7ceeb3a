"""Opening the zip archive that an Office document is."""

import lzma
import zipfile
import zlib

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


def open_package(file: File, kind: str) -> zipfile.ZipFile:
    """Open a zip-based document, refusing one that would expand too far to hold."""
    with parsing(kind, *FAULTS):
        package = zipfile.ZipFile(file.stream)
    size = sum(one.file_size for one in package.infolist() if one.filename.endswith(".xml"))
    (file.allowance or limits.Allowance(file.size())).spend(size)
    limits.check_size(size)
    return package

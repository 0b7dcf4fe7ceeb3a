"""Zip, gzip and tar. A member is unpacked and checked in full before any of it is read."""

import gzip
import tarfile
import zipfile
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from io import BytesIO
from tempfile import TemporaryFile
from typing import IO, Any

from multiword.errors import InputError
from multiword.reading import limits
from multiword.reading.decoding import detect, sample_of, without_surrogates
from multiword.reading.document import Document
from multiword.reading.file import File, is_hidden, parsing
from multiword.reading.formats import docx, pptx, workbook
from multiword.reading.package import FAULTS

_BLOCK = 1 << 23
_ENCRYPTED, _UTF8_NAME = 0x1, 0x800

_Member = tuple[str, Callable[[], Any]]


def read_gzip(file: File) -> Generator[File, None, None]:
    file.stream.seek(0)
    with _unpacked(file, file.name, partial(gzip.open, file.stream)) as inner:
        yield inner


def read_tar(file: File) -> Iterator[File]:
    file.stream.seek(0)
    with (
        parsing("a tar archive", tarfile.TarError, *FAULTS),
        tarfile.open(fileobj=file.stream, mode="r:") as tar,
    ):
        members = [(one.name, partial(tar.extractfile, one)) for one in tar if one.isfile()]
        yield from _members(file, members)


def read_zip(file: File) -> Iterator[Document | File]:
    with parsing("a zip archive", *FAULTS):
        archive = zipfile.ZipFile(file.stream)
    names = set(archive.namelist())
    if "word/document.xml" in names:
        return docx.read(file)
    if pptx.PRESENTATION in names:
        return pptx.read(file)
    if "xl/workbook.xml" in names:
        return workbook.read(file)
    members = [one for one in archive.infolist() if not one.filename.endswith("/")]
    if "document.mqxliff" in names:  # memoQ packs the original's formatting beside it
        members = [archive.getinfo("document.mqxliff")]
    if any(one.flag_bits & _ENCRYPTED for one in members):
        raise InputError("It is encrypted. Unpack it with its password first.")
    limits.Allowance(file.size()).spend(sum(one.file_size for one in members))
    named = zip(_names(members), members, strict=True)
    return _members(file, [(name, partial(archive.open, one)) for name, one in named])


def _names(members: list[zipfile.ZipInfo]) -> list[str]:
    """Windows writes names in its local encoding, which zipfile reads as code page 437."""
    try:
        raw = {
            one: one.filename.encode("cp437") for one in members if not one.flag_bits & _UTF8_NAME
        }
        encoding = detect(sample_of(raw.values())) or "cp437"
        return [raw[one].decode(encoding) if one in raw else one.filename for one in members]
    except UnicodeError:
        return [one.filename for one in members]


def _members(file: File, members: Sequence[_Member]) -> Iterator[File]:
    wanted = []
    for name, open_member in members:
        steps = [step for step in name.replace("\\", "/").split("/") if step.strip(".")]
        if not any(map(is_hidden, steps)):
            wanted.append((steps, open_member))
    if not wanted:
        raise InputError("It holds no files. Pack the documents again.")
    allowance = file.allowance or limits.Allowance(file.size())
    file = replace(file, alone=file.alone and len(wanted) == 1, allowance=allowance)
    for steps, open_member in sorted(wanted, key=lambda member: member[0]):
        name = without_surrogates("/".join([file.name, *steps]))
        try:
            with _unpacked(file, name, open_member) as inner:
                yield inner
        except InputError as error:
            file.skip(name, str(error), whole=True)


@contextmanager
def _unpacked(file: File, name: str, open_member: Callable[[], Any]) -> Iterator[File]:
    if file.depth >= limits.NESTING:
        raise InputError(f"Archives are nested more than {limits.NESTING} deep. Unpack it first.")
    allowance = file.allowance or limits.Allowance(file.size())
    allowance.spend(0)
    copy: IO[bytes] = BytesIO()
    try:
        with parsing("an archive", tarfile.TarError, *FAULTS), open_member() as member:
            while block := member.read(_BLOCK):
                allowance.spend(len(block))
                if len(block) == _BLOCK and not copy.tell():  # too big to keep in memory
                    copy = TemporaryFile()  # noqa: SIM115
                copy.write(block)
        yield replace(file, name=name, stream=copy, depth=file.depth + 1, allowance=allowance)
    finally:
        copy.close()

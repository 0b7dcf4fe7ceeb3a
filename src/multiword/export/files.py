"""Writing an output so that nothing is lost. Every file but an index's is written through here."""

import os
import shutil
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from multiword.errors import InputError
from multiword.export.receipts import is_superseded, leave_receipt
from multiword.options import StrPath
from multiword.reading.lists.decisions import read_marks
from multiword.reading.lists.review import TEXTS, Entry, Review


def check_output(
    path: StrPath,
    inputs: Iterable[StrPath],
    carried: Review | None,
    decisions: StrPath | None = None,
) -> None:
    """Refuse an output that cannot be written, or that would replace an input or a review.

    `carried` is what the output will hold of the file of `decisions`, or None if not known yet.
    """
    target = Path(path)
    if target.is_dir():
        raise InputError(f"{target} is a folder. Give a file name to write to.")
    if not target.parent.is_dir():
        raise InputError(f"Cannot write {target}: create the folder {target.parent} first.")
    if not target.is_file():
        return
    if any(Path(given).is_file() and target.samefile(given) for given in inputs):
        raise InputError(f"{target} is also an input. Write the output somewhere else.")
    if carried is None:
        return
    marks = read_marks(target)
    if marks and decisions and is_superseded(target, marks, decisions):
        return
    for term, entry in marks.items():
        if lost := _lost(entry, carried.get(term, Entry())):
            raise InputError(
                f"{target} holds {lost}s that would be lost, such as that on {term!r}. Write to "
                "another file, or delete this one if it is out of date. An XLSX file goes on from "
                f'them, given `decisions="{target}"`.'
            )


def _lost(old: Entry, new: Entry) -> str | None:
    """The first field of a reviewer's work that the new entry lacks."""
    if old.decision not in (None, new.decision):
        return "decision"
    texts = zip(TEXTS, old[1:], new[1:], strict=True)
    return next((field for field, was, now in texts if was and was not in (now or "")), None)


@contextmanager
def replacing(
    path: StrPath,
    inputs: Collection[StrPath] = (),
    carried: Review | None = None,
    decisions: StrPath | None = None,
) -> Iterator[BinaryIO]:
    """Yield a stream whose bytes replace the file only if the block succeeds."""
    check_output(path, inputs, None)
    target = Path(path).resolve()
    draft = target.with_name(f".{os.urandom(6).hex()}{target.suffix}")
    if Path(path).exists() and not Path(path).is_file():  # a pipe or device has no old content
        with Path(path).open("wb") as stream:
            yield stream
        return
    try:
        draft.touch()
        if target.exists():
            shutil.copymode(target, draft)
        with draft.open("wb") as stream:
            yield stream
        # Only now are a stream's inputs known, and a reviewer may have saved in the meantime.
        check_output(path, inputs, carried or {}, decisions)
        draft.replace(target)
        if carried and decisions:
            leave_receipt(target, decisions)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror or error}.") from error
    finally:
        with suppress(OSError):  # on a read-only disk, even for a file that is not there
            draft.unlink()


def save_bytes(data: bytes, path: StrPath, inputs: Collection[StrPath] = ()) -> None:
    with replacing(path, inputs) as stream:
        stream.write(data)


def plain_text_notes(path: StrPath, inputs: Iterable[StrPath]) -> list[str]:
    """Our other outputs are known by their look, and passed over when their folder is read."""
    folders = Path(path).resolve().parents
    if not any(Path(given).is_dir() and Path(given).resolve() in folders for given in inputs):
        return []
    return [
        f"{path} lies in an input folder, and plain text cannot be told from a document. "
        "Move it before you read that folder again."
    ]

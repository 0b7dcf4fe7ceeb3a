"""Writing an output so that nothing is lost."""

import os
import shutil
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from multiword.errors import InputError
from multiword.reading import read_marks

StrPath = str | os.PathLike[str]


def check_output(
    path: StrPath, inputs: Iterable[StrPath] = (), carried: Mapping[str, bool] | None = None
) -> None:
    """Refuse an output that cannot be written, or that would replace an input or a review.

    `carried` has the decisions that the output will hold. With None they are not known yet.
    """
    target = Path(path)
    if target.is_dir():
        raise InputError(f"{target} is a folder. Give a file name to write to.")
    if not target.parent.is_dir():
        raise InputError(f"Cannot write {target}: create the folder {target.parent} first.")
    if target.is_file() and any(Path(s).is_file() and target.samefile(s) for s in inputs):
        raise InputError(f"{target} is also an input. Write the output somewhere else.")
    if carried is not None and target.is_file():
        lost = [term for term, mark in read_marks(target).items() if carried.get(term) != mark]
        if lost:
            raise InputError(
                f"{target} holds decisions that would be lost, such as that on {lost[0]!r}. Write "
                f"to another file; as XLSX with --decisions {target}, that goes on from them."
            )


@contextmanager
def replacing(
    path: StrPath, inputs: Collection[StrPath] = (), carried: Mapping[str, bool] | None = None
) -> Iterator[Path]:
    """Yield a temporary path that replaces `path` only if the block succeeds."""
    check_output(path, inputs, carried or {})
    if Path(path).exists() and not Path(path).is_file():  # a pipe or device has no old content
        yield Path(path)
        return
    target = Path(path).resolve()
    draft = target.with_name(f".{os.urandom(6).hex()}{target.suffix}")
    try:
        draft.touch()
        if target.exists():
            shutil.copymode(target, draft)
        yield draft
        check_output(path, inputs, carried or {})  # a stream's inputs are known only now
        draft.replace(target)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror or error}.") from error
    finally:
        with suppress(OSError):  # on a read-only disk, even for a file that is not there
            draft.unlink()


def plain_text_notes(path: StrPath, inputs: Iterable[StrPath]) -> list[str]:
    """Our other outputs are known by their look, and passed over when their folder is read."""
    folders = Path(path).resolve().parents
    if not any(Path(given).resolve() in folders for given in inputs):
        return []
    return [
        f"{path} lies in an input folder, and plain text cannot be told from a document. "
        "Move it before you read that folder again."
    ]

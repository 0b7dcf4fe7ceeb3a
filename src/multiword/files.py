"""Writing an output so that nothing is lost."""

import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from multiword.errors import InputError

StrPath = str | os.PathLike[str]


def check_output(path: StrPath, inputs: Iterable[StrPath] = ()) -> None:
    """Refuse an output that cannot be written or that is one of the files being read."""
    target = Path(path)
    if target.is_dir():
        raise InputError(f"{target} is a folder. Give a file name to write to.")
    if not target.parent.is_dir():
        raise InputError(f"Cannot write {target}: create the folder {target.parent} first.")
    if target.is_file() and any(Path(s).is_file() and target.samefile(s) for s in inputs):
        raise InputError(f"{target} is also an input. Write the output somewhere else.")


@contextmanager
def replacing(path: StrPath, inputs: Iterable[StrPath] = ()) -> Iterator[Path]:
    """Yield a temporary path that replaces `path` only if the block succeeds."""
    check_output(path, inputs)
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
        draft.replace(target)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror or error}.") from error
    finally:
        draft.unlink(missing_ok=True)

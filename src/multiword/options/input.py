"""Options for reading documents, and for where the work on them is done."""

import codecs
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from multiword.errors import InputError
from multiword.options import Options, StrPath, TermList, option

Progress = Callable[[str, int, int | None], None]
"""Told a stage's name, the steps done, and the steps in all where that is known."""


@dataclass(frozen=True)
class ReadOptions(Options):
    """The defaults suit any file whose content leaves no doubt."""

    encoding: str | None = option(None, "The files' encoding, if not detected.", str)
    text_column: str | None = option(None, "The column that holds the text.", str)
    id_column: str | None = option(None, "The column that names documents.", str)
    lines: bool = option(False, "Make each line a document.")
    strict: bool = option(False, "Stop at a file that cannot be read.")
    where: str | Sequence[str] = option(
        (),
        "Take only documents with one of these values; also !=, <, <=, >, >=. Repeatable.",
        str,
        "FIELD=A,B",
        repeatable=True,
    )
    ignore: Sequence[StrPath] = field(default=(), kw_only=True)
    """Files in the input folders that are no documents, such as a list of terms."""

    def __post_init__(self) -> None:
        super().__post_init__()
        vars(self)["where"] = (self.where,) if isinstance(self.where, str) else tuple(self.where)
        try:
            if self.encoding is not None:
                codecs.lookup(self.encoding)
                "".encode(self.encoding)  # refuses codecs such as base64, which give no text
        except (LookupError, ValueError):
            raise InputError(
                f"Unknown encoding '{self.encoding}'. "
                "Use a name such as utf-8, utf-16, gb18030, big5 or windows-1252."
            ) from None


@dataclass(frozen=True)
class Segmenting(Options):
    dictionary: TermList | None = option(None, "Words to add to the Chinese segmenter.", Path)


@dataclass(frozen=True, kw_only=True)
class Resources(Options):
    """They hold for all later work on a corpus."""

    memory: int | str | None = option(
        None, "Budget, such as 2GB.  [default: half of the machine's]", str, "SIZE"
    )
    scheduler: Any = option(None, "A Dask cluster to run on.", str, "ADDRESS")
    scratch: StrPath | None = option(None, "Folder or URL for temporary files.", str, "FOLDER")
    progress: Progress | None = None
    workers: Any = None
    """Ready-made `Workers`, in place of the others."""


@dataclass(frozen=True)
class IndexOptions(Options):
    add: bool = option(False, "Append the documents that the index lacks.")
    replace: bool = option(False, "Drop its documents that are not in the input.")

    def __post_init__(self) -> None:
        if self.add and self.replace:
            raise InputError("Give `add` or `replace`, not both.")

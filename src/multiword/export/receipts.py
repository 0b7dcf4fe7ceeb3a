"""Telling a copy of a review from a reviewer's own work.

A glossary holds the decisions and text of the file that it was made from, and a CSV has no room to
say so. A hidden file beside it does, by fingerprints of the output and of that file's name.
"""

import os
from collections.abc import Iterable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from multiword.options import StrPath
from multiword.reading.lists.decisions import read_marks

VERSION = "1"


def leave_receipt(output: Path, decisions: StrPath) -> None:
    with suppress(OSError):  # without one, the output is only protected more
        _beside(output).write_text(" ".join(_receipt(output, decisions)))


def is_superseded(output: Path, terms: Iterable[str], decisions: StrPath) -> bool:
    """Whether it is unedited, and came from this review or holds only `terms` that this has too."""
    try:
        *left, source = _beside(output).read_text().split()
    except (OSError, ValueError):
        return False
    *now, given = _receipt(output, decisions)
    return left == now and (source == given or read_marks(decisions).keys() >= set(terms))


def _beside(output: Path) -> Path:
    output = output.resolve()
    return output.with_name(f".{output.name}.multiword")


def _receipt(output: Path, decisions: StrPath) -> list[str]:
    content = sha256()
    with output.open("rb") as stream:
        while block := stream.read(1 << 20):
            content.update(block)
    name = sha256(os.fsencode(Path(decisions).resolve()))
    return [VERSION, content.hexdigest(), name.hexdigest()]

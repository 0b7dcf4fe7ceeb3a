"""What the user asks of the readers, and what the readers report back."""

import codecs
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from multiword.errors import InputError


@dataclass(frozen=True)
class ReadOptions:
    """How to read. The defaults suit any file whose content leaves no doubt."""

    encoding: str | None = None
    """Overrides detection; bytes that do not fit it become U+FFFD and are counted."""
    text_column: str | None = None
    """A table's column or a JSON key. Several, separated by commas, are joined."""
    id_column: str | None = None
    lines: bool = False
    """Make each line a document."""
    strict: bool = False
    """Stop at a file that cannot be read, instead of skipping it."""

    def __post_init__(self) -> None:
        if self.encoding is None:
            return
        try:
            codecs.lookup(self.encoding)
            "".encode(self.encoding)  # refuses codecs such as base64, which give no text
        except (LookupError, ValueError):
            raise InputError(
                f"Unknown encoding '{self.encoding}'. "
                "Use a name such as utf-8, utf-16, gb18030, big5 or windows-1252."
            ) from None


class Skipped(NamedTuple):
    """A file, or a line of one, that was left out. `reason` gives the cause and the fix."""

    name: str
    reason: str


@dataclass
class ReadLog:
    """What happened while reading, for the summary."""

    skipped: list[Skipped] = field(default_factory=list)
    broken_bytes: int = 0
    files: list[Path] = field(default_factory=list)
    """The local files that were opened, so that no output replaces one."""
    own: list[str] = field(default_factory=list)
    """The names of the files that were passed over because multiword wrote them."""

    def merge(self, other: "ReadLog") -> None:
        """Add the log of the sources that come after this one's."""
        self.skipped += other.skipped
        self.broken_bytes += other.broken_bytes
        self.files += other.files
        self.own += other.own

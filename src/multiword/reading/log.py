"""What the readers report back."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from multiword.errors import InputError


class Refused(InputError):
    """A fault whose message already names its file, and which ends the run."""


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

    def skip(self, name: str, reason: str, *, fatal: bool = False) -> None:
        if fatal:
            raise Refused(f"Cannot read {name}: {reason}") from None
        self.skipped.append(Skipped(name, reason))

    def merge(self, other: "ReadLog") -> None:
        """Add the log of the sources that come after this one's."""
        self.skipped += other.skipped
        self.broken_bytes += other.broken_bytes
        self.files += other.files
        self.own += other.own

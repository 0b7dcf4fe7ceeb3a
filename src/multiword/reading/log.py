"""What the readers report back."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from posixpath import splitext
from typing import NamedTuple

from multiword.errors import InputError
from multiword.messages import counted, some


class Refused(InputError):
    """A fault whose message already names its file, and which ends the run."""


class Skipped(NamedTuple):
    """A file, or a piece of one, that was left out. `reason` gives the cause and the fix."""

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
    skipped_files: int = 0
    """How many of `skipped` are whole files, and not lines, cells or sheets."""
    assets: list[str] = field(default_factory=list)
    """The names of the images, style sheets and the like that were passed over."""
    columns: list[str] = field(default_factory=list)
    """The columns that were taken for the text where the user named none, each once."""

    def skip(self, name: str, reason: str, *, fatal: bool = False, whole: bool = False) -> None:
        if fatal:
            raise Refused(f"Cannot read {name}: {reason}") from None
        self.skipped.append(Skipped(name, reason))
        self.skipped_files += whole

    def chose(self, columns: Iterable[str]) -> None:
        self.columns = list(dict.fromkeys([*self.columns, *columns]))

    def merge(self, other: "ReadLog") -> None:
        """Add the log of the sources that come after this one's."""
        self.skipped += other.skipped
        self.broken_bytes += other.broken_bytes
        self.files += other.files
        self.own += other.own
        self.skipped_files += other.skipped_files
        self.assets += other.assets
        self.chose(other.columns)

    def losses(self) -> list[str]:
        """For the brackets of a summary line: "2 files skipped", "3 broken bytes"."""
        numbers = [
            (self.skipped_files, "file", " skipped"),
            (len(self.skipped) - self.skipped_files, "piece", " left out"),
            (self.broken_bytes, "broken byte", ""),
        ]
        return [counted(number, noun) + verb for number, noun, verb in numbers if number]

    def remarks(self) -> list[str]:
        """Lines of the summary, about what needs no attention."""
        lines = []
        if self.own:
            lines.append(f"Passed over what multiword wrote: {some(self.own)}.")
        if self.assets:
            suffixes = sorted({splitext(name)[1].lower() for name in self.assets})
            number = counted(len(self.assets), "file")
            lines.append(f"Passed over {number} without text: {some(suffixes, 8)}.")
        if self.columns:
            noun = "column" if len(self.columns) == 1 else "columns"
            lines.append(f"Read the {noun} {some([repr(name[:40]) for name in self.columns])}.")
        return lines

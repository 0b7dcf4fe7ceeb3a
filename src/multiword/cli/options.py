"""Options that several commands share."""

import signal
import sys
from dataclasses import dataclass
from pathlib import Path
from threading import current_thread, main_thread
from typing import TYPE_CHECKING, Annotated

from multiword.cli.parsing import Argument, Option
from multiword.cli.printing import counted, progress, tell
from multiword.errors import choose
from multiword.extraction.methods import METHODS
from multiword.extraction.settings import SMALL_CORPUS, Settings

if TYPE_CHECKING:
    from multiword.api.corpus import Corpus
    from multiword.corpus.inputs import Piece, Reading
    from multiword.corpus.workers import Workers
    from multiword.reading import ReadLog


@dataclass(frozen=True)
class Input:
    inputs: Annotated[list[str], Argument("Files, folders, an index, or - for stdin.", "INPUT")]
    dictionary: Annotated[Path | None, Option("Words to add to the segmenter.", "FILE")] = None
    encoding: Annotated[str | None, Option("The files' encoding, if not detected.", "NAME")] = None
    text_column: Annotated[str | None, Option("The column that holds the text.", "NAME")] = None
    id_column: Annotated[str | None, Option("The column that names documents.", "NAME")] = None
    lines: Annotated[bool, Option("Make each line a document.")] = False
    strict: Annotated[bool, Option("Stop at a file that cannot be read.")] = False
    memory: Annotated[
        str | None, Option("Budget, such as 2GB. [default: half of the machine's]", "SIZE")
    ] = None
    scheduler: Annotated[str | None, Option("A Dask cluster to run on.", "ADDRESS")] = None
    scratch: Annotated[str | None, Option("Folder or URL for temporary files.", "FOLDER")] = None

    def workers(self, bar: bool = True) -> "Workers":
        from multiword.api.corpus import workers_for

        _leave_tidily()
        return workers_for(self.memory, self.scheduler, self.scratch, progress() if bar else None)

    def find(self, bar: bool = True) -> "tuple[list[Piece], tuple[str, ...] | None, Reading]":
        """The files and indexes, the dictionary if one is given, and the means to read them."""
        from multiword.api.lists import dictionary_in, files_among, folders_among
        from multiword.corpus.inputs import Reading, find_pieces
        from multiword.reading import ReadLog, ReadOptions

        how = ReadOptions(self.encoding, self.text_column, self.id_column, self.lines, self.strict)
        pieces, log = find_pieces(self.inputs, how), ReadLog()
        log.files += files_among(self.dictionary) + folders_among(self.inputs)
        dictionary = dictionary_in(self.dictionary) if self.dictionary else None
        return pieces, dictionary, Reading(how, log, self.workers(bar), tell)

    def read(self) -> "Corpus":
        from multiword.api.corpus import Corpus
        from multiword.api.lists import tell_matches

        pieces, dictionary, reading = self.find()
        corpus = Corpus(reading.corpus(pieces, dictionary), reading.log)
        tell_skipped(corpus.log)
        tell_matches(corpus.sharded, self.dictionary, dictionary or ())
        return corpus


def _leave_tidily() -> None:
    """Make a request to stop unwind the program, so that temporary files are deleted."""
    if sys.platform != "win32" and current_thread() is main_thread():
        for stop in signal.SIGTERM, signal.SIGHUP:
            if signal.getsignal(stop) == signal.SIG_DFL:
                signal.signal(stop, lambda number, _: sys.exit(128 + number))


def tell_skipped(log: "ReadLog") -> None:
    """One line for each reason, so that a site's images do not bury the other faults."""
    by_reason = {"multiword wrote it, so it is no document.": log.own} if log.own else {}
    for name, reason in log.skipped:
        by_reason.setdefault(reason, []).append(name)
    for reason, names in by_reason.items():
        more = f" and {len(names) - 5:,} more" if len(names) > 5 else ""
        tell(f"Skipped {', '.join(names[:5])}{more}: {reason}")


def described(corpus: "Corpus") -> str:
    """The corpus's share of a summary line."""
    notes = [counted(corpus.words, "word")]
    if corpus.log.skipped:
        notes.append(f"{counted(len(corpus.log.skipped), 'file')} skipped")
    if corpus.log.broken_bytes:
        notes.append(counted(corpus.log.broken_bytes, "broken byte"))
    return f"{counted(len(corpus), 'document')} ({', '.join(notes)})"


@dataclass(frozen=True)
class Candidates:
    min_count: Annotated[
        int | None,
        Option(f"Least occurrences. [default: 1 up to {SMALL_CORPUS:,} words, then 2]", "N"),
    ] = None
    min_words: Annotated[int, Option("Shortest term; 1 adds single words.", "N")] = (
        Settings.min_words
    )
    max_words: Annotated[int, Option("Longest term.", "N")] = Settings.max_words
    stop_words: Annotated[Path | None, Option("Words that no term may hold.", "FILE")] = None
    exclude: Annotated[Path | None, Option("Terms to leave out.", "FILE")] = None


@dataclass(frozen=True)
class Ranking:
    method: Annotated[str, Option(f"One of: {', '.join(METHODS)}.", "NAME")] = Settings.method
    retain: Annotated[float, Option("Share of candidates kept by mi, ami, variance.", "SHARE")] = (
        Settings.retain
    )
    alpha: Annotated[float, Option("AMI's weight of length.", "X")] = Settings.alpha
    beta: Annotated[float, Option("AMI's weight of a word seen only in the term.", "X")] = (
        Settings.beta
    )
    ranker: Annotated[Path | None, Option("A ranker from 'multiword train'.", "FILE")] = None

    def __post_init__(self) -> None:
        choose("method", self.method, METHODS)

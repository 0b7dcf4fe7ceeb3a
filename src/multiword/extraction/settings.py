"""The options of an extraction, with their files read."""

from dataclasses import dataclass

from multiword.corpus.stored import ShardedCorpus
from multiword.extraction.contextual.head import Head
from multiword.extraction.ranker.stored import Ranker
from multiword.options.extraction import ExtractOptions


@dataclass(frozen=True, kw_only=True)
class Settings(ExtractOptions):
    stop_words: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    accepted: tuple[str, ...] = ()
    """Listed whatever their score, if they occur."""
    rejected: tuple[str, ...] = ()
    """Left out, like those of `exclude`."""
    ranker: Ranker | None = None
    head: Head | None = None
    """The `ranker` that was given, if it is for the contextual method."""
    reference: ShardedCorpus | None = None

"""What the user can ask of an extraction."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from multiword.errors import InputError, choose
from multiword.extraction.methods import METHODS

if TYPE_CHECKING:
    from multiword.corpus.building import ShardedCorpus
    from multiword.extraction.ranker import Ranker

MOST_WORDS = 12
SMALL_CORPUS = 1_000_000
"""Words. Up to here terms seen once are candidates; above, they would be mostly noise."""


@dataclass(frozen=True)
class Settings:
    method: str = "combined"
    min_count: int | None = None
    min_words: int = 2
    max_words: int = 6
    top: int | None = None
    all: bool = False
    retain: float = 0.5
    alpha: float = 3.0
    beta: float = 0.0
    scores: tuple[str, ...] = ()
    explain: bool = False
    stop_words: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    accepted: tuple[str, ...] = ()
    """Listed whatever their score, if they occur."""
    rejected: tuple[str, ...] = ()
    """Those of `exclude` that a reviewer turned down."""
    ranker: "Ranker | None" = None
    reference: "ShardedCorpus | None" = None

    def __post_init__(self) -> None:
        faults = {
            "--min-count must be at least 1": self.min_count is not None and self.min_count < 1,
            "--top must be at least 1": self.top is not None and self.top < 1,
            "Give --top or --all, not both": self.top is not None and self.all,
            "--min-words must be at least 1": self.min_words < 1,
            "--min-words must not be above --max-words": self.min_words > self.max_words,
            f"--max-words must be at most {MOST_WORDS}": self.max_words > MOST_WORDS,
            "--retain is a share: above 0 and at most 1, such as 0.5": not 0 < self.retain <= 1,
            "--alpha and --beta must be finite": not abs(self.alpha) + abs(self.beta) < 1e300,
            "--reference goes with --method keyness or --scores keyness": self.reference is not None
            and "keyness" not in (self.method, *self.scores),
            "--explain and --ranker go only with --method combined": self.method != "combined"
            and (self.explain or self.ranker is not None),
        }
        for name in (self.method, *self.scores):
            choose("method", name, METHODS)
        for message, found in faults.items():
            if found:
                raise InputError(f"{message}.")

    def min_count_for(self, words: int) -> int:
        return self.min_count or (1 if words <= SMALL_CORPUS else 2)

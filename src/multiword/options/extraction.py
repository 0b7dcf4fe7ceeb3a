"""Options for finding terms, and for teaching the ranker."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from multiword.errors import InputError, choose
from multiword.options import Options, StrPath, TermList, names_in, option

RANKERS = ("combined", "contextual")
"""The methods that are fitted: they explain their scores, and can be trained."""
METHOD_NAMES = (
    *RANKERS,
    *("mi", "ami", "variance", "repetition", "frequency", "c-value", "nc-value"),
    *("combo-basic", "log-likelihood", "t-score", "npmi", "dice", "accessor-variety"),
    *("branching-entropy", "tf-idf", "ridf", "keyness", "dp", "juilland-d"),
)
"""Those of `extraction.methods.METHODS`, which is too heavy for a help text to import."""
LANGUAGES = ("zh", "en")
KINDS = ("term", "name", "abbreviation")
MOST_WORDS = 12
SMALL_CORPUS = 1_000_000
"""Words. Up to here terms seen once are candidates; above, they would be mostly noise."""
_ENCODER = "The contextual method's model, if not from the hub."


@dataclass(frozen=True)
class CandidateOptions(Options):
    """Which phrases may be terms."""

    min_count: int | None = option(
        None, f"Least occurrences.  [default: 1 up to {SMALL_CORPUS:,} words, then 2]", int, least=1
    )
    min_words: int = option(2, "Shortest term; 1 adds single words.", least=1)
    max_words: int = option(6, "Longest term.", least=1)
    stop_words: TermList | None = option(None, "Words that no term may hold.", Path)
    exclude: TermList | None = option(None, "Terms to leave out.", Path)
    decisions: StrPath | None = option(None, "A review's accepted and rejected terms.", Path)

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.min_words > self.max_words:
            raise InputError("`min_words` must not be above `max_words`.")
        if self.max_words > MOST_WORDS:
            raise InputError(f"`max_words` must be at most {MOST_WORDS}.")

    def min_count_for(self, words: int) -> int:
        return self.min_count or (1 if words <= SMALL_CORPUS else 2)


@dataclass(frozen=True)
class SelectionOptions(CandidateOptions):
    """How the candidates are ranked, and where their list is cut."""

    method: str = option("combined", f"One of: {', '.join(METHOD_NAMES)}.", positional=True)
    top: int | None = option(None, "Take only the best N terms.", int, least=1)
    all: bool = option(False, "Take every candidate, ranked.")
    language: str | None = option(None, "Take only this language.", str, "|".join(LANGUAGES))
    kind: str | Iterable[str] | None = option(
        None, f"Take only these of: {', '.join(KINDS)}.", str, "A,B"
    )
    new_words: bool = option(False, "Take the Chinese words that the segmenter lacks.")
    accepted_only: bool = option(False, "Take just the terms that were accepted.")
    retain: float = option(0.5, "Share of candidates kept by mi, ami and variance.")
    alpha: float = option(3.0, "AMI's weight of length.")
    beta: float = option(0.0, "AMI's weight of a word seen only in the term.")
    ranker: Any = option(None, "A ranker from 'multiword train'.", Path)
    encoder: StrPath | None = option(None, _ENCODER, Path, "FOLDER")
    reference: Any = option(
        None, "A general corpus for keyness to compare with.", str, "INPUT", repeatable=True
    )

    @property
    def methods(self) -> tuple[str, ...]:
        """The one that ranks, and any whose scores are only shown."""
        return (self.method,)

    def min_count_for(self, words: int) -> int:
        """One occurrence seldom shows where an unknown word begins and ends."""
        return (self.min_count or 2) if self.new_words else super().min_count_for(words)

    def __post_init__(self) -> None:
        super().__post_init__()
        for name in self.methods:
            choose("method", name, dict.fromkeys(METHOD_NAMES))
        if self.language is not None:
            choose("language", self.language, dict.fromkeys(LANGUAGES))
        if self.kind is not None:
            vars(self)["kind"] = names_in(self.kind)
            for name in self.kind or [""]:
                choose("kind", name, dict.fromkeys(KINDS))
        if self.new_words and self.language == "en":
            raise InputError('`new_words` are Chinese: leave out `language="en"`.')
        # The default length would leave out nearly all of these.
        if (self.new_words or self.kind == ("abbreviation",)) and self.min_words == 2:
            vars(self)["min_words"] = 1
        if self.top is not None and self.all:
            raise InputError("Give `top` or `all`, not both.")
        if self.accepted_only and self.decisions is None:
            raise InputError("`accepted_only` needs the `decisions` of a review.")
        if not 0 < self.retain <= 1:
            raise InputError("`retain` is a share: above 0 and at most 1, such as 0.5.")
        if not abs(self.alpha) + abs(self.beta) < 1e300:
            raise InputError("`alpha` and `beta` must be finite.")
        if self.reference is not None and "keyness" not in self.methods:
            raise InputError('`reference` goes with `method="keyness"` or `scores="keyness"`.')
        if self.ranker is not None and self.method not in RANKERS:
            raise InputError('`ranker` goes only with `method="combined"` or contextual.')


@dataclass(frozen=True)
class ExtractOptions(SelectionOptions):
    """That, and the further columns of a term table."""

    scores: str | Iterable[str] = option("", "Further methods to add as columns.", str, "A,B")
    explain: bool = option(False, "Say what moved each term's score.")

    @property
    def methods(self) -> tuple[str, ...]:
        return (self.method, *self.scores)

    def __post_init__(self) -> None:
        vars(self)["scores"] = names_in(self.scores)
        super().__post_init__()
        if self.explain and self.method not in RANKERS:
            raise InputError('`explain` goes only with `method="combined"` or contextual.')


@dataclass(frozen=True)
class TrainOptions(Options):
    gold: TermList | None = option(None, "Terms of these texts.", Path, positional=True)
    rejected: TermList | None = option(None, "Phrases that are no terms.", Path)
    complete: bool = option(False, "Take every other candidate for a non-term.")
    method: str = option("combined", f"The one to adapt: {' or '.join(RANKERS)}.")
    encoder: StrPath | None = option(None, _ENCODER, Path, "FOLDER")

    def __post_init__(self) -> None:
        super().__post_init__()
        choose("method to train", self.method, dict.fromkeys(RANKERS))

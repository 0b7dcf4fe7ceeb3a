"""Options for pairing terms with their translations."""

from dataclasses import dataclass
from pathlib import Path

from multiword.errors import InputError
from multiword.options import TermList, option
from multiword.options.extraction import LANGUAGES, SelectionOptions

_FOR_ANY_LIST = ("terms", "language", "exclude", "decisions", "accepted_only")


@dataclass(frozen=True)
class PairOptions(SelectionOptions):
    """Which terms are paired: those of a list, or those that `extract` selects."""

    terms: TermList | None = option(None, "Pair these terms only.", Path)
    min_words: int = option(1, "Shortest term.", least=1)
    language: str | None = option(
        None, "The terms' language.  [default: the list's own, or en]", str, "|".join(LANGUAGES)
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        selecting = [name for name in self.changed() if name not in _FOR_ANY_LIST]
        if self.terms is not None and selecting:
            raise InputError(f"`{selecting[0]}` selects terms, so it does not go with `terms`.")

"""Options for pairing terms with their translations."""

from dataclasses import dataclass

from multiword.options import option
from multiword.options.extraction import LANGUAGES, SelectionOptions


@dataclass(frozen=True)
class PairOptions(SelectionOptions):
    """Which terms are paired, where no list is given."""

    min_words: int = option(1, "Shortest term.", least=1)
    language: str | None = option(
        None, "The terms' language.  [default: the list's own, or en]", str, "|".join(LANGUAGES)
    )

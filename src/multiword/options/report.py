"""Options for the review page."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from multiword.errors import InputError, choose
from multiword.options import Options, StrPath, TermList, names_in, option
from multiword.options.extraction import METHOD_NAMES

TOP = 2000
"""The terms that a page lists, unless `top` or `all` is given."""
COMPARED = ("combined", "c-value", "ami", "repetition", "frequency")


@dataclass(frozen=True)
class ReportOptions(Options):
    examples: int = option(10, "Concordance lines for each term.", least=1)
    title: str = option("", "The page's title.  [default: the input's name]", str, "TEXT")
    gold: TermList | None = option(None, "Terms to draw precision and recall by.", Path)
    compare: str | Iterable[str] = option(
        "", f"Methods to draw by those terms.  [default: {','.join(COMPARED)}]", str, "A,B"
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.compare and self.gold is None:
            raise InputError("`compare` needs a list to judge the methods by. Give it with `gold`.")
        vars(self)["compare"] = names_in(self.compare)
        for name in self.compare:
            choose("method", name, dict.fromkeys(METHOD_NAMES))


def check_page_name(path: StrPath) -> None:
    if Path(path).suffix.lower() not in (".html", ".htm"):
        raise InputError(
            f"A report is a web page, so {path} must end in .html. "
            "For a table or a glossary, use 'multiword extract'."
        )

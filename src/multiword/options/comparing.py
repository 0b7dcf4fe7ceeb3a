"""Options for comparing groups of documents."""

from dataclasses import dataclass

from multiword.options import option
from multiword.options.extraction import SelectionOptions

TYPICAL = 100


@dataclass(frozen=True)
class CompareOptions(SelectionOptions):
    top: int | None = option(None, f"Terms for each group.  [default: {TYPICAL}]", int, least=1)
    all: bool = option(False, "Take every term that is commoner in its group.")
    method: str = option("combined", "The method that selects terms, as for extract.")

"""The methods by name. This module stays light, because help texts read it."""

from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from typing import TYPE_CHECKING

from multiword.errors import choose

if TYPE_CHECKING:
    from multiword.arrays import Array
    from multiword.counting.survey import Statistic, Survey
    from multiword.extraction.candidates import Pattern
    from multiword.extraction.settings import Settings

METHODS = {
    "combined": "combined.COMBINED",
    "mi": "association.MI",
    "ami": "association.AMI",
    "variance": "association.VARIANCE",
    "repetition": "repetition.REPETITION",
    "frequency": "termhood.FREQUENCY",
    "c-value": "termhood.C_VALUE",
    "nc-value": "termhood.NC_VALUE",
    "combo-basic": "termhood.COMBO_BASIC",
    "log-likelihood": "collocation.LOG_LIKELIHOOD",
    "t-score": "collocation.T_SCORE",
    "npmi": "collocation.NPMI",
    "dice": "collocation.DICE",
    "accessor-variety": "neighbours.ACCESSOR_VARIETY",
    "branching-entropy": "neighbours.BRANCHING_ENTROPY",
    "tf-idf": "specificity.TF_IDF",
    "ridf": "specificity.RIDF",
    "keyness": "specificity.KEYNESS",
}
"""Where in this package each `Method` is defined."""


@dataclass(frozen=True)
class Method:
    pattern: "Pattern"
    """Which runs of words are candidates."""
    score: Callable[["Survey", "Settings"], "Array"]
    """A number for each candidate; higher is better."""
    select: Callable[["Survey", "Array", "Array", "Settings"], "Array"] | None = None
    """From the scores and who is eligible: who is listed. Without it, all the eligible are."""
    statistics: tuple["Statistic", ...] = ()
    column: Callable[["Survey", "Settings"], "Array"] | None = None
    """A further column under the method's name, where that is not its score."""
    shorter_first: bool = False
    """Whether length orders equal scores and counts, before their place does."""


def find_method(name: str) -> Method:
    module, attribute = choose("method", name, METHODS).split(".")
    method: Method = getattr(import_module(f"multiword.extraction.{module}"), attribute)
    return method

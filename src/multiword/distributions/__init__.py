"""How a term's occurrences are spread over documents.

This file lists the count models and imports nothing heavy, so that SciPy loads only for a fit.
"""

from collections.abc import Iterable

from multiword.errors import choose
from multiword.options import names_in

# The titles of `fitting.FAMILIES`.
MODELS = {
    "poisson": "Poisson",
    "zib": "Zero-inflated binomial",
    "g": "Katz's G",
    "k-mixture": "Katz's K-mixture",
    "two-poisson": "Two-Poisson mixture",
    "negative-binomial": "Negative binomial with document length as exposure",
    "g-length": "G with parameters that follow document length",
}
PAPER_MODELS = ("poisson", "zib", "g")
# g-length has no plain maximum-likelihood fit, so its AIC would not compare with the others'.
TABLE_MODELS = tuple(name for name in MODELS if name != "g-length")


def model_names(given: str | Iterable[str]) -> tuple[str, ...]:
    """Check a list of models, or a string of them with commas between."""
    for name in (names := names_in(given)):
        choose("model", name, MODELS)
    return tuple(dict.fromkeys(names))

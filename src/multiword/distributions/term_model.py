"""One term's fitted model, which behaves like a frozen SciPy distribution."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from multiword.distributions.fitting import Fit


@dataclass(frozen=True, eq=False, repr=False)
class TermModel:
    """The distribution of a term's count in a document.

    A method gives a number for one count and an array for several. `length` is the document's
    length in words; without it, the document is drawn from the fitted corpus.
    """

    term: str
    fit: Fit

    @property
    def name(self) -> str:
        return self.fit.model

    @property
    def parameters(self) -> dict[str, float | None]:
        """As in the fit table; None for one that the counts do not determine."""
        values = {name: float(column[0]) for name, column in self.fit.parameters.items()}
        return {name: None if np.isnan(value) else value for name, value in values.items()}

    def pmf(self, k: ArrayLike, length: int | None = None) -> Any:
        """P(count = k)."""
        return self.fit.pmf(k, length)[0]

    def logpmf(self, k: ArrayLike, length: int | None = None) -> Any:
        return self.fit.logpmf(k, length)[0]

    def cdf(self, k: ArrayLike, length: int | None = None) -> Any:
        """P(count ≤ k)."""
        return self.fit.cdf(k, length)[0]

    def sf(self, k: ArrayLike, length: int | None = None) -> Any:
        """P(count > k)."""
        return self.fit.sf(k, length)[0]

    def rvs(self, size: int = 1, length: ArrayLike | None = None, random_state: Any = None) -> Any:
        """Counts in `size` documents, or in one document for each of several lengths."""
        return self.fit.rvs(size, length, random_state)[0]

    def describe(self) -> str:
        """The parameters on one line."""
        pairs = self.parameters.items()
        return ", ".join(f"{name}={value:.4g}" for name, value in pairs if value is not None)

    def __repr__(self) -> str:
        return f"<{self.name} model of {self.term!r}: {self.describe()}>"

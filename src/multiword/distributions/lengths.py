"""A corpus's document lengths, and a few weighted lengths that stand for them all."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from multiword.arrays import Floats

# A binomial over a fractional number of words is a distribution only when that number is large.
SHORT = 16


@dataclass(frozen=True, eq=False)
class Lengths:
    """`documents[i]` documents are `words[i]` words long; `words` ascends."""

    words: Floats
    documents: Floats

    @cached_property
    def total_documents(self) -> int:
        return round(float(self.documents.sum()))

    @cached_property
    def total_words(self) -> float:
        return float((self.words * self.documents).sum())

    @cached_property
    def typical(self) -> float:
        """The geometric mean length of the documents that have words."""
        full = self._between(0, np.inf)
        return float(np.exp(np.average(np.log(full.words), weights=full.documents)))

    @cached_property
    def coarse(self) -> "Lengths":
        """Nodes for sums of the chance of no occurrence, which changes slowly with length."""
        return self._nodes(exact_to=0, per_doubling=1.4)

    @cached_property
    def fine(self) -> "Lengths":
        """Nodes for sums of the chance of any given count."""
        return self._nodes(exact_to=SHORT, per_doubling=4)

    def _between(self, low: float, high: float) -> "Lengths":
        inside = (self.words > low) & (self.words <= high)
        return Lengths(self.words[inside], self.documents[inside])

    def _nodes(self, exact_to: int, per_doubling: float) -> "Lengths":
        short, long = self._between(-1, exact_to), self._between(exact_to, np.inf)
        if not len(long.words):
            return self
        size = max(12, int(per_doubling * np.log2(long.words[-1] / long.words[0])))
        if len(long.words) <= 2 * size:
            return self
        nodes, weights = _gauss_rule(np.log(long.words), long.documents, size)
        return Lengths(np.r_[short.words, np.exp(nodes)], np.r_[short.documents, weights])


def _gauss_rule(points: Floats, weights: Floats, size: int) -> tuple[Floats, Floats]:
    """Golub and Welsch's rule: `size` nodes that sum polynomials of degree < 2 size exactly."""
    basis = np.zeros((size, len(points)))
    vector = np.sqrt(weights)
    for row in range(size):
        for _ in range(2):  # one pass of Gram-Schmidt loses orthogonality
            vector = vector - np.einsum("i,ij", np.einsum("ij,j", basis, vector), basis)
        basis[row] = vector / np.sqrt((vector**2).sum())
        vector = points * basis[row]
    nodes, vectors = np.linalg.eigh(np.einsum("ik,jk", basis * points, basis))
    return nodes, weights.sum() * vectors[0] ** 2

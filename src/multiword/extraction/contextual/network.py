"""The small network on top of an encoder."""

from dataclasses import dataclass

import numpy as np

from multiword.arrays import Array
from multiword.extraction.contextual.evidence import FIGURES
from multiword.extraction.contextual.models import WIDTH
from multiword.extraction.contextual.vectors import PARTS

HIDDEN = 32
TERM, KEY = 0, 1
"""The outputs: the log-odds of being a term, and of a term's being one that an author marks."""
SHAPES = {
    "centre": (PARTS * WIDTH,),
    "spread": (PARTS * WIDTH,),
    "vector_to_hidden": (PARTS * WIDTH, HIDDEN),
    "figures_to_hidden": (len(FIGURES), HIDDEN),
    "hidden_to_output": (HIDDEN, 2),
    "figures_to_output": (len(FIGURES), 2),
}
_BLOCK_ROWS = 2048


@dataclass(frozen=True, eq=False)
class Network:
    """One hidden layer of rectified units, which the figures also bypass."""

    centre: Array
    spread: Array
    """These two standardise the vectors."""
    vector_to_hidden: Array
    figures_to_hidden: Array
    hidden_to_output: Array
    figures_to_output: Array

    def forward(self, standardised: Array, figures: Array) -> tuple[Array, Array]:
        """The hidden layer and the outputs."""
        hidden = standardised @ self.vector_to_hidden + figures @ self.figures_to_hidden
        hidden = np.maximum(hidden, 0)
        return hidden, hidden @ self.hidden_to_output + figures @ self.figures_to_output

    def outputs(self, vectors: Array, figures: Array) -> Array:
        """In double precision, so that the order of a sum is lost when a score is rounded."""
        blocks = (slice(at, at + _BLOCK_ROWS) for at in range(0, len(vectors), _BLOCK_ROWS))
        centre = self.centre.astype(np.float64)
        found = (self.forward((vectors[b] - centre) / self.spread, figures[b]) for b in blocks)
        return np.concatenate([outputs for _, outputs in found])

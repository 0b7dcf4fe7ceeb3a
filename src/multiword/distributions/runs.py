"""Flat arrays that hold one run of values for each term."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]
Array = NDArray[Any]


@dataclass(frozen=True, eq=False)
class Runs:
    """The layout of a flat array: `sizes[t]` values for term t, term after term."""

    sizes: Ints

    @cached_property
    def starts(self) -> Ints:
        return np.cumsum(self.sizes) - self.sizes

    def spread(self, per_term: Array) -> Array:
        return np.repeat(per_term, self.sizes, axis=-1)

    def terms(self) -> Ints:
        return self.spread(np.arange(len(self.sizes)))

    def positions(self) -> Ints:
        """0, 1, 2... within each run."""
        return np.arange(self.sizes.sum()) - self.spread(self.starts)

    def sum(self, values: Array) -> Array:
        return self.reduce(np.add, values)

    def reduce(self, operation: np.ufunc, values: Array) -> Array:
        """One value a run; zero for an empty run."""
        if self.sizes.all():
            return np.asarray(operation.reduceat(values, self.starts))
        result = np.zeros(len(self.sizes), values.dtype)
        result[self.sizes > 0] = operation.reduceat(values, self.starts[self.sizes > 0])
        return result

    def take(self, terms: Ints) -> tuple["Runs", Ints]:
        """The layout of some terms' runs, and where their values lie in the flat array."""
        runs = Runs(self.sizes[terms])
        return runs, np.arange(runs.sizes.sum()) + runs.spread(self.starts[terms] - runs.starts)

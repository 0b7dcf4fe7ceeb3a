"""The layout of ragged arrays: flat arrays that hold a run of values for each term or document."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from multiword.arrays import Array, Ints, ranges


@dataclass(frozen=True, eq=False)
class Runs:
    """Run r is the entries from `starts[r]` up to `starts[r + 1]`. Subclasses add the arrays."""

    starts: Ints

    @staticmethod
    def of_sizes(sizes: Ints) -> "Runs":
        return Runs(np.append(0, np.cumsum(sizes)))

    def __len__(self) -> int:
        return len(self.starts) - 1

    @cached_property
    def sizes(self) -> Ints:
        return self.starts[1:] - self.starts[:-1]

    def spread(self, per_run: Array) -> Array:
        """A value for each run, repeated for each of its entries."""
        return per_run.repeat(self.sizes, axis=-1)

    def owners(self) -> Ints:
        """The number of each entry's run."""
        return self.spread(np.arange(len(self)))

    def places(self) -> Ints:
        """0, 1, 2... within each run."""
        return np.arange(self.starts[-1]) - self.spread(self.starts[:-1])

    def sum(self, values: Array) -> Array:
        return self.reduce(np.add, values)

    def reduce(self, operation: np.ufunc, values: Array) -> Array:
        """One value a run; zero for an empty run."""
        starts = self.starts[:-1]
        if self.sizes.all():
            return operation.reduceat(values, starts)
        result = np.zeros(len(self), values.dtype)
        result[self.sizes > 0] = operation.reduceat(values, starts[self.sizes > 0])
        return result

    def take(self, chosen: Ints) -> tuple["Runs", Ints]:
        """The layout of some runs, and where their entries lie in the flat arrays."""
        entries = ranges(self.starts[chosen], self.starts[chosen + 1])
        return Runs.of_sizes(self.sizes[chosen]), entries

"""Regularised logistic regression on features that each fall in one of a few bins."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from multiword.arrays import Array

_BLOCK_ROWS = 2048
"""Fixed, so that sums are taken in the same order whatever the memory budget."""
_SMALL_STEP, _LAST_STEP = 0.1, 1e-7


@dataclass(frozen=True, eq=False)
class Design:
    """A design matrix that is never held whole: it takes a byte for each feature of a row.

    Row `i` is `bases[f][bins[f][i]]` for each feature `f`, side by side.
    """

    bases: Sequence[Array]
    bins: Sequence[Array]

    @cached_property
    def _columns(self) -> list[slice]:
        ends = np.cumsum([0, *(basis.shape[1] for basis in self.bases)])
        return list(map(slice, ends, ends[1:]))

    def times(self, coefficients: Array) -> Array:
        """X b"""
        total = np.zeros(len(self.bins[0]))
        for basis, column, own in zip(self.bases, self.bins, self._columns, strict=True):
            total += (basis @ coefficients[own]).take(column)
        return total

    def column_sums(self, weight: Array) -> Array:
        """X' w"""
        features = zip(self.bases, self.bins, strict=True)
        return np.concatenate([np.bincount(column, weight, len(b)) @ b for b, column in features])

    def gram(self, weight: Array) -> Array:
        """X' diag(w) X, in single precision: it steers the search and does not move its end."""
        bases = [basis.T.astype(np.float32) for basis in self.bases]
        total = np.zeros((self._columns[-1].stop,) * 2)
        for first in range(0, len(weight), _BLOCK_ROWS):
            rows = slice(first, first + _BLOCK_ROWS)
            features = zip(bases, self.bins, strict=True)
            block = np.vstack([basis.take(column[rows], 1) for basis, column in features])
            block *= np.sqrt(weight[rows], dtype=np.float32)
            total += block @ block.T
        return total


def sigmoid(log_odds: Array) -> Array:
    return np.asarray(1 / (1 + np.exp(-np.maximum(log_odds, -80))))


def logistic_regression(
    design: Design, offset: Array, outcome: Array, weight: Array, centre: Array, penalty: Array
) -> tuple[Array, Array]:
    """Newton's method, halving a step that does not help. Returns the weights and the log-odds."""

    def loss(at: Array) -> tuple[float, Array]:
        log_odds = offset + design.times(at)
        misfit = (weight * (np.logaddexp(0, log_odds) - outcome * log_odds)).sum()
        return misfit + (at - centre) @ penalty @ (at - centre) / 2, log_odds

    fitted, moved = centre, np.inf
    least, log_odds = loss(fitted)
    for _ in range(100):
        probability = sigmoid(log_odds)
        slope = design.column_sums(weight * (probability - outcome)) + penalty @ (fitted - centre)
        if moved > _SMALL_STEP:  # the costly part, and a small step hardly changes it
            curvature = design.gram(weight * probability * (1 - probability)) + penalty
        step = np.linalg.solve(curvature, slope)
        while (tried := loss(fitted - step))[0] > least and np.abs(step).max() > _LAST_STEP:
            step /= 2
        fitted, (least, log_odds), moved = fitted - step, tried, np.abs(step).max()
        if moved <= _LAST_STEP:
            break
    return fitted, log_odds

"""Newton's method on many small problems at once, one for each term."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from multiword.arrays import Array, Flags, Floats, Ints

MAX_ITERATIONS = 400
MAX_STEP = 3.0


class Curve(NamedTuple):
    """A log-likelihood, up to a constant, with its derivatives. The last axis is the term."""

    value: Floats
    gradient: Floats
    hessian: Floats


Likelihood = Callable[[Floats], Curve]
# Given some terms, gather their data once and return their curve as a function of a point.
Objective = Callable[[Ints], Likelihood]


class Maximum(NamedTuple):
    point: Floats
    value: Floats
    converged: Flags


def tolerance(value: Floats) -> Floats:
    """The gain in log-likelihood that is too small to count, or lost in rounding."""
    return 1e-7 + 1e-14 * np.abs(value)


def maximise(objective: Objective, start: Floats) -> Maximum:
    """Climb from `start`, of shape (parameters, terms). No term's path depends on another's."""
    terms: Array = np.arange(start.shape[1])
    best = Maximum(start.copy(), np.zeros(len(terms)), np.zeros(len(terms), bool))
    evaluate = objective(terms)
    point: Array = start
    value: Array = np.full(len(terms), -np.inf)
    step: Array = np.zeros_like(start)
    gain: Array = np.zeros(len(terms))
    done: Array = np.zeros(len(terms), bool)
    for _ in range(MAX_ITERATIONS):
        trial = point + step
        curve = evaluate(trial)
        better = (curve.value > value) & ~done
        point, value = np.where(better, trial, point), np.where(better, curve.value, value)
        newton = _ascent(curve)
        gain = np.where(better, (newton * curve.gradient).sum(axis=0), gain / 3)
        step = np.where(better, _bounded(newton, curve), step / 3)
        done |= (gain < tolerance(value)) & np.isfinite(value)
        best.point[:, terms], best.value[terms], best.converged[terms] = point, value, done
        if done.all():
            break
        if done.mean() > 0.25:
            terms, point, value, step, gain, done = (
                array[..., ~done] for array in (terms, point, value, step, gain, done)
            )
            evaluate = objective(terms)
    return best


def _ascent(curve: Curve) -> Floats:
    """Newton's step by elimination. Taking each pivot's size keeps it uphill at a saddle."""
    matrix, step = -curve.hessian, curve.gradient.copy()
    for i in range(len(step)):
        matrix[i, i] = np.abs(matrix[i, i]) + 1e-12
        factor = matrix[i + 1 :, i] / matrix[i, i]
        matrix[i + 1 :, i + 1 :] -= factor[:, None] * matrix[i, i + 1 :]
        step[i + 1 :] -= factor * step[i]
    for i in reversed(range(len(step))):
        step[i] = (step[i] - (matrix[i, i + 1 :] * step[i + 1 :]).sum(axis=0)) / matrix[i, i]
    return step


def _bounded(step: Floats, curve: Curve) -> Floats:
    # When a parameter's best value is zero, Newton lowers its logarithm by just one a step.
    # The sign of that is a slope equal to the curvature; stride out when it shows.
    size = np.abs(step).max(axis=0)
    gain = (step * curve.gradient).sum(axis=0)
    sliding = (np.abs(size - 1) < 0.03) & (gain < 0.1)
    stride = np.where(sliding & (np.abs(step) > 0.9), MAX_STEP * step, step)
    stride = np.where((stride * curve.gradient).sum(axis=0) > 0, stride, step)
    return np.asarray(stride / np.maximum(size / MAX_STEP, 1))

"""Columns of Python strings, tested without a line of Python for each."""

from collections.abc import Callable, Sequence
from itertools import repeat
from typing import Any

import numpy as np

from multiword.arrays import Array


def objects(values: Sequence[Any]) -> Array:
    return np.fromiter(values, object, len(values))


def each(function: Callable[..., Any], words: Array, dtype: type = bool, *more: Any) -> Array:
    """`function(word, *more)` for each word."""
    return np.fromiter(map(function, words.tolist(), *map(repeat, more)), dtype, len(words))

"""How typical a term is of one text beside another, from its counts and the texts' words."""

from typing import Any

import numpy as np

from multiword.arrays import Array, Columns


def deviance(observed: Array, expected: Array) -> Array:
    """One cell's share of G²: 2 (O ln(O / E) - O + E), which is never negative."""
    ratio = np.divide(observed, expected, out=np.ones(len(observed)), where=observed * expected > 0)
    return np.asarray(np.maximum(2 * (observed * np.log(ratio) - observed + expected), 0))


def contrast(count: Array, words: Any, other_count: Array, other_words: Any) -> Columns:
    """The rate here, Hardie's log ratio, and Rayson and Garside's G².

    Both are negative where the term is rarer here. In the ratio, a count of 0 stands as 0.5.
    """
    rest = {"rest_count": other_count, "rest_per_million": 1e6 * other_count / other_words}
    count, other_count = count.astype(float), other_count.astype(float)
    pooled = (count + other_count) / (words + other_words)
    g2 = deviance(count, pooled * words) + deviance(other_count, pooled * other_words)
    ratio = (np.maximum(count, 0.5) / words) / (np.maximum(other_count, 0.5) / other_words)
    return {
        "per_million": 1e6 * count / words,
        "log_ratio": np.log2(ratio),
        "log_likelihood": np.where(count < pooled * words, -g2, g2),
        **rest,
    }

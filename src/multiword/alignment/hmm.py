"""The hidden Markov model of word alignment (Vogel, Ney and Tillmann, 1996), on many segments.

Each word of one side comes from a word of the other, or from none. Arrays are indexed by the word
that is explained, then the word that it may come from, then the segment.
"""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from multiword.arrays import Array


def posteriors(affinity: Array, unlinked: Array, jumps: Array) -> Array:
    """The probability of each link, by the forward-backward algorithm.

    `affinity` weighs each link, and `unlinked` each word's having none, which leaves the position
    as it was. `jumps[i, k]` weighs going to position i from k; its column 0 also opens a segment.
    Padding has an affinity of 0, and 1 as `unlinked`.
    """
    steps, positions, segments = affinity.shape
    links = np.empty(affinity.shape, np.float32)
    scales = np.empty((steps, segments), np.float32)
    forward = np.zeros((positions, segments), np.float32)
    forward[0] = 1
    for step in range(steps):
        arriving = np.matmul(jumps, forward, out=links[step])
        arriving *= affinity[step]
        forward *= unlinked[step]
        forward += arriving
        forward *= np.reciprocal(forward.sum(axis=0), out=scales[step])
    backward = np.ones_like(forward)
    for step in reversed(range(steps)):
        backward *= scales[step]
        links[step] *= backward
        leaving = jumps.T @ (backward * affinity[step])
        backward *= unlinked[step]
        backward += leaving
    return links


def jump_weights(positions: int, stay: float) -> Array:
    """Mostly to the next word, and otherwise the nearer the likelier.

    `stay` is the chance of coming from the same word as the last.
    """
    jump = np.arange(-positions, positions)
    distance = np.abs(jump).clip(1)
    weights = np.where(jump > 0, 0.36 * distance**-1.2, 0.07 * distance**-0.7)
    weights = np.where(jump == 0, stay, (1 - stay) * weights).astype(np.float32)
    return sliding_window_view(weights, positions)[1:, ::-1].copy()

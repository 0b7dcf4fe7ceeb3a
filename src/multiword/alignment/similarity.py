"""How much likelier two stretches of text are as a translation than as strangers."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, diags_array

from multiword.arrays import Array

LONGEST_BEAD = 3
"""Sentences on one side."""
BEADS = {(1, 1): 0.0, (1, 2): -2.0, (2, 1): -2.0, (2, 2): -4.0, (1, 3): -3.5, (3, 1): -3.5}
"""How many English sentences may go with how many Chinese ones, and the log-odds of that."""
_CHANCE_SPREAD = 0.9
"""The standard deviation of the log of the ratio of two unrelated sentences' lengths."""


class Stretch(NamedTuple):
    """Successive sentences of one side."""

    bags: csr_array
    lengths: Array


@dataclass(frozen=True, eq=False)
class Similarity:
    """IBM Model 1 in each direction, and the lengths (Gale and Church, 1993)."""

    support: tuple[csr_array, ...]
    """For each side: how much likelier each of its stems is made by each of the other's."""
    doubt: tuple[Array, ...]
    """The chance that a stem has none of its known translations."""
    ratio: float
    """The usual log of a Chinese length over the English one."""

    @classmethod
    def of(
        cls,
        links: csr_array,
        counts: Sequence[Array],
        trust: Sequence[Array | float],
        ratio: float = 0,
    ) -> "Similarity":
        """`trust` is the chance, on each side, that a stem is translated as `links` say."""
        support, doubt = [], []
        for side, own in enumerate((links, links.T.tocsr())):
            other = counts[1 - side]
            own = own @ diags_array((other > 0) * 1.0)
            total = own.sum(axis=1)
            known = trust[side] * (total > 0)
            rarity = other.sum() / other.clip(1)
            weights = diags_array(known / total.clip(1e-9)) @ own @ diags_array(rarity)
            support.append(csr_array(weights, dtype=np.float32))
            doubt.append((1 - known).astype(np.float32))
        return cls(tuple(support), tuple(doubt), ratio)

    def words(self, en: Stretch, zh: Stretch) -> Array:
        """For each bead, the log-likelihood ratio of the one that ends at each two sentences."""
        forth, back = self._explained(0, en, zh), self._explained(1, zh, en)
        return np.stack([(_sums(forth[j - 1], i) + _sums(back[i - 1], j).T) / 2 for i, j in BEADS])

    def lengths(self, en: Stretch, zh: Stretch) -> Array:
        """The same from their lengths."""
        return np.stack(
            [self.of_lengths(_sums(en.lengths, i)[:, None], _sums(zh.lengths, j)) for i, j in BEADS]
        )

    def of_lengths(self, english: Array, chinese: Array) -> Array:
        squares = (np.log(chinese) - np.log(english) - np.float32(self.ratio)) ** 2
        variance, chance = 0.04 + 1.6 / (english + chinese), _CHANCE_SPREAD**2
        gain = squares / chance - squares / variance - np.log(variance / chance)
        return np.asarray(np.maximum(gain / 2, -4))

    def _explained(self, side: int, own: Stretch, other: Stretch) -> list[Array]:
        """Each sentence's words, given the one, two or three that end at each of the others."""
        stems, column = np.unique(own.bags.indices, return_inverse=True)
        bags = csr_array((own.bags.data, column, own.bags.indptr), (len(own.lengths), len(stems)))
        support = (other.bags @ self.support[side][stems].T).toarray()
        sizes, doubt = other.bags.sum(axis=1)[:, None], self.doubt[side].take(stems)
        return [
            bags @ np.log(doubt + _sums(support, number) / _sums(sizes, number)).T
            for number in range(1, LONGEST_BEAD + 1)
        ]


def _sums(rows: Array, number: int) -> Array:
    """Each row added to those just before it, `number` in all."""
    sums = rows.copy()
    for back in range(1, number):
        sums[back:] += rows[:-back]
    return sums

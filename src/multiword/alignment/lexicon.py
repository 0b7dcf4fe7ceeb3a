"""How strongly each English word draws each Chinese word or character."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array, diags_array

from multiword.alignment.units import Units
from multiword.arrays import Array

_LEAST_AFFINITY, _NOVELTY = 0.02, 0.03


@dataclass(frozen=True, eq=False)
class Lexicon:
    """Rows are English, and columns Chinese."""

    affinity: csr_array
    """How many times more often than by chance a pair is linked."""
    novelty: tuple[Array, ...]
    """The product of two words' is added to their affinity: rare words may be an unseen pair."""

    @classmethod
    def of(cls, links: csr_array, counts: Sequence[Array]) -> "Lexicon":
        """From how often each pair is linked, and how often each word occurs on each side."""
        words = np.sqrt(counts[0].sum() * counts[1].sum())
        en, zh = ((np.sqrt(words) / (count + 1)).astype(np.float32) for count in counts)
        affinity = links.astype(np.float32)
        affinity.data *= np.repeat(en, np.diff(links.indptr)) * zh.take(links.indices)
        return cls(affinity, tuple(np.sqrt(_LEAST_AFFINITY + _NOVELTY * one) for one in (en, zh)))

    def affinities(self, en: Array, zh: Array) -> Array:
        """For words by position and segment, with -1 as padding: [English, Chinese, segment]."""
        (rows, row), (columns, column) = (np.unique(side, return_inverse=True) for side in (en, zh))
        table = self.affinity[rows][:, columns].toarray()
        table[rows < 0] = table[:, columns < 0] = 0
        found: Array = table.take(row[:, None] * len(columns) + column)
        en_novelty, zh_novelty = self.novelty[0].take(en), self.novelty[1].take(zh)
        found += (en_novelty * (en >= 0))[:, None] * (zh_novelty * (zh >= 0))
        return found


def same_words(counts: Sequence[Array]) -> csr_array:
    """A link for each number, name or mark that is written alike on both sides."""
    return diags_array(np.minimum(*counts).clip(0, 1), format="csr")


def everyday_links(units: Units) -> csr_array:
    """Everyday words' stems, each with the characters of its usual translations."""
    english, chinese, weight = _everyday_words()
    rows, columns = units.stems_of(english), units.stems_of(chinese)
    found = (rows >= 0) & (columns >= 0)
    return csr_array((weight[found], (rows[found], columns[found])), (len(units.keys),) * 2)


@cache
def _everyday_words() -> tuple[list[str], list[str], Array]:
    lines = Path(__file__).with_name("everyday.txt").read_text("utf-8").splitlines()
    entries = [entry.split() for line in lines if line[0] != "#" for entry in line.split("|")]
    links = [(word, one, 1 / len(usual)) for word, usual in entries for one in usual]
    english, chinese, weight = zip(*links, strict=True)
    return list(english), list(chinese), np.array(weight, np.float32)

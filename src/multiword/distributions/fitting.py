"""Fitting one model to a whole term list, and asking the fit for probabilities."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from multiword.arrays import Array, Flags, Floats, Ints
from multiword.counting.document_counts import DocumentCounts
from multiword.counting.runs import Runs
from multiword.distributions.lengths import Lengths
from multiword.distributions.models import (
    Model,
    Parameters,
    g,
    g_length,
    k_mixture,
    log,
    negative_binomial,
    poisson,
    two_poisson,
    zib,
)
from multiword.distributions.sample import Counts, Sample, lengths_of, map_samples, require_corpus
from multiword.distributions.shrinkage import learn_prior, shrunk_estimate
from multiword.errors import InputError, choose

FAMILIES = {
    "poisson": poisson.MODEL,
    "zib": zib.MODEL,
    "g": g.MODEL,
    "k-mixture": k_mixture.MODEL,
    "two-poisson": two_poisson.MODEL,
    "negative-binomial": negative_binomial.MODEL,
    "g-length": g_length.MODEL,
}
# Small enough for the processor's cache.
CHUNK_VALUES = 60_000


@dataclass(frozen=True, eq=False)
class Fit:
    """One model's parameters for every term of a list. Every result has a row a term.

    Without `length`, a probability is that of a document drawn from the fitted corpus.
    """

    model: str
    parameters: Mapping[str, Floats]
    converged: Flags
    lengths: Lengths

    def __len__(self) -> int:
        return len(self.converged)

    def pmf(self, k: ArrayLike, length: int | None = None) -> Floats:
        """P(count = k)."""
        k = np.asarray(k)
        return np.where((k < 0) | (k % 1 != 0), 0, self._grid(self._pmf, k, length))

    def logpmf(self, k: ArrayLike, length: int | None = None) -> Floats:
        k = np.asarray(k)
        if length is None and self.family.uses_length:
            return log(self.pmf(k))
        values = self._grid(self.family.logpmf, k, length or 0)
        return np.where((k < 0) | (k % 1 != 0), -np.inf, values)

    def sf(self, k: ArrayLike, length: int | None = None) -> Floats:
        """P(count > k)."""
        k = np.asarray(k)
        return np.where(k < 0, 1, self._grid(self.family.sf, k, length))

    def cdf(self, k: ArrayLike, length: int | None = None) -> Floats:
        """P(count ≤ k)."""
        return 1 - self.sf(k, length)

    def rvs(self, size: int = 1, length: ArrayLike | None = None, random_state: Any = None) -> Ints:
        """Counts in `size` documents, or in one document for each of several lengths."""
        generator = np.random.default_rng(random_state)
        if length is None:
            shares = self.lengths.documents / self.lengths.total_documents
            length = generator.choice(self.lengths.words, size, p=shares)
        n = np.full(size, length) if np.ndim(length) == 0 else np.asarray(length)
        columns = (values[:, None] for values in self.parameters.values())
        return self.family.rvs(generator, *np.broadcast_arrays(n, *columns))

    def log_likelihood(self, counts: Counts) -> Floats:
        """The log-probability, in nats, of the same terms' counts in these or other documents."""
        self._require_same_terms(counts)
        blocks = map_samples(lambda sample, place: self[place].log_likelihood_of(sample), counts)
        return np.concatenate(blocks)

    def surprisal(self, counts: DocumentCounts) -> Floats:
        """-log2 P(count ≥ k) for each entry of `counts`.

        Use a shrunk fit: a plain one can call a count in a new document impossible.
        """
        self._require_same_terms(counts)
        bits = np.empty(len(counts.counts))
        for start in range(0, len(bits), CHUNK_VALUES):
            entry = np.arange(start, min(start + CHUNK_VALUES, len(bits)))
            k = counts.counts[entry].astype(np.int64)
            n = counts.lengths[counts.documents[entry]].astype(float)
            parameters = self._of(np.searchsorted(counts.starts, entry, side="right") - 1)
            tail = log(self.family.sf(k - 1, n, *parameters))
            # Where the tail underflows, its first term is nearly all of it.
            chance = np.maximum(self.family.logpmf(k, n, *parameters), tail)
            bits[entry] = np.abs(chance) / np.log(2)
        return bits

    def __getitem__(self, terms: slice | Ints) -> "Fit":
        parameters = {name: values[terms] for name, values in self.parameters.items()}
        return Fit(self.model, parameters, self.converged[terms], self.lengths)

    def cell_probabilities(self, sample: Sample) -> Floats:
        """P(count = k) for each of the sample's cells."""
        terms, k = sample.cells.owners(), sample.cells.count
        chance = np.empty(len(k))
        for part in (k == 0, k > 0):  # zeros alone take the models' short way
            chance[part] = self._average(self._pmf, terms[part], k[part], self.lengths.fine)
        return chance

    def log_likelihood_of(self, sample: Sample) -> Floats:
        def total(runs: Runs, k: Array, n: Array, documents: Floats) -> Floats:
            parameters = (runs.spread(values) for values in self.parameters.values())
            chance = self.family.logpmf(k, n, *parameters)
            return np.asarray(runs.sum(documents * np.where(documents != 0, chance, 0)))

        if not self.family.uses_length:
            cells = sample.cells
            return total(cells, cells.count, np.zeros(1), cells.documents)
        rows = sample.exposure
        absent = total(rows, np.zeros(1, int), rows.words, rows.documents - rows.holding)
        return absent + total(sample, sample.k, sample.words, sample.weight)

    @property
    def family(self) -> Model:
        return FAMILIES[self.model]

    def _of(self, terms: Ints) -> Parameters:
        return tuple(values[terms] for values in self.parameters.values())

    def _pmf(self, k: Array, n: Array, *parameters: Array) -> Array:
        return np.asarray(np.exp(self.family.logpmf(k, n, *parameters)))

    def _grid(self, function: Callable[..., Array], k: Array, length: int | None) -> Floats:
        one = None if length is None else Lengths(np.array([length], float), np.ones(1))
        whole = np.tile(np.maximum(k, 0).astype(np.int64).ravel(), len(self))
        terms = np.repeat(np.arange(len(self)), k.size)
        values = self._average(function, terms, whole, one or self.lengths.fine)
        return values.reshape(len(self), *k.shape)

    def _average(
        self, function: Callable[..., Array], terms: Ints, k: Ints, lengths: Lengths
    ) -> Floats:
        """The mean of a function over the documents, for pairs of a term and a count."""
        if not self.family.uses_length:
            return function(k, np.zeros(1), *self._of(terms))
        shares, result = lengths.documents / lengths.total_documents, np.empty(len(k))
        step = max(1, CHUNK_VALUES // len(shares))
        for start in range(0, len(k), step):
            part = slice(start, start + step)
            values = function(k[part, None], lengths.words, *self._of(terms[part, None]))
            result[part] = np.einsum("ij,j", values, shares)
        return result

    def _require_same_terms(self, counts: Counts) -> None:
        if len(counts) != len(self):
            raise InputError(
                f"The fit has {len(self)} terms and the counts have {len(counts)}. "
                "Count the same term list that was fitted."
            )


def fit_model(
    counts: Counts, model: str, *, shrink: bool = False, reference: DocumentCounts | None = None
) -> Fit:
    """Fit a model to every term by maximum likelihood or, with `shrink`, for prediction.

    Shrunk estimates lean toward the other terms of the list, or toward those of `reference`
    (other terms of the same corpus), which is better when the list is short.
    """
    lengths = lengths_of(counts)
    require_corpus(lengths)
    fit = fitter(model, counts if reference is None else reference, shrink=shrink)
    blocks = map_samples(lambda sample, _: fit(sample), counts)
    parameters = {
        name: np.concatenate([block.parameters[name] for block in blocks])
        for name in blocks[0].parameters
    }
    return Fit(model, parameters, np.concatenate([block.converged for block in blocks]), lengths)


def fitter(model: str, counts: Counts, *, shrink: bool = False) -> Callable[[Sample], Fit]:
    """The function that fits a block of terms. A shrunk fit learns its prior from `counts`."""
    family = choose("model", model, FAMILIES)
    estimate = family.estimate
    if shrink or estimate is None:
        estimate = partial(shrunk_estimate, family, learn_prior(family, counts))

    def fit(sample: Sample) -> Fit:
        values, converged = estimate(sample)
        parameters = dict(zip(family.parameters, values, strict=True))
        return Fit(model, parameters, converged, sample.lengths)

    return fit

"""Fitting a head: the same code makes the shipped one and adapts it to a user's labels."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from multiword.arrays import Array, Columns
from multiword.extraction.contextual.evidence import FIGURES, Evidence
from multiword.extraction.contextual.head import STORED, Head
from multiword.extraction.contextual.models import PRETRAINED
from multiword.extraction.contextual.network import KEY, SHAPES, TERM, Network
from multiword.extraction.ranker.regression import sigmoid

_EPOCHS, _BATCH, _LEAST_STEPS = 8, 256, 100
_DROPOUT, _DECAY = 0.7, 10.0
"""Both are strong, since the training texts are few and tidier than real ones."""
_RATES = {
    "vector_to_hidden": 0.001,
    "figures_to_hidden": 0.003,
    "hidden_to_output": 0.003,
    "figures_to_output": 0.01,
    "corpus_bias": 0.01,
}
_ADAPTED = ("vector_to_hidden", "corpus_bias")
"""A user's labels are seldom a fair sample, so the figures' weights stay as they were shipped."""
_ADAPTING, _MANY_LABELS = 0.5, 300
"""When adapting, the rates are multiplied by the first, and less with fewer labels of a class."""
_DEFAULT_WEIGHTS = 0.25, 0.7
"""Of the default method's two log-odds. It knows the same texts, so a fit would overrate them."""
_BIAS, _DEFAULT = FIGURES.index("bias"), [FIGURES.index("term"), FIGURES.index("key")]


@dataclass(frozen=True, eq=False)
class Examples:
    """Labelled candidates of one corpus and language."""

    evidence: Evidence
    is_listed: Array
    partial: bool
    """Whether the list has only some terms: it then tells of terms that are also key terms."""


def fit_head(corpora: Sequence[Examples], prior: Head | None = None) -> Head:
    """A language whose labels hold no term, or nothing else, keeps the prior's network."""
    networks = dict(prior.networks) if prior else {}
    for language in PRETRAINED:
        own = [examples for examples in corpora if examples.evidence.language == language]
        if useful := [e for e in own if e.is_listed.any() and not e.is_listed.all()]:
            networks[language] = _fit(useful, networks.get(language))
    return Head(networks)


def _fit(corpora: Sequence[Examples], prior: Network | None) -> Network:
    """Adam on the log loss, with dropout, and with weights that decay towards the prior's."""
    random = np.random.default_rng(0)
    vectors = np.concatenate([examples.evidence.vectors for examples in corpora])
    figures = np.concatenate([examples.evidence.figures for examples in corpora])
    is_listed = np.concatenate([examples.is_listed for examples in corpora])
    corpus = np.repeat(np.arange(len(corpora)), [len(e.is_listed) for e in corpora])
    partial = np.array([examples.partial for examples in corpora])
    start = prior or _untrained(vectors, random)
    network = Network(**{name: weights.copy() for name, weights in vars(start).items()})
    # Lists differ in how much they take in, so each has a bias of its own.
    bias = np.array([_matching_bias(start, e) if e.partial or not prior else 0.0 for e in corpora])
    weights = vars(network) | {"corpus_bias": bias}
    drawn_to = prior.vector_to_hidden if prior else 0
    steps = max(_EPOCHS * len(vectors) // _BATCH, _LEAST_STEPS)
    labels = min(is_listed.sum(), (~is_listed).sum())
    adam, care = _Adam(), _ADAPTING * min(labels / _MANY_LABELS, 1) if prior else 1
    for step, rows in enumerate(_batches(len(vectors), steps, random)):
        kept = random.integers(256, size=vectors[rows].shape, dtype=np.uint8) >= 256 * _DROPOUT
        inputs = (vectors[rows] - network.centre) * kept / (network.spread * (1 - _DROPOUT))
        own = corpus[rows]
        slopes = _slopes(network, inputs, figures[rows], is_listed[rows], partial[own], bias[own])
        slopes["corpus_bias"] = np.bincount(own, slopes["corpus_bias"], len(corpora))
        slopes["figures_to_hidden"][_DEFAULT] = slopes["figures_to_output"][_DEFAULT] = 0
        pace = min((step + 1) / 20, 1) * (1 - step / steps) * care
        for name, direction in adam.directions(
            {n: slopes[n] for n in (_ADAPTED if prior else slopes)}
        ):
            if name == "vector_to_hidden":
                direction += _DECAY * (weights[name] - drawn_to)
            weights[name] -= pace * _RATES[name] * direction

    biases = network.figures_to_output[_BIAS]
    if not partial.all():
        biases[TERM] += bias[~partial].mean()
    if partial.any() and not prior:
        biases[KEY] += bias[partial].mean()
    if partial.all() and prior:  # a partial list does not say how common terms are
        before, after = (n.outputs(vectors, figures) for n in (prior, network))
        biases += [_shift(after[:, at], sigmoid(before[:, at]).sum()) for at in (TERM, KEY)]
    return Network(**{n: w.astype(STORED).astype(np.float32) for n, w in vars(network).items()})


def _slopes(
    network: Network,
    inputs: Array,
    figures: Array,
    is_listed: Array,
    partial: Array,
    bias: Array,
) -> Columns:
    """The gradient of the log loss. That of `corpus_bias` is by row."""
    hidden, outputs = network.forward(inputs, figures)
    term = sigmoid(outputs[:, TERM] + np.where(partial, 0, bias))
    key = np.where(partial, sigmoid(outputs[:, KEY] + bias), 1)
    listed = term * key
    error = np.where(is_listed, -1, listed / np.maximum(1 - listed, 1e-12))
    at_output = np.column_stack([error * (1 - term), error * (1 - key)]).astype(np.float32)
    at_hidden = at_output @ network.hidden_to_output.T * (hidden > 0)
    return {
        "vector_to_hidden": inputs.T @ at_hidden,
        "figures_to_hidden": figures.T @ at_hidden,
        "hidden_to_output": hidden.T @ at_output,
        "figures_to_output": figures.T @ at_output,
        "corpus_bias": np.where(partial, at_output[:, KEY], at_output[:, TERM]),
    }


class _Adam:
    """Kingma and Ba 2015."""

    def __init__(self) -> None:
        self._steps = 0
        self._moments: dict[str, tuple[Array, Array]] = {}

    def directions(self, slopes: Columns) -> Iterator[tuple[str, Array]]:
        self._steps += 1
        unbiased = (1 - 0.99**self._steps) ** 0.5 / (1 - 0.9**self._steps)
        for name, slope in slopes.items():
            mean, square = self._moments.get(name, (0, 0))
            mean, square = 0.9 * mean + 0.1 * slope, 0.99 * square + 0.01 * slope**2
            self._moments[name] = mean, square
            yield name, unbiased * mean / (np.sqrt(square) + 1e-6)


def _batches(rows: int, steps: int, random: np.random.Generator) -> Array:
    epochs = [random.permutation(rows) for _ in range(steps * _BATCH // rows + 1)]
    return np.concatenate(epochs)[: steps * _BATCH].reshape(steps, _BATCH)


def _untrained(vectors: Array, random: np.random.Generator) -> Network:
    weights = {name: np.zeros(shape, np.float32) for name, shape in SHAPES.items()}
    sample = vectors[:: len(vectors) // 5000 + 1].astype(np.float32)
    weights["centre"], weights["spread"] = sample.mean(axis=0), sample.std(axis=0) + 1e-3
    for name in ("vector_to_hidden", "hidden_to_output"):
        weights[name] += random.normal(0, 0.4 / len(weights[name]) ** 0.5, SHAPES[name])
    weights["figures_to_output"][_DEFAULT, [TERM, KEY]] = _DEFAULT_WEIGHTS
    return Network(**weights)


def _matching_bias(network: Network, examples: Examples) -> float:
    """The bias with which the network expects as many listed candidates as there are."""
    outputs = network.outputs(examples.evidence.vectors, examples.evidence.figures)
    if examples.partial:
        return _shift(outputs[:, KEY], examples.is_listed.sum(), sigmoid(outputs[:, TERM]))
    return _shift(outputs[:, TERM], examples.is_listed.sum())


def _shift(log_odds: Array, total: float, weight: Array | float = 1) -> float:
    """What to add to the log-odds for their weighted probabilities to have this total."""
    shifts = np.linspace(-10, 10, 401)
    return float(min(shifts, key=lambda s: abs((weight * sigmoid(log_odds + s)).sum() - total)))

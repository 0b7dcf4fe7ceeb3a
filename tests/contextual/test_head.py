"""Fitting a head, and its file."""

import json

import numpy as np
import pytest

from multiword import InputError
from multiword.extraction.contextual.evidence import FIGURES
from multiword.extraction.contextual.fitting import _slopes
from multiword.extraction.contextual.head import SHIPPED, Head, shipped_head
from multiword.extraction.contextual.network import Network


def test_the_gradient_is_that_of_the_log_loss():
    random, rows = np.random.default_rng(0), 12
    shapes = (), (), (5, 3), (len(FIGURES), 3), (3, 2), (len(FIGURES), 2)
    network = Network(*(random.normal(0, 0.5, shape) for shape in shapes))
    inputs, figures = random.normal(size=(rows, 5)), random.normal(size=(rows, len(FIGURES)))
    listed, partial = np.arange(rows) % 2 == 0, np.arange(rows) % 3 == 0
    bias = random.normal(size=rows)

    def loss():
        term, key = network.forward(inputs, figures)[1].T
        chance = np.where(
            partial,
            1 / (1 + np.exp(-term)) / (1 + np.exp(-key - bias)),
            1 / (1 + np.exp(-term - bias)),
        )
        return -np.log(np.where(listed, chance, 1 - chance)).sum()

    for name, slope in _slopes(network, inputs, figures, listed, partial, bias).items():
        weights = vars(network).get(name, bias)
        for at in np.ndindex(weights.shape):
            before = loss()
            weights[at] += 1e-7
            assert slope[at] == pytest.approx((loss() - before) / 1e-7, abs=1e-3), name


def test_the_shipped_head_is_saved_as_it_was_read():
    assert json.loads(shipped_head().to_json()) == json.loads(SHIPPED.read_bytes())


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda stored: stored.update(version=2), "newer multiword"),
        (lambda stored: stored.update(format="multiword-ranker"), "not a ranker for"),
        (lambda stored: stored["networks"].pop("zh"), "damaged"),
        (lambda stored: stored["networks"]["en"].update(encoder="0"), "another encoder"),
        (lambda stored: stored["networks"]["en"].update(centre="AAAA"), "damaged"),
        (lambda stored: stored["networks"]["en"].update(centre="////" * 2560), "damaged"),
        (lambda stored: stored["networks"]["en"].update(spread="AAAA" * 2560), "damaged"),
    ],
)
def test_a_file_that_cannot_be_used_is_refused(tmp_path, change, message):
    stored = json.loads(SHIPPED.read_bytes())
    change(stored)
    (tmp_path / "mine.json").write_text(json.dumps(stored))
    with pytest.raises(InputError, match=f"mine.json.*{message}"):
        Head.open(tmp_path / "mine.json")

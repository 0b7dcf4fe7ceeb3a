"""The default method's quality targets, on the labelled sets that lie beside the checkout."""

import runpy
from pathlib import Path
from statistics import mean

import pytest

QUALITY = runpy.run_path(str(Path(__file__).parents[2] / "benchmarks" / "quality.py"))
SETS = QUALITY["SETS"]


@pytest.fixture(scope="module")
def bench(shared):
    return QUALITY["Bench"](shared)


def test_ranking(bench):
    found = [bench.ranked(name) for name in SETS]
    assert mean(figures["average_precision"] for figures in found[:4]) >= 0.44
    assert found[4]["average_precision"] >= 0.53
    assert mean(figures["p_at_100"] for figures in found) >= 0.80


@pytest.mark.parametrize("name", ["acter-corp", "scicn"])
def test_a_partial_gold_list_lifts_the_terms_that_it_lacks(bench, name):
    partial = runpy.run_path(str(Path(__file__).parents[2] / "benchmarks" / "partial_gold.py"))
    before, after, length = partial["trial"](bench, name, 300)
    assert after >= before + 0.015
    assert length == pytest.approx(1, abs=0.1)


def test_a_books_key_terms_lead(bench):
    assert bench.key_terms("algorithms-zh") >= 0.6


def test_the_cut(bench):
    shares = [bench.cut(name) for name in SETS]
    assert mean(shares) >= 0.85
    assert min(shares) >= 0.70

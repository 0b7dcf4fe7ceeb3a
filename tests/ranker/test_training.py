import tracemalloc
from pathlib import Path

import numpy as np
import pytest
from running import invoke

import multiword as mw
from multiword.arrays import take_rows
from multiword.extraction import training
from multiword.extraction.ranker.features import FEATURES
from multiword.extraction.ranker.fitting import Examples, fit_model
from multiword.extraction.ranker.model import CURVE
from multiword.extraction.ranker.regression import Design, logistic_regression
from multiword.extraction.ranker.stored import shipped_ranker
from multiword.extraction.settings import Settings
from multiword.runtime.workers import Workers

SAMPLES = Path(__file__).parents[2] / "samples"


@pytest.fixture(scope="module")
def samples():
    return mw.Corpus.from_files(SAMPLES)


@pytest.fixture(scope="module")
def gold(samples):
    return list(mw.extract(samples))[:200:10]


def test_a_gold_list_is_partial_unless_called_complete(samples, gold, tmp_path):
    listed, ranker = tmp_path / "gold.txt", tmp_path / "ranker.json"
    listed.write_text("\n".join(gold), encoding="utf-8")

    def length(*options):
        invoke(["train", SAMPLES, "--gold", listed, "-o", ranker, *options], None, False)
        return len(mw.extract(samples, ranker=ranker)) / len(mw.extract(samples))

    assert length() == pytest.approx(1, abs=0.1)
    assert length("--complete") < 0.2


@pytest.mark.parametrize("gold", [["crude oil"], ["纳米材料", "a large share"]])
def test_the_shortest_gold_list_keeps_the_list(samples, gold):
    after = mw.extract(samples, ranker=mw.train(samples, gold))
    assert len(after) == pytest.approx(len(mw.extract(samples)), rel=0.1)


def test_sampling_loses_no_term_of_a_partial_list(samples, gold, monkeypatch):
    monkeypatch.setattr(training, "_MOST_EXAMPLES", 1500)
    ranker = mw.train(samples, gold)
    assert ranker.learnt_from[0] == len(gold)
    after = mw.extract(samples, ranker=ranker)
    assert len(after) == pytest.approx(len(mw.extract(samples)), rel=0.2)


@pytest.mark.parametrize("complete", [False, True])
def test_the_ranker_is_the_same_for_any_budget(samples, gold, complete, tmp_path):
    tiny = Workers("256MB", threads=1, shard_characters=1, partition_rows=50)
    for name, corpus in ("a", samples), ("b", mw.Corpus.from_files(SAMPLES, workers=tiny)):
        mw.train(corpus, gold, complete=complete).save(tmp_path / name)
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes()


def test_the_fit_holds_no_design_matrix(samples, gold):
    few = training.label(samples.sharded, gold, None, Settings())
    rows = np.resize(np.flatnonzero(few.kind == 0), 30_000)
    columns = few.edges, few.kind, few.is_term, few.weight, few.offset
    many = Examples(take_rows(few.bins, rows), *(column[rows] for column in columns))
    tracemalloc.start()
    fit_model([many], shipped_ranker().model)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < len(rows) * sum(f.binning.size for f in FEATURES) * np.float32().nbytes


def test_the_fit_matches_scikit_learn():
    from sklearn.linear_model import LogisticRegression

    random, rows = np.random.default_rng(0), 5000
    curve, category = random.integers(0, 256, rows), random.integers(0, 3, rows)
    design = Design([CURVE, np.eye(3)], [curve, category])
    dense, weight = np.hstack([CURVE[curve], np.eye(3)[category]]), random.uniform(0.5, 2, rows)
    outcome = dense @ random.normal(size=8) + random.logistic(size=rows) > 0
    assert design.gram(weight) == pytest.approx(dense.T * weight @ dense, rel=1e-4)
    fitted, _ = logistic_regression(design, np.zeros(rows), outcome, weight, np.zeros(8), np.eye(8))
    other = LogisticRegression(fit_intercept=False, tol=1e-10).fit(dense, outcome, weight)
    assert fitted == pytest.approx(other.coef_[0], abs=1e-4)

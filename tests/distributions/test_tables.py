import json
from pathlib import Path

import numpy as np
import pytest
from distributions import slow
from scipy import stats

from multiword.distributions import PAPER_MODELS, TABLE_MODELS
from multiword.distributions.histogram import Histogram, parse_histogram
from multiword.distributions.measures import burstiness, ridf
from multiword.distributions.table import count_table, fit_table
from multiword.errors import InputError

pytestmark = pytest.mark.filterwarnings("error")

LINES = Path(__file__).with_name("paper_tables.jsonl").read_text("utf-8").splitlines()
TABLES = [json.loads(line) for line in LINES]


def histogram(table):
    return Histogram({int(k): n for k, n in table["documents_by_count"].items()})


def row(text, model):
    return fit_table(parse_histogram(text), ["term"], [model]).row(0, named=True)


@pytest.mark.parametrize("table", TABLES, ids=lambda table: str(table["table"]))
def test_the_papers_tables(table):
    percent = count_table(histogram(table), [table["term"]])
    fits = fit_table(histogram(table), [table["term"]], PAPER_MODELS)
    assert dict(percent["count", "documents"].iter_rows()) == histogram(table).documents
    for key, expected in table["recomputed"].items():
        model = key.removesuffix("_long_documents")
        assert percent[model].to_list() == pytest.approx(expected["percent"], abs=0.001)
        for error in ("gross_error", "local_error"):
            assert fits.filter(model=model)[error][0] == pytest.approx(expected[error], abs=0.002)
    for model in ("poisson", "g"):
        printed = table["printed"][model]["percent"]
        wrong = percent.filter(np.abs(percent[model].to_numpy() - printed) > 0.01)["count"]
        assert wrong.to_list() == ([3, 4] if (table["table"], model) == (1, "g") else [])
    assert fits.sort("gross_error")["model"][0] == "g"


def test_topicality_puts_the_papers_technical_chinese_terms_first():
    topicality = [fit_table(histogram(t), ["term"], ["g"])["topicality"][0] for t in TABLES]
    assert min(topicality[0:2]) > max(topicality[4:6])
    assert row("0:100,1:9", "g")["topicality"] == 0


def test_topicality_sees_the_bursts_of_a_common_term():
    # Chance fills 30% of the documents at a mean of -log(0.7), and then repeats in a sixth of them.
    chance = stats.poisson(-np.log(0.7))
    expected = 1000 * chance.sf(1)
    found = row("0:700,1:90,15:210", "g")["topicality"]
    assert found == pytest.approx((210 - expected) / (300 - expected + 1))
    assert row("0:368,1:368,2:184,3:61,4:15,5:4", "g")["topicality"] < 0.01


def test_g_at_its_edges():
    assert [row("0:5,1:3", "g")[name] for name in ("alpha", "gamma", "B")] == [0.375, 0, None]
    assert count_table(parse_histogram("0:6,1:1,2:1"), ["t"])["g"].to_list() == pytest.approx(
        [75, 12.5, 12.5]
    )
    assert row("1:4,2:1", "g")["alpha"] == 1


def test_mixtures_report_their_poisson_limit_exactly():
    assert row("0:50,1:9", "zib")["z"] == 0
    assert row("0:50,1:9", "negative-binomial")["dispersion"] == 0
    assert row("0:50,1:9", "two-poisson")["weight"] == 0


@pytest.mark.parametrize(
    "text", ["0:1,1:1", "1:2", "0:9999999999,1:1", "0:5,100000:1", "0:900000000,1:90000000,7:500"]
)
def test_extreme_histograms_are_fitted(text):
    table = fit_table(parse_histogram(text), ["term"])
    assert table["converged"].all()
    assert np.isfinite(table["gross_error", "aic", "p_value"].to_numpy()).all()


def test_burstiness_and_ridf():
    assert burstiness([6, 3, 0], [2, 3, 0]).tolist() == [3, 1, 0]
    expected = np.log2(184 / 19) + np.log2(1 - np.exp(-109 / 184))
    assert ridf([109, 0], [19, 0], 184) == pytest.approx([expected, 0])


def test_sparse_cells_are_pooled_for_pearsons_test():
    result = row("0:91,1:37,2:21,3:12,4:8,5:4,6:6,7:1,8:2,12:1,18:1", "poisson")
    poisson = stats.poisson(result["mean"])
    expected = 184 * np.r_[poisson.pmf(range(4)), poisson.sf(3)]
    theirs = stats.chisquare([91, 37, 21, 12, 23], expected)
    assert result["degrees_of_freedom"] == 4
    assert [result["chi_square"], result["p_value"]] == pytest.approx(list(theirs), rel=1e-6, abs=0)
    assert result["aic"] == 2 - 2 * result["log_likelihood"]


def test_a_rare_term_gets_the_exact_test():
    result = row("0:990,1:7,2:3", "poisson")
    tail = stats.binom.sf(2, 1000, stats.poisson.pmf(2, 0.013))
    assert result["chi_square"] is None
    assert result["p_value"] == pytest.approx(8 * tail)


@pytest.mark.parametrize("mean", [0.01, 0.3, 8])
def test_a_true_model_is_rarely_rejected_and_a_false_one_often(mean):
    generator = np.random.default_rng(0)

    def rejected(matrix, models):
        table = fit_table(slow.sparse(matrix, [500] * 1000), ["term"] * len(matrix), models)
        return (table["p_value"].to_numpy().reshape(-1, len(models)) < 0.05).mean(axis=0)

    plain = generator.poisson(mean, (300, 1000))
    assert (rejected(plain, ["poisson", "zib", "negative-binomial"]) <= 0.05).all()
    size = 4 * mean
    bursty = generator.negative_binomial(size, 0.5, (300, 1000))
    false, true = rejected(bursty, ["poisson", "negative-binomial"])
    assert false > 0.9
    assert true <= 0.05


def test_the_table_has_a_row_for_each_term_and_model():
    counts = slow.sparse([[0, 3, 1], [1, 0, 0]], [10, 20, 30])
    table = fit_table(counts, ["crude oil", "纳米材料"])
    assert table.columns[:6] == [
        "term",
        "model",
        "gross_error",
        "local_error",
        "log_likelihood",
        "aic",
    ]
    assert table["model"].to_list() == 2 * list(TABLE_MODELS)
    assert table.filter(model="g")["term", "count", "documents"].rows() == [
        ("crude oil", 4, 2),
        ("纳米材料", 1, 1),
    ]
    assert table.filter(model="zib")["alpha"].null_count() == 2
    assert fit_table(counts.slice(0, 0), []).schema == table.schema


def test_histograms_as_people_type_them():
    for text in ("0:165,1:9,3:2", " 3:2 0 : 165, 1:9,\n", "０：165，1：9；3：2"):
        assert parse_histogram(text).documents == {0: 165, 1: 9, 3: 2}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no document"),
        ("0:10,2:0", "no document"),
        ("0:1,839,1:126", "Cannot read '839'"),
        ("0:5,1:-2", "Cannot read"),
        ("0:5,1:2.5", "Cannot read"),
        ("0:5,1:2,1:3", "twice"),
        ("0:5,100001:2", "out of range"),
        ("3:1", "only one"),
    ],
)
def test_bad_histograms(text, message):
    with pytest.raises(InputError, match=message):
        row(text, "g")


@pytest.mark.parametrize(
    ("matrix", "lengths", "models", "message"),
    [
        ([[1], [2]], [5], ["g"], "only one"),
        ([[1, 0], [1, 0]], [5, 5], ["poison"], "Did you mean 'poisson'"),
    ],
)
def test_bad_corpora(matrix, lengths, models, message):
    with pytest.raises(InputError, match=message):
        fit_table(slow.sparse(matrix, lengths), ["a", "b"], models)

import subprocess
import sys

import numpy as np
import pytest
from distributions import slow
from hypothesis import given
from hypothesis import strategies as st

from multiword.distributions import MODELS, TABLE_MODELS, newton, sample
from multiword.distributions.fitting import FAMILIES, Fit, fit_model
from multiword.distributions.table import fit_table
from multiword.errors import InputError
from multiword.options import flags_of
from multiword.options.analyses import FitOptions

pytestmark = pytest.mark.filterwarnings("error")

TRUTH = {
    "poisson": [0.7],
    "zib": [0.7, 0.02],
    "g": [0.3, 0.4, 3.5],
    "k-mixture": [0.6, 1.5],
    "two-poisson": [0.2, 0.3, 5.0],
    "negative-binomial": [0.005, 2.5],
    "g-length": [-0.5, 0.8, -0.4, -0.5, 0.6, 0.5, 0.4, 90.0],
}
LENGTHS = np.r_[0, 0, 1, 2, np.random.default_rng(0).lognormal(4.5, 0.9, 996)].astype(int)


def known(model, lengths, terms=1):
    names = FAMILIES[model].parameters
    values = {name: np.full(terms, x) for name, x in zip(names, TRUTH[model], strict=True)}
    return Fit(model, values, np.ones(terms, bool), sample.lengths_of(slow.sparse([0], lengths)))


@pytest.fixture(scope="module")
def matrix():
    """Terms from very rare to nearly everywhere, over enough lengths to need quadrature."""
    generator = np.random.default_rng(1)
    rate, size = np.c_[[2e-4, 5e-4, 2e-3, 1e-2, 5e-2]], np.c_[[0.01, 5, 0.05, 1, 20]]
    mean = rate * LENGTHS * generator.gamma(size, 1 / size, (5, len(LENGTHS)))
    return np.minimum(generator.poisson(mean), LENGTHS)


@pytest.mark.parametrize("shrink", [False, True])
@pytest.mark.parametrize("model", MODELS)
def test_probabilities_match_a_sum_over_every_document(model, shrink, matrix):
    counts, k = slow.sparse(matrix, LENGTHS), np.arange(12)
    fit = fit_model(counts, model, shrink=shrink)
    assert fit.converged.all()
    for term, row in enumerate(matrix):
        by_document = slow.pmf(fit, term, k[:, None], LENGTHS)
        assert fit.pmf(k)[term] == pytest.approx(by_document.mean(axis=1), abs=1e-5)
        assert fit.pmf(k, length=50)[term] == pytest.approx(slow.pmf(fit, term, k, 50))
        exact = np.log(slow.pmf(fit, term, row, LENGTHS)).sum()
        assert fit.log_likelihood(counts)[term] == pytest.approx(exact, abs=1e-3)
    assert fit.cdf(k) == pytest.approx(fit.pmf(k).cumsum(axis=1), abs=1e-9)
    assert np.exp(fit.logpmf(k)) == pytest.approx(fit.pmf(k))


@pytest.mark.parametrize("length", [None, 0, 1, 300])
@pytest.mark.parametrize("model", MODELS)
def test_pmf_sums_to_one(model, length):
    fit = known(model, LENGTHS)
    assert fit.pmf(np.arange(2000), length).sum() == pytest.approx(1, abs=1e-9)
    assert fit.pmf([-1, 0.5], length).tolist() == [[0, 0]]
    assert fit.sf(-1, length).tolist() == [1]


@pytest.mark.parametrize("model", MODELS)
def test_known_parameters_are_recovered_from_samples(model):
    lengths = np.tile(LENGTHS[LENGTHS > 40], 100)
    truth = known(model, lengths)
    if "pivot" in truth.parameters:
        truth.parameters["pivot"][:] = truth.lengths.typical
    fit = fit_model(slow.sparse(truth.rvs(length=lengths, random_state=2), lengths), model)
    for name, value in truth.parameters.items():
        assert fit.parameters[name] == pytest.approx(value, rel=0.1 if "_" in name else 0.04), name
    drawn = truth.rvs(50_000, random_state=3)[0]
    assert np.bincount(drawn)[:4] / len(drawn) == pytest.approx(truth.pmf(range(4))[0], abs=0.01)


EDGES = {
    "once": ([1, 0, 0, 0, 0, 0], [9, 40, 7, 0, 100, 20]),
    "never recurs": ([1, 1, 0, 1, 0, 0], [9, 40, 7, 3, 100, 20]),
    "B is two": ([2, 0, 2, 1, 0, 0], [9, 40, 7, 3, 100, 20]),
    "everywhere": ([1, 3, 2, 1, 9, 1], [9, 40, 7, 3, 100, 20]),
    "equal counts": ([3, 3, 3], [50, 50, 50]),
    "one burst": ([40] + [0] * 99, [200] * 100),
    "two peaks": ([1, 1, 1] + [0] * 17, [8550, 63, 118, 2601, 3247, 1998, 649] + [110] * 13),
    "fills its document": ([2, 0, 0], [2, 30, 8]),
}


@pytest.mark.parametrize("model", TABLE_MODELS)
def test_an_independent_optimiser_finds_the_same_likelihood(model, matrix):
    for row, lengths in [*EDGES.values(), (matrix[0], LENGTHS), (matrix[2], LENGTHS)]:
        fit = fit_model(slow.sparse(row, lengths), model)
        ours = np.log(slow.pmf(fit, 0, row, lengths)).sum()
        assert fit.converged.all()
        assert -1e-5 < ours - slow.best_log_likelihood(model, row, lengths) < 1e-3, row


def test_two_poisson_finds_the_highest_of_several_peaks():
    row = np.repeat([0, 1, 2, 3, 5, 8, 30, 73], [3139, 5, 1, 1, 1, 1, 1, 1])
    lengths, starts = np.full(len(row), 500), [(-7, -6, high) for high in (1, 2, 3, 4, 4.5)]
    counts = slow.sparse(row, lengths)
    best = slow.best_log_likelihood("two-poisson", row, lengths, starts)
    assert fit_model(counts, "two-poisson").log_likelihood(counts) == pytest.approx(best, abs=1e-3)


def test_negative_binomial_matches_statsmodels(matrix):
    api = pytest.importorskip("statsmodels.discrete.discrete_model")
    row, lengths = matrix[3][LENGTHS > 0], LENGTHS[LENGTHS > 0]
    theirs = api.NegativeBinomial(row, np.ones(len(row)), exposure=lengths).fit(disp=0).params
    ours = fit_model(slow.sparse(row, lengths), "negative-binomial").parameters
    assert [np.log(ours["rate"][0]), ours["dispersion"][0]] == pytest.approx(theirs, abs=1e-3)


def test_zib_is_where_plain_em_ends(matrix):
    row, z, p = matrix[2], 0.5, 0.01
    for _ in range(500):
        able = np.where(row > 0, 1, 1 - z / (z + (1 - z) * (1 - p) ** LENGTHS))
        z, p = 1 - able.mean(), row.sum() / (able @ LENGTHS)
    ours = fit_model(slow.sparse(row, LENGTHS), "zib").parameters
    assert [ours["z"][0], ours["p"][0]] == pytest.approx([z, p], rel=1e-4)


@pytest.mark.parametrize("name", MODELS)
def test_derivatives_match_differences(name, matrix):
    model = FAMILIES[name]
    (block,) = sample.map_samples(lambda block, _: block, slow.sparse(matrix, LENGTHS))
    at, point = model.curve(block, np.arange(len(block))), model.typical(block)
    for i, step in enumerate(1e-5 * np.eye(len(point))[:, :, None]):
        up, down = at(point + step), at(point - step)
        assert at(point).gradient[i] == pytest.approx((up.value - down.value) / 2e-5, abs=1e-4)
        assert at(point).hessian[i] == pytest.approx((up.gradient - down.gradient) / 2e-5, abs=1e-4)


@given(st.lists(st.tuples(st.integers(0, 30), st.integers(0, 3000)), min_size=1, max_size=40))
def test_any_small_corpus_gives_a_whole_table(documents):
    row, spare = np.array([(1, 0), *documents]).T
    table = fit_table(slow.sparse(row, row + spare), ["term"], list(MODELS))
    measures = table["gross_error", "log_likelihood", "aic", "p_value", "ridf", "topicality"]
    assert np.isfinite(measures.to_numpy()).all()
    assert table["converged"].all()
    assert table["best"].sum() == 1
    likelihood = dict(table["model", "log_likelihood"].iter_rows())
    assert likelihood["two-poisson"] >= likelihood["poisson"] - 1e-9
    assert likelihood["g"] >= likelihood["k-mixture"] - 1e-9


def test_blocks_and_neighbours_do_not_change_a_term(matrix, monkeypatch):
    whole = fit_table(slow.sparse(matrix, LENGTHS), list("abcde"))
    assert fit_table(slow.sparse(matrix[3], LENGTHS), ["d"]).equals(whole.filter(term="d"))
    monkeypatch.setattr(sample, "BLOCK_VALUES", 50)
    assert fit_table(slow.sparse(matrix, LENGTHS), list("abcde")).equals(whole)


def test_a_fit_that_stops_short_says_so(matrix, monkeypatch):
    monkeypatch.setattr(newton, "MAX_ITERATIONS", 1)
    table = fit_table(slow.sparse(matrix, LENGTHS), list("abcde"))
    assert set(table.filter(converged=False)["model"]) == {
        "zib",
        "two-poisson",
        "negative-binomial",
    }


@pytest.mark.parametrize("model", MODELS)
def test_surprisal_is_the_improbability_of_each_count(model, matrix):
    counts = slow.sparse(matrix[:3], LENGTHS)
    fit = fit_model(counts, model, shrink=True)
    tail = fit.surprisal(counts)
    for i in range(0, len(tail), 9):
        k, n = counts.counts[i], LENGTHS[counts.documents[i]]
        chances = slow.pmf(fit, counts.owners()[i], np.arange(k, 3000), n)
        assert tail[i] == pytest.approx(-np.log2(chances.sum()))
    assert np.isfinite(fit[:1].surprisal(slow.sparse([5000], [9000]))).all()
    with pytest.raises(InputError, match="same term list"):
        fit.surprisal(counts.slice(0, 1))


@pytest.mark.parametrize("model", MODELS)
def test_absent_terms_and_empty_lists_can_be_fitted(model):
    counts = slow.sparse([[0, 0, 0], [1, 0, 2], [0, 0, 0]], [5, 6, 7])
    assert (fit_model(counts, model, shrink=True).pmf([1, 2, 3]) > 0).all()
    assert np.isfinite(fit_model(counts, model).log_likelihood(counts)).all()
    assert len(fit_model(counts.slice(0, 0), model, shrink=True)) == 0


def test_names_import_without_numpy_and_fitting_without_scipy_stats():
    script = (
        "import sys, multiword.distributions as d, multiword.export.charts\n"
        "assert 'numpy' not in sys.modules\n"
        "import multiword.distributions.table\n"
        "assert 'scipy.stats' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


def test_the_help_the_titles_and_the_code_list_the_same_models():
    (text,) = (flag.help for field, flag in flags_of(FitOptions) if field.name == "models")
    assert text == f"Any of: {', '.join(MODELS)}."
    assert list(FAMILIES) == list(MODELS)

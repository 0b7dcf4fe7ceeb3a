import numpy as np
import pytest
from distributions import slow
from scipy import stats

from multiword.distributions import MODELS, shrinkage
from multiword.distributions.fitting import fit_model
from multiword.distributions.held_out import compare_models, select_documents
from multiword.distributions.zipf import zipf
from multiword.errors import InputError

pytestmark = pytest.mark.filterwarnings("error")

LENGTHS = np.random.default_rng(0).lognormal(5, 0.8, 600).astype(int) + 30


@pytest.fixture(scope="module")
def matrix():
    generator = np.random.default_rng(1)
    rate = generator.lognormal(-8.5, 0.8, (200, 1))
    return generator.negative_binomial(300 * rate, 1 / (1 + LENGTHS / 300))


@pytest.mark.parametrize("model", ["g", "k-mixture", "two-poisson", "negative-binomial"])
def test_shrunk_fits_predict_better_than_plain_ones(model, matrix, monkeypatch):
    monkeypatch.setattr(shrinkage, "TEACHING_TERMS", 100)
    train = slow.sparse(matrix[:, :300], LENGTHS[:300])
    test = slow.sparse(matrix[:, 300:], LENGTHS[300:])
    plain = fit_model(train, model).log_likelihood(test)
    shrunk = fit_model(train, model, shrink=True).log_likelihood(test)
    assert np.isfinite(shrunk).all()
    assert shrunk[np.isfinite(plain)].sum() > plain[np.isfinite(plain)].sum()


def test_a_rare_term_leans_toward_its_reference(matrix):
    rare = slow.sparse(np.eye(600, dtype=int)[0], LENGTHS)
    gamma = [
        fit_model(rare, "g", shrink=True, reference=slow.sparse(m, LENGTHS)).parameters["gamma"][0]
        for m in (matrix > 0, 2 * (matrix > 0))
    ]
    assert gamma[0] < fit_model(rare, "g", shrink=True).parameters["gamma"][0] < 0.5 < gamma[1]


def test_the_true_model_wins_on_held_out_documents(matrix):
    table = compare_models(slow.sparse(matrix, LENGTHS))
    assert sorted(table["model"]) == sorted(MODELS)
    assert (table["model"][0], table["model"][-1]) == ("negative-binomial", "poisson")
    assert table.filter(model="g")["below_g"][0] == 0
    assert (table["wins"].sum(), table["unconverged"].sum()) == (len(matrix), 0)
    with pytest.raises(InputError, match="4 documents"):
        compare_models(slow.sparse([1, 0, 1], [4, 4, 4]))


def test_selecting_documents(matrix):
    chosen = LENGTHS % 3 == 0
    ours = select_documents(slow.sparse(matrix, LENGTHS), chosen)
    for name, expected in vars(slow.sparse(matrix[:, chosen], LENGTHS[chosen])).items():
        assert np.array_equal(getattr(ours, name), expected)


def test_zipf_spectrum():
    assert zipf([1, 1, 5, 2, 0]).spectrum.rows() == [
        (1, 2, 0.5, 1, 0.5),
        (2, 1, 0.25, 2, 0.5),
        (5, 1, 0.25, 3, 0.75),
    ]
    with pytest.raises(InputError, match="two different counts"):
        zipf([3, 3])


@pytest.mark.parametrize("least", [1, 3])
def test_zipf_exponents_are_recovered(least):
    counts = stats.zipf.rvs(2.2, size=100_000, random_state=0)
    assert zipf(counts[counts >= least]).spectrum_exponent == pytest.approx(2.2, abs=0.02)
    assert zipf(1e6 / np.arange(1, 500) ** 0.8).exponent == pytest.approx(0.8, abs=0.001)

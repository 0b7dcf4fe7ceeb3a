import io
import json
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import polars as pl
import pytest
from running import invoke
from scipy import stats

import multiword as mw
from multiword.api.fits import FitWarning
from multiword.cli.output import Output
from multiword.distributions import MODELS, PAPER_MODELS, TABLE_MODELS, newton

pytestmark = pytest.mark.filterwarnings("error")

PAPER = Path(__file__).parents[1] / "distributions" / "paper_tables.jsonl"
TABLES = [json.loads(line) for line in PAPER.read_text("utf-8").splitlines()]
TEXTS = [
    "The crude oil rose. Crude oil is dear, and the crude oils are scarce.",
    "The interest rates fell as the crude oil rose. The interest rates are low.",
    "我们研究纳米材料。这种纳米材料的性能很好。",
    "An interest rate is a price. The oil tanker sank.",
    *["Nothing happened."] * 4,
]


@pytest.fixture(scope="module")
def corpus():
    return mw.Corpus.from_texts(TEXTS)


@pytest.fixture(scope="module")
def fits(corpus):
    return mw.fit(corpus, ["crude oil", "纳米材料", "interest rate"])


@pytest.fixture
def news(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    lines = [json.dumps({"text": text}) for text in TEXTS]
    Path("news.jsonl").write_text("\n".join(lines), "utf-8")
    return "news.jsonl"


def run(*arguments):
    return invoke(["fit", *map(str, arguments)], catch_exceptions=False)


def piped(*arguments):
    return pl.read_csv(io.StringIO(run(*arguments).stdout), separator="\t")


def documents_by_count(table, term):
    rows = table.filter(term=term).drop_nulls("documents")
    return {int(count): documents for count, documents in rows["count", "documents"].iter_rows()}


def test_variants_count_unless_exact(corpus, fits):
    exact = mw.fit(corpus, ["crude oil"], exact=True)
    assert documents_by_count(fits.paper_table(), "crude oil") == {0: 6, 1: 1, 3: 1}
    assert documents_by_count(exact.paper_table(), "crude oil") == {0: 6, 1: 1, 2: 1}


@pytest.mark.parametrize("options", [{}, {"all": True}, {"method": "repetition"}, {"top": 2}])
def test_by_default_the_terms_are_those_of_extract(corpus, options):
    columns = "term", "count", "documents"
    extracted = mw.extract(corpus, **options).table[columns]
    assert mw.fit(corpus, **options).summary[columns].rows() == extracted.rows() != []


def test_absent_phrases_and_variants_are_reported(corpus):
    with pytest.warns(FitWarning) as caught:
        found = mw.fit(corpus, ["palm oil", "crude oil", "Crude oils", "tin", "纳米材料"])
    assert found.summary["term", "count"].rows() == [("crude oil", 4), ("纳米材料", 2)]
    merged, absent = (str(warning.message) for warning in caught)
    assert "'Crude oils' as 'crude oil'" in merged
    assert absent.endswith("never occurs in these documents: 'palm oil', 'tin'.")


def test_a_terms_model_behaves_like_scipys(fits):
    ours, theirs = fits.model("Crude-oils", "poisson"), stats.poisson(0.5)
    assert ours.parameters == {"mean": 0.5}
    assert isinstance(ours.pmf(1), float)
    for method in ("pmf", "logpmf", "cdf", "sf"):
        assert getattr(ours, method)([0, 1, 5]) == pytest.approx(getattr(theirs, method)([0, 1, 5]))
    assert ours.rvs(20_000, random_state=0).mean() == pytest.approx(0.5, abs=0.02)
    assert repr(ours) == "<poisson model of 'crude oil': mean=0.5>"


@pytest.mark.parametrize("name", TABLE_MODELS)
def test_a_terms_model_is_the_one_in_the_table(fits, name):
    model, row = fits.model("纳米材料", name), fits.table.filter(term="纳米材料", model=name)
    assert model.parameters == pytest.approx(row[list(model.parameters)].row(0, named=True))
    assert model.pmf(np.arange(200)).sum() == pytest.approx(1)


def test_the_default_model_is_the_best_and_shrinking_allows_the_unseen(fits):
    aic = fits.table.filter(term="crude oil").sort("aic", maintain_order=True)
    assert fits.model("crude oil").name == aic["model"][0]
    assert fits.model("纳米材料", "g").pmf(1) == 0 < fits.model("纳米材料", "g", shrink=True).pmf(1)
    assert mw.fit(histogram={0: 5, 1: 2}).model(name="g").parameters["B"] is None


def test_the_result_converts_saves_and_displays(fits, tmp_path):
    fits.save(tmp_path / "fits.parquet")
    assert pl.read_parquet(tmp_path / "fits.parquet").equals(fits.to_polars())
    assert fits.to_pandas()["aic"].tolist() == fits.table["aic"].to_list()
    assert "纳米材料" in repr(fits)
    assert fits.paper_table(["纳米材料", "crude oil"])["term"][0] == "纳米材料"
    page = mw.fit(histogram="0:5,1:2", terms=["<script>"])._repr_html_()
    assert "&lt;script&gt;" in page
    assert "<script>" not in page
    with pytest.raises(mw.InputError, match="only a list of terms"):
        fits.save(tmp_path / "fits.tbx")
    with pytest.raises(mw.InputError, match="not among the fitted terms"):
        fits.model("oil tanker")
    with pytest.raises(mw.InputError, match="Name one of the 3 terms"):
        fits.model()


@pytest.mark.parametrize("table", TABLES, ids=lambda table: str(table["table"]))
def test_the_command_gives_the_papers_tables_from_their_histograms(table):
    pairs = ",".join(f"{k}:{n}" for k, n in table["documents_by_count"].items())
    printed = piped("--histogram", pairs, "--term", table["term"])
    assert printed.columns == ["term", "count", "documents", "actual", *PAPER_MODELS]
    assert printed["count"].to_list() == [
        *table["documents_by_count"],
        "gross_error",
        "local_error",
    ]
    for key, expected in table["recomputed"].items():
        cells = [*expected["percent"], expected["gross_error"], expected["local_error"]]
        column = printed[key.removesuffix("_long_documents")]
        assert column.to_list() == pytest.approx(cells, abs=0.01)


def test_the_command_recovers_parameters_from_simulated_text(tmp_path):
    generator = np.random.default_rng(0)
    lengths = generator.integers(30, 90, 4000)
    counts = generator.binomial(lengths, 0.03) * (generator.random(4000) > 0.6)
    lines = ("oil " * k + "news " * (n - k) for k, n in zip(counts, lengths, strict=True))
    (tmp_path / "lines.txt").write_text("\n".join(lines), "utf-8")
    table = piped(tmp_path / "lines.txt", "--lines", "--term", "oil", "--format", "tsv")
    assert table.filter("best", model="zib")["z", "p"].row(0) == pytest.approx((0.6, 0.03), 0.05)


def test_a_file_has_a_row_for_each_term_and_model(news):
    Path("terms.txt").write_text("纳米材料\npalm oil\n", "utf-8")
    result = run(news, "--term", "crude oil", "--terms", "terms.txt", "-o", "out.csv")
    table = pl.read_csv("out.csv")
    first = ["term", "model", "gross_error", "local_error", "log_likelihood", "aic"]
    assert table.columns[:6] == first
    assert {"mean", "z", "p", "alpha", "gamma", "B"} < set(table.columns)
    rows = [(term, model) for term in ("crude oil", "纳米材料") for model in TABLE_MODELS]
    assert table["term", "model"].rows() == rows
    assert "'palm oil'" in result.stderr


def test_models_and_tables_are_chosen_by_options(news):
    assert piped(news, "--top", 1, "--models", "g, g-length")["model"].to_list() == [
        "g",
        "g-length",
    ]
    assert piped(news, "--all", "--by-count", "--models", "k-mixture").columns[-1] == "k-mixture"
    compared = piped(news, "--all", "--held-out")
    assert set(compared["model"]) == set(MODELS)
    assert compared["log_loss"].is_sorted()
    Path("terms.txt").write_text("crude oil\n纳米材料\noil tanker\nis dear\n", "utf-8")
    spectrum = piped(news, "--terms", "terms.txt", "--zipf")
    assert spectrum["count", "frequency"].rows() == [(1, 0.5), (2, 0.25), (4, 0.25)]


def test_a_terminal_gets_the_papers_layout(monkeypatch):
    monkeypatch.setattr(Output, "to_terminal", property(lambda _: True, lambda *_: None), False)
    shown = run("--histogram", "0:165,1:9,3:2", "--term", "a\x1b[2Jb").stdout
    assert re.search(r"^1 +9 +5\.11 +7\.83 +4\.42 +5\.11$", shown, re.MULTILINE)
    assert re.search(r"^gross_error +5\.76 +1\.51 +0\.85$", shown, re.MULTILINE)
    assert "alpha=0.0625, gamma=0.1818, B=3" in shown
    assert "\x1b[2J" not in shown


def test_plots(news):
    run(news, "--term", "纳米材料", "--plot", "fit.svg")
    assert "纳米材料" in Path("fit.svg").read_text("utf-8")
    run(news, "--all", "--zipf", "--plot", "zipf.html")
    assert "Rank and frequency" in Path("zipf.html").read_text("utf-8")


def test_an_unconverged_fit_gets_a_notice(news, monkeypatch):
    monkeypatch.setattr(newton, "MAX_ITERATIONS", 1)
    assert re.search("not converge.*'crude oil'", run(news, "--term", "crude oil").stderr)
    assert "not converge" in run(news, "--term", "crude oil", "--held-out").stderr
    with pytest.warns(FitWarning, match="not converge"):
        mw.fit(TEXTS, ["crude oil"]).model(name="negative-binomial")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("", "Give INPUT"),
        ("news.jsonl --histogram 0:1,1:1", "not both"),
        ("news.jsonl --term tin", "'tin' never occurs"),
        ("news.jsonl --term tin --term zinc --exact", "None of the 2 .* leave out --exact"),
        ("news.jsonl --term ...", "holds no word"),
        ("news.jsonl --terms empty.txt", "empty|no terms"),
        ("news.jsonl --min-count 99", "No terms were found"),
        ("news.jsonl --term oil --min-count 3", "--min-count is for extracting"),
        ("news.jsonl --models poison", "Did you mean 'poisson'"),
        ("news.jsonl --zipf --held-out", "only one of"),
        ("news.jsonl --held-out --plot a.svg", "no chart"),
        ("news.jsonl --plot a.gif", "Unknown chart format"),
        ("news.jsonl -o news.jsonl", "also an input"),
        ("news.jsonl -o out.txt", "only a list of terms"),
        ("one.txt --term oil", "only one"),
        ("one.txt", "only one"),
        ("--histogram 0:165,1:x", "Cannot read '1:x'"),
        ("--histogram 0:165", "occurs in no document"),
        ("--histogram 3:1", "only one"),
        ("--histogram 0:9,1:1 --term a --term b", "Name one"),
        ("--histogram 0:9,1:1 --held-out", "needs documents"),
        ("--histogram 0:9,1:1 --zipf", "terms of a corpus"),
    ],
)
def test_bad_input_gets_a_message(news, arguments, message):
    Path("one.txt").write_text(TEXTS[0], "utf-8")
    Path("empty.txt").touch()
    with pytest.raises(mw.InputError, match=message):
        run(*arguments.split())


def fit_exactly(corpus, phrases):
    """The tables that one run of the real command prints."""
    command = [sys.executable, "-m", "multiword", "fit", corpus, "--exact"]
    command += [f"--term={phrase}" for phrase in phrases]
    printed = subprocess.run(command, capture_output=True, check=True).stdout
    table = pl.read_csv(printed, separator="\t")
    errors = table.filter(count="gross_error")
    assert errors["term"].to_list() == phrases
    return table, errors


def test_the_papers_english_phrases_in_reuters(shared):
    phrases = ["crude oil", "interest rates", "United States", "Soviet Union"]
    table, errors = fit_exactly(shared / "data/corpora/reuters-four-topics.jsonl", phrases)
    crude = {0: 1839, 1: 126, 2: 59, 3: 11, 4: 4, 6: 2, 8: 1}
    assert documents_by_count(table, "crude oil") == crude
    assert documents_by_count(table, "Soviet Union") == {0: 1935, 1: 63, 2: 30, 3: 8, 4: 4, 5: 2}
    assert ((errors["g"] < errors["zib"]) & (errors["g"] < errors["poisson"])).all()


def test_the_papers_chinese_phrases_in_fudan(shared):
    phrases = ["生态环境", "基础研究", "科学问题", "神经网络"]
    _, errors = fit_exactly(shared / "data/corpora/fudan.jsonl", phrases)
    assert ((errors["g"] < errors["zib"]) & (errors["g"] < errors["poisson"])).all()


def test_extracted_reuters_terms_are_predicted_better_than_by_g(shared):
    found = mw.fit(mw.Corpus.from_files(shared / "data/corpora/reuters.jsonl"))
    assert found.table["converged"].all()
    assert found.held_out()["below_g"][0] >= 1.5

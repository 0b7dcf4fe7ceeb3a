from math import log, log2
from statistics import mean, pstdev

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import multiword as mw
from multiword.cli import run
from multiword.counting.document_counts import DocumentCounts
from multiword.distributions.keyness import contrast
from multiword.distributions.table import fit_table
from multiword.reading.document import Document

pytestmark = pytest.mark.filterwarnings("ignore:Left out", "ignore:Some fits")


def dispersion(counts, lengths):
    held = np.flatnonzero(counts)
    sparse = DocumentCounts(np.r_[0, len(held)], held, np.array(counts)[held], np.array(lengths))
    return fit_table(sparse, ["a"], ["poisson"]).select("dp", "juilland_d").row(0)


def test_dispersion_by_hand():
    # Shares of the term are 1/15 to 5/15, and of the words .18, .2, .2, .2 and .22.
    assert dispersion([1, 2, 3, 4, 5], [9, 10, 10, 10, 11]) == pytest.approx(
        (0.18, 0.785), abs=5e-4
    )
    assert dispersion([2, 4], [10, 20]) == pytest.approx((0, 1))
    assert dispersion([0, 7, 0, 0], [10] * 4) == pytest.approx((0.75, 0))


@settings(max_examples=30, deadline=None, derandomize=True)
@given(st.lists(st.tuples(st.integers(0, 5), st.integers(5, 60)), min_size=1, max_size=9))
def test_dispersion_follows_its_definitions(drawn):
    counts, lengths = zip((1, 7), *drawn, strict=True)
    pairs = list(zip(counts, lengths, strict=True))
    dp = sum(abs(k / sum(counts) - n / sum(lengths)) for k, n in pairs) / 2
    rates = [k / n for k, n in pairs]
    d = 1 - pstdev(rates) / mean(rates) / (len(rates) - 1) ** 0.5
    assert dispersion(counts, lengths) == pytest.approx((dp, d), abs=1e-7)


def test_keyness_by_hand():
    found = contrast(np.array([52, 10, 1]), 50_000, np.array([57, 0, 30]), 75_000)
    g2 = 2 * (52 * log(52 / 43.6) + 57 * log(57 / 65.4))
    assert found["log_likelihood"][:2] == pytest.approx([g2, 2 * 10 * log(10 / 4)])
    assert found["log_ratio"] == pytest.approx([log2(1040 / 760), log2(30), log2(20 / 400)])
    assert found["per_million"] == pytest.approx([1040, 200, 20])
    assert found["log_likelihood"][2] < 0


def test_a_group_is_set_against_all_other_documents(news):
    corpus = mw.Corpus.from_files(news)
    table = mw.compare(corpus, "topics", ["crude oil", "winter wheat", "tin"]).table
    assert table.columns[:7] == [
        *("group", "term", "count", "per_million", "log_ratio", "log_likelihood", "documents")
    ]
    assert table.select("group", "term", "count", "documents", "rest_count").rows() == [
        ("crude", "crude oil", 4, 2, 1),
        ("crude", "winter wheat", 0, 0, 3),
        ("grain", "winter wheat", 3, 2, 0),
        ("grain", "crude oil", 1, 1, 4),
        ("ship", "crude oil", 3, 2, 2),
        ("ship", "winter wheat", 1, 1, 2),
    ]
    inside, outside = corpus.where("topics=crude"), corpus.where("topics!=crude")
    beside = mw.extract(inside, "keyness", reference=outside, all=True).table
    measures = "per_million", "log_ratio", "log_likelihood", "rest_count"
    assert beside.filter(term="crude oil").select(measures).row(0) == table.select(measures).row(0)
    assert table["per_million"][0] == 4e6 / inside.words


def test_periods_and_chosen_groups(news):
    corpus = mw.Corpus.from_files(news)

    def groups(by):
        return mw.compare(corpus, by, ["crude oil"]).groups.select("group", "documents").rows()

    assert groups("date:month") == [("1987-02", 1), ("1987-03", 2), ("1988-04", 1)]
    assert groups("date:year") == [("1987", 3), ("1988", 1)]
    assert groups("n") == [("2.5", 1), ("9", 1), ("10", 1), ("100", 1)]
    assert groups("topics=ship,grain") == [("grain", 2), ("ship", 2)]
    for by, message in ("file", "nothing to compare"), ("id:year", "no date"), ("x", "topics"):
        with pytest.raises(mw.InputError, match=message):
            groups(by)


def test_fragments_and_one_documents_terms_are_not_typical():
    politics = "我们要发展社会主义民主。社会主义民主是目标。民主政治和社会主义民主很重要。"
    texts = [("p", politics)] * 12 + [("p", "活性污泥很多，活性污泥的作用。" * 30)]
    texts += [("e", "市场经济需要法律。我们研究市场经济。")] * 12
    corpus = mw.Corpus.from_texts(Document("", t, fields={"label": label}) for label, t in texts)
    table = mw.compare(corpus, "label", method="frequency").table
    assert table.filter(group="e")["term"][0] == "市场经济"
    typical = table.filter(group="p")["term"].to_list()
    assert typical[0] == "社会主义民主"
    assert not {"主义民主", "社会主义", "活性污泥"} & {*typical}
    assert "主义民主" not in mw.extract(corpus, "keyness")


def test_dispersion_as_scores(news):
    corpus = mw.Corpus.from_files(news)
    scores = mw.extract(corpus, all=True, scores="dp,juilland-d").table.filter(words=2, count=5)
    fitted = mw.fit(corpus, ["crude oil"]).summary
    assert scores.select("dp", "juilland-d").row(0) == fitted.select("dp", "juilland_d").row(0)


def test_each_group_is_fitted_as_if_alone(news):
    corpus, terms = mw.Corpus.from_files(news), ["crude oil", "winter wheat"]
    groups = mw.fit(corpus, terms, by="topics")
    assert list(groups) == ["crude", "grain", "ship"]
    for group in groups:
        alone = mw.fit(corpus.where(topics=group), terms).table
        assert groups.table.filter(group=group).drop("group").equals(alone)


@pytest.mark.parametrize(
    ("command", "drawn"),
    [
        ("compare --by topics", ["grain", "winter wheat", "G²"]),
        ("compare --by date:month", ["1987-03", "per million words"]),
        ("fit --by topics", ["crude oil (ship)", "Lowest AIC"]),
    ],
)
def test_figures(news, tmp_path, command, drawn):
    table, figure = tmp_path / "out.csv", tmp_path / "out.svg"
    terms = ["--term", "crude oil", "--term", "winter wheat"]
    run([*command.split(), str(news), *terms, "-o", str(table), "--plot", str(figure)])
    assert table.read_text("utf-8-sig").startswith("group,term,")
    assert all(text in figure.read_text("utf-8") for text in drawn)
    assert len(mw.Corpus.from_files(tmp_path)) == 5


def test_the_chart_of_a_fit_has_its_best_model():
    fits = mw.fit(histogram={0: 900, 1: 40, 2: 20, 3: 10, 4: 5, 5: 3, 6: 1})
    assert fits.summary["model"][0] == "k-mixture"
    assert "Katz's K-mixture" in {row["series"] for row in fits.chart().data.values}


def test_nothing_to_list_is_explained(news):
    corpus = mw.Corpus.from_files(news)
    with pytest.raises(mw.InputError, match="list of terms is empty"):
        mw.compare(corpus, "topics", [])
    with pytest.warns(UserWarning, match="No term is typical"):
        mw.compare(corpus, "topics", language="zh")
    with pytest.warns(UserWarning, match="No term is of that"):
        mw.extract(corpus, language="zh")

import pickle
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import multiword as mw
from multiword.corpus import parts
from multiword.distributions import MODELS
from multiword.runtime.workers import Workers
from multiword.weighting.schemes import WEIGHTINGS

pytest.importorskip("sklearn")

from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

OIL = [
    "Crude oil rose. Traders sold crude oil again.",
    "The crude oil is cheap, and so are other crude oils.",
    "Traders want crude-oil. Much crude oil was shipped.",
    "Some crude oil was shipped.",
]
NANO = [
    "纳米材料很轻。我们研究纳米材料。",
    "納米材料的性能好。他们制备纳米材料。",
    "我们制备了纳米材料。这是纳米材料吗？",
    "研究纳米材料的性能。",
]
PIECES = [
    *("crude oil ", "Crude-oils ", "oil prices ", "oil ", "price ", "of ", "the ", "rose", ". "),
    *(", ", "\n", "纳米材料", "納米材料", "纳米", "的", "研究", "。"),
]
texts = st.lists(st.lists(st.sampled_from(PIECES), max_size=25).map("".join), max_size=6)


def same(one, other):
    return one.shape == other.shape and (one != other).nnz == 0


def test_columns_are_words_and_terms_with_variants_merged():
    vectorizer = mw.TermVectorizer(weighting="count").fit(OIL + NANO)
    assert {"crude oil", "纳米材料"} <= set(vectorizer.terms_)
    row = vectorizer.transform(["CRUDE OILS, crude oil; unheard 納米材料"]).toarray()[0]
    names = vectorizer.get_feature_names_out()
    expected = {"crude": 2, "oil": 2, "crude oil": 2, "纳米": 1, "材料": 1, "纳米材料": 1}
    assert dict(zip(names[row > 0], row[row > 0], strict=True)) == expected


def test_min_df_drops_rare_words_and_terms():
    documents = [*OIL, "Wheat crops, wheat crops"]
    every, common = (mw.TermVectorizer(weighting="count", min_df=n) for n in (1, 2))
    matrix = every.fit_transform(documents)
    kept = (matrix > 0).sum(axis=0).A1 >= 2
    assert same(matrix[:, kept], common.fit_transform(documents))
    assert list(every.get_feature_names_out()[kept]) == list(common.vocabulary_)
    assert set(every.terms_) > set(common.terms_)


def test_a_given_list_keeps_its_order_and_its_unseen_terms():
    terms = ["wheat crop", "crude oil", "Crude oils", "oil"]
    vectorizer = mw.TermVectorizer(terms, weighting="count", words=False).fit(OIL)
    assert vectorizer.get_feature_names_out().tolist() == ["wheat crop", "crude oil", "oil"]
    assert vectorizer.transform(["wheat crops and oil"]).toarray().tolist() == [[1, 0, 1]]
    assert mw.TermVectorizer(terms).fit(OIL).get_feature_names_out().tolist().count("oil") == 1


@given(texts, st.sampled_from([name for name in WEIGHTINGS if name != "surprisal"]))
def test_fit_transform_is_fit_then_transform_whatever_the_shards(documents, weighting):
    documents += OIL[:2]
    vectorizer = mw.TermVectorizer(weighting=weighting)
    matrix = vectorizer.fit_transform(iter(documents))
    corpus = mw.Corpus.from_texts(documents, workers=Workers(shard_characters=30))
    other = clone(vectorizer).fit(corpus)
    assert other.vocabulary_ == vectorizer.vocabulary_
    assert same(matrix, other.transform(documents))
    assert same(matrix[:1], vectorizer.transform(documents[:1]))


@given(texts)
def test_learnt_terms_are_counted_as_the_extractor_counts_them(documents):
    documents += OIL
    vectorizer = mw.TermVectorizer(weighting="count", words=False)
    totals = vectorizer.fit_transform(documents).sum(axis=0).A1
    terms = mw.extract(documents, vectorizer.method, min_count=2, max_words=vectorizer.max_words)
    assert list(zip(vectorizer.terms_, totals, strict=True)) == terms.table["term", "count"].rows()


@pytest.mark.parametrize("model", MODELS)
def test_surprisal_under_each_model(model):
    vectorizer = mw.TermVectorizer(["crude oil"], weighting="surprisal", model=model, norm=None)
    assert same(vectorizer.fit_transform(OIL + NANO), vectorizer.transform(OIL + NANO))
    copy = pickle.loads(pickle.dumps(vectorizer))
    rare, common = copy.transform(["crude oil, " * 9, "crude oil, " + "a " * 16])[:, -1].data
    assert np.inf > rare > common


@given(st.lists(st.lists(st.sampled_from(["oil", "Oil", "OIL", "tin", "Tin", ","])), max_size=5))
def test_salience_discounts_late_first_mentions_and_names(documents):
    documents.append(["tin", "oil"])
    salient, bursty = (
        mw.TermVectorizer(["tin oil"], weighting=name, norm=None)
        .fit_transform([" ".join(tokens) for tokens in documents])
        .toarray()
        for name in ("salience", "burstiness")
    )
    for column, feature in enumerate([["oil"], ["tin"], ["tin", "oil"]]):
        mentions = [
            [
                (at - tokens[:at].count(","), tokens[at][0].isupper())
                for at in range(len(tokens))
                if [token.lower() for token in tokens[at : at + len(feature)]] == feature
            ]
            for tokens in documents
        ]
        share = np.mean([all(capital for _, capital in found) for found in mentions if found])
        early = [(1 + found[0][0] / 20) ** (-1 / 3) if found else 0 for found in mentions]
        assert salient[:, column] == pytest.approx(bursty[:, column] * early * (1 - share**4 / 2))


@pytest.mark.parametrize("weighting", ["bm25", "salience"])
def test_a_document_cut_into_parts_is_one_row(monkeypatch, weighting):
    documents = [" ".join(OIL) * 3 + " Wheat fell. So traders left.", "", OIL[0], " ".join(OIL)]
    vectorizer = mw.TermVectorizer(["crude oil"], weighting=weighting)
    whole = vectorizer.fit_transform(documents)
    monkeypatch.setattr(parts, "LONGEST_PART", 120)
    corpus = mw.Corpus.from_texts(documents, workers=Workers(shard_characters=100))
    assert same(whole, vectorizer.fit_transform(corpus))


@pytest.mark.parametrize("weighting", WEIGHTINGS)
def test_unknown_text_is_a_zero_row(weighting):
    vectorizer = mw.TermVectorizer(weighting=weighting).fit(OIL)
    matrix = vectorizer.transform(["", "zebra 斑马"])
    assert (matrix.shape[0], matrix.nnz) == (2, 0)
    assert vectorizer.transform([]).shape == (0, matrix.shape[1])


def test_grid_search_in_other_processes():
    pipeline = make_pipeline(mw.TermVectorizer(), LinearSVC())
    grid = {"termvectorizer__weighting": ["burstiness", "bm25"]}
    search = GridSearchCV(pipeline, grid, cv=2, n_jobs=2, error_score="raise")
    search.fit(OIL + NANO, ["oil"] * 4 + ["nano"] * 4)
    assert search.predict(["crude oil", "纳米材料"]).tolist() == ["oil", "nano"]


@pytest.mark.parametrize(
    ("bad", "message"),
    [("oil", "string object received"), (["oil", None], "missing"), (["oil", np.nan], "missing")],
)
def test_bad_texts_are_value_errors(bad, message):
    for method in (mw.TermVectorizer().fit, mw.TermVectorizer().fit(OIL).transform):
        with pytest.raises(ValueError, match=message):
            method(bad)


@pytest.mark.parametrize("documents", [[], [""], ["?!"]])
def test_nothing_to_learn(documents):
    with pytest.raises(ValueError, match="texts"):
        mw.TermVectorizer().fit(documents)


@pytest.mark.parametrize(
    "options",
    [{"weighting": "tfidf"}, {"model": "x"}, {"min_df": 0.1}, {"norm": "l1"}, {"min_count": 0}],
)
def test_bad_parameters_are_named(options):
    with pytest.raises(ValueError, match=next(iter(options))):
        mw.TermVectorizer(**options).fit(OIL)


def test_unfitted():
    with pytest.raises(NotFittedError):
        mw.TermVectorizer().transform(OIL)
    with pytest.raises(NotFittedError):
        mw.TermVectorizer().get_feature_names_out()


def test_without_scikit_learn_the_message_gives_the_fix():
    code = "import sys, multiword; sys.modules['sklearn'] = None; multiword.TermVectorizer()"
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert 'pip install ".[sklearn]"' in result.stderr

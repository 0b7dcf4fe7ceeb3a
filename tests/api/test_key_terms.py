import pytest

import multiword as mw
from multiword.weighting.schemes import WEIGHTINGS

TEXTS = {
    "a": "Crude oil rose. The interest rate fell, and crude oil with it.",
    "b": "Nothing here.",
    "c": "The interest rate, the trade gap and the wheat crop.",
}
TERMS = ["wheat crop", "interest rate", "trade gap", "crude oil"]


def test_the_weightiest_come_first_and_the_list_breaks_ties():
    assert mw.key_terms(TEXTS, TERMS, 2, weighting="burstiness").drop("weight").rows() == [
        ("a", 1, "crude oil", 2),
        ("a", 2, "interest rate", 1),
        ("c", 1, "wheat crop", 1),
        ("c", 2, "trade gap", 1),
    ]


def test_by_default_the_earlier_of_two_equals_comes_first():
    assert mw.key_terms(TEXTS, TERMS, 2)["term"].to_list()[2:] == ["trade gap", "wheat crop"]


@pytest.mark.parametrize("weighting", WEIGHTINGS)
def test_the_weights_are_the_vectorizers(weighting):
    pytest.importorskip("sklearn")
    texts = list(TEXTS.values())
    vectorizer = mw.TermVectorizer(TERMS, weighting=weighting, words=False, norm=None)
    matrix = vectorizer.fit_transform(texts)
    found = mw.key_terms(texts, TERMS, weighting=weighting)
    assert len(found) == 5
    for document, _, term, weight, _ in found.rows():
        assert matrix[int(document), TERMS.index(term)] == weight


@pytest.mark.parametrize(("texts", "terms"), [([], TERMS), (TEXTS, []), (["no"], TERMS)])
def test_nothing_found_is_an_empty_table(texts, terms):
    assert mw.key_terms(texts, terms).shape == (0, 5)


def test_k_must_be_positive():
    with pytest.raises(mw.InputError, match="at least 1"):
        mw.key_terms(TEXTS, TERMS, 0)

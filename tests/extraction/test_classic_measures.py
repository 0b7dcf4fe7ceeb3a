from collections import Counter
from math import exp, isfinite, log, log2

import pytest
from counting import slow
from hypothesis import given, settings

import multiword as mw
from multiword.extraction.methods import METHODS
from multiword.languages.tags import FIRST_WORD, Gap

CLASSIC = list(METHODS)[list(METHODS).index("frequency") :]


def scores(texts, method, **options):
    return dict(mw.extract(texts, method, **options).table.select("term", "score").iter_rows())


def repeated(counts):
    return ["".join(f"{phrase}, " * count for phrase, count in counts.items())]


# With the shorter phrases inside: wind turbine 9, turbine blade 5, wind turbine blade 3.
NESTED = repeated({"wind turbine blade": 3, "wind turbine tower": 2, "wind turbine": 4})
NESTED += repeated({"turbine blade": 2})


def test_frequency_counts_nested_occurrences():
    assert list(scores(NESTED, "frequency").items())[:3] == [
        ("wind turbine", 9),
        ("turbine blade", 5),
        ("wind turbine blade", 3),
    ]


def test_c_value():
    assert scores(NESTED, "c-value") == pytest.approx(
        {
            "wind turbine": 9 - (3 + 2) / 2,
            "wind turbine blade": log2(3) * 3,
            "wind turbine tower": log2(3) * 2,
            "turbine blade": 5 - 3,
            "turbine tower": 0,
        }
    )
    blade = scores(NESTED, "c-value", min_words=1)["blade"]
    assert blade == pytest.approx(log2(1.1) * (5 - (5 + 3) / 2))


def test_a_term_that_is_twice_inside_a_longer_one_is_nested_in_it_once():
    found = scores(repeated({"data bus data bus": 1}), "combo-basic")
    assert found["data bus"] == pytest.approx(2 * log(2) + 0.75 * 3)
    assert found["data bus data bus"] == pytest.approx(0.1 * 4)


def test_nc_value():
    # Of the five terms, "wind" stands by two, and "blade" and "tower" by one each.
    found = scores(NESTED, "nc-value")
    assert found["wind turbine"] == pytest.approx(0.8 * 6.5 + 0.2 * (3 / 5 + 2 / 5))
    assert found["turbine blade"] == pytest.approx(0.8 * 2 + 0.2 * 3 * 2 / 5)
    assert found["wind turbine blade"] == pytest.approx(0.8 * 3 * log2(3))


def test_combo_basic():
    found = scores(NESTED, "combo-basic")
    assert found["wind turbine"] == pytest.approx(2 * log(9) + 0.75 * 2)
    assert found["wind turbine blade"] == pytest.approx(3 * log(3) + 0.1 * 2)


def test_association_equals_nltk_at_the_weakest_joint():
    nltk = pytest.importorskip("nltk.metrics.association").BigramAssocMeasures
    counts = {"wind turbine blade": 3, "wind turbine": 4, "wind farm": 1, "farm": 40, "blade": 6}
    texts, words = repeated(counts | {"degree of freedom": 2, "degree of risk": 1}), 74
    joints = {
        "wind turbine": (7, [(8, 7)]),
        "wind farm": (1, [(8, 41)]),
        "wind turbine blade": (3, [(8, 3), (7, 9)]),
        "degree of freedom": (2, [(3, 2)]),
    }
    measures = {
        "log-likelihood": lambda f, halves, n: (
            nltk.likelihood_ratio(f, halves, n) * (1 if nltk.pmi(f, halves, n) > 0 else -1)
        ),
        "t-score": nltk.student_t,
        "npmi": lambda f, halves, n: nltk.pmi(f, halves, n) / log2(n / f),
        "dice": nltk.dice,
    }
    for name, measure in measures.items():
        found = scores(texts, name)
        for term, (count, halves) in joints.items():
            assert found[term] == pytest.approx(min(measure(count, h, words) for h in halves))


def test_neighbours():
    texts = ["a wind farm is, a wind farm was, the wind farm is, wind farm is."]
    assert scores(texts, "accessor-variety") == {"wind farm": 2}
    assert scores(texts, "branching-entropy")["wind farm"] == pytest.approx(0.811278)


def test_document_measures():
    texts = ["wind farm, wind farm, wind farm, gear box", "gear box", "gear box", ""]
    assert scores(texts, "tf-idf") == pytest.approx(
        {"wind farm": 3 * (1 + log(5 / 2)), "gear box": 3 * (1 + log(5 / 4))}
    )
    chance = log2(1 - exp(-3 / 4))
    assert scores(texts, "ridf") == pytest.approx(
        {"wind farm": log2(4) + chance, "gear box": log2(4 / 3) + chance}
    )


def test_keyness_against_a_reference_corpus():
    texts = repeated({"wind farm": 8, "gear box": 1, "oil price": 1})
    reference = repeated({"Wind Farms": 2, "oil price": 38})
    assert scores(texts, "keyness", reference=reference) == pytest.approx(
        {
            "wind farm": 2 * (8 * log(8 / 2) + 2 * log(2 / 8)),
            "gear box": 2 * log(1 / 0.2),
            "oil price": -2 * (log(1 / 7.8) + 38 * log(38 / 31.2)),
        }
    )
    with pytest.raises(mw.InputError, match="reference"):
        scores(texts, "keyness", reference=[""])


def test_keyness_against_general_language():
    wordfreq = pytest.importorskip("wordfreq")
    found = scores(repeated({"wind turbine": 5, "family life": 5}), "keyness", all=True)
    for term in "wind turbine", "family life":
        expected = 20 * wordfreq.word_frequency(term, "en")
        assert found[term] == pytest.approx(2 * (5 * log(5 / expected) - 5 + expected), rel=1e-3)


def all_columns(texts, workers, method, **options):
    corpus = mw.Corpus(slow.corpus_of(texts, workers))
    return mw.extract(corpus, method, all=True, scores=CLASSIC, **options).table


@settings(max_examples=15)
@given(slow.texts(), slow.workers)
def test_neighbours_and_joints_equal_the_slow_ones(texts, workers):
    corpus = slow.SlowCorpus(texts)
    for key, row in slow.rows_by_key(all_columns(texts, workers, "ami")).items():
        found = corpus.occurrences[key]
        sides = [Counter(), Counter()]
        for document, start, end, _ in found:
            for side, at in zip(sides, (start - 1, end), strict=True):
                token = corpus.documents[document][at]
                side[token.singular if token.tag >= FIRST_WORD else object()] += 1
        entropies = [sum(c / len(found) * log2(len(found) / c) for c in s.values()) for s in sides]
        assert row["accessor-variety"] == min(map(len, sides))
        assert row["branching-entropy"] == pytest.approx(min(entropies))

        run = next(o.run for o in found if o.written.lower() == row["term"].lower())
        joints = [at for at in range(1, len(run)) if run[at].gap != Gap.HYPHEN]
        halves = [
            sum(max(corpus.count(slow.key_of(half)), len(found)) for half in (run[:at], run[at:]))
            for at in joints
        ]
        assert row["dice"] == pytest.approx(2 * len(found) / max(halves) if halves else 0)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("method", ["combined", "repetition", "c-value"])
@settings(max_examples=6)
@given(slow.texts())
def test_columns_are_finite_and_do_not_depend_on_shards(method, texts):
    table = all_columns(texts, slow.Workers, method, min_words=1)
    assert all(isfinite(value) for name in CLASSIC for value in table[name])
    cut = all_columns(texts, slow.tiny_workers, method, min_words=1)
    assert table.select("term", *CLASSIC).equals(cut.select("term", *CLASSIC))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("method", CLASSIC)
def test_next_to_no_text(method):
    for texts in [""], ["of the"], ["turbine"], ["turbine turbine turbine"]:
        found = scores(texts, method, min_words=1, all=method == "keyness")
        assert len(found) == "".join(texts).count("turbine")
        assert all(map(isfinite, found.values()))


@pytest.mark.parametrize("method", METHODS)
def test_a_corpus_of_no_documents(method):
    assert len(mw.extract([], method, scores=CLASSIC)) == 0


def test_a_phrase_that_is_seldom_a_noun_phrase_is_not_selected():
    texts = ["We sold the class A shares. " + "It paid ten cents a share. " * 3]
    assert scores(texts, "frequency", all=True)["a share"] == 4
    assert "a share" not in scores(texts, "frequency")

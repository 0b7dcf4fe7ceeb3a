"""Which sentences are read, and the vectors that come of them."""

from pathlib import Path

import numpy as np
import polars as pl
import pytest
from counting import slow
from hypothesis import given, settings

import multiword as mw
from multiword.corpus.building import build_corpus
from multiword.extraction.contextual.passages import choose_passages
from multiword.extraction.contextual.vectors import mean_vectors
from multiword.extraction.listing import rank
from multiword.extraction.pipeline import among, survey_candidates
from multiword.extraction.settings import Settings
from multiword.languages.tokenizer import Tokenizer
from multiword.reading.document import Document
from multiword.runtime.workers import Workers

SAMPLES = Path(__file__).parents[2] / "samples"


def passages(texts, budget=10**6, workers=Workers):
    documents = [Document(str(at), text) for at, text in enumerate(texts)]
    corpus = build_corpus(documents, Tokenizer(), workers())
    survey, eligible = survey_candidates(corpus, Settings(method="frequency"))
    score = survey.count / (survey.count + 1)
    found = choose_passages(survey, rank(survey, score, eligible), score, budget)
    phrase = pl.col("text").str.slice("start", pl.col("end") - pl.col("start"))
    return survey, found.with_columns(phrase=phrase)


@settings(max_examples=6)
@given(slow.texts())
def test_the_choice_does_not_depend_on_shards(texts):
    for budget in 15, 1000:
        whole, cut = (passages(texts, budget, w)[1] for w in (Workers, slow.tiny_workers))
        assert whole.equals(cut)


def test_offsets_mark_the_term_in_untidy_text():
    texts = ["A 😀 and  a wind\u00a0turbine &amp; its ro\u00adtor  blades.", "这种 纳米材料很好。"]
    survey, found = passages(texts)
    assert {"wind turbine", "rotor blades", "纳米材料"} <= set(found["phrase"])
    for term, phrase in found.select("term", "phrase").iter_rows():
        assert among(survey, [phrase])[term]


def test_a_sentence_without_end_is_read_in_short_passages_that_miss_nothing():
    words = [a + b + "ium" for a in "bcdfghjklm" for b in "aeiou"]
    _, found = passages([" and then the ".join(f"{word} rotor blade" for word in words)])
    assert {f"{word} rotor blade" for word in words} <= set(found["phrase"])
    assert max(len(text.split()) for text in found["text"]) <= 84


def test_the_budget_goes_to_the_best_candidates():
    texts = ["It is a wind turbine. " * 50, "A rotor blade broke in the storm last night."]
    assert set(passages(texts, budget=8)[1]["phrase"]) == {"wind turbine"}
    counts = dict(passages(texts)[1]["phrase"].value_counts().iter_rows())
    assert (counts["wind turbine"], counts["rotor blade"]) == (4, 1)


def test_a_term_is_read_only_in_its_own_language():
    _, found = passages(["这种纳米材料用于 wind turbine 的叶片。", "The rotor blade broke."])
    languages = dict(found.select("phrase", "language").iter_rows())
    assert (languages["纳米材料"], languages["rotor blade"]) == ("zh", "en")
    assert "wind turbine" not in languages


@pytest.mark.parametrize("threads", [1, 3])
def test_vectors_are_the_means_of_their_occurrences(toy, threads):
    _, found = passages([(SAMPLES / "en" / "cracking.txt").read_text("utf-8")])
    terms, vectors, seen = mean_vectors(found, toy, threads, None)
    assert terms.tolist() == sorted(set(found["term"])) and seen.max() > 1
    for term, vector in zip(terms[::5], vectors[::5], strict=True):
        each = []
        for text, start, end in found.filter(term=term).select("text", "start", "end").iter_rows():
            pieces, places = toy.split(text)
            (v,) = toy.encode([pieces])
            at = [i for i, (a, b) in enumerate(places, 1) if a < end and b > start]
            each.append([*v[at[0]], *v[at[-1]], *v[at[0] - 1], *v[at[-1] + 1], *v[at].mean(0)])
        np.testing.assert_allclose(vector, np.mean(each, axis=0), atol=0.01)


def test_a_term_past_the_encoders_reach_keeps_its_default_score(toy):
    text = "The wind turbine " + "x" * 1100 + " has a rotor blade."
    ours, default = (
        dict(mw.extract([text], method, all=True).table.select("term", "score").iter_rows())
        for method in ("contextual", "combined")
    )
    assert ours["rotor blade"] == pytest.approx(default["rotor blade"], rel=1e-4)
    assert ours["wind turbine"] != pytest.approx(default["wind turbine"], rel=1e-4)

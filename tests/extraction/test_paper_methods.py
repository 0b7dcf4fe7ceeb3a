"""The papers' four methods, against versions that follow the papers line by line."""

from collections import Counter, defaultdict
from fractions import Fraction
from itertools import combinations, product
from math import ceil, log2
from statistics import pvariance

import pytest
from counting import slow
from hypothesis import given
from hypothesis import strategies as st

import multiword as mw
from multiword.extraction.pipeline import rank_terms
from multiword.extraction.settings import Settings
from multiword.extraction.tabulating import tabulate
from multiword.languages.tags import FIRST_NOUN, FIRST_WORD, Gap


def extract(texts, workers, method, **options):
    corpus = slow.corpus_of(texts, workers)
    return slow.rows_by_key(tabulate(rank_terms(corpus, Settings(method, **options))))


def word_counts(corpus, run):
    count = corpus.count(slow.key_of(run))
    return count, [max(corpus.word_counts[token.singular], count) for token in run]


def mi(corpus, candidates, run):
    count, ratios = corpus.count(slow.key_of(run)), []
    for split in range(1, len(run)):
        left, right = (
            corpus.word_counts[half[0].singular]
            if len(half) == 1
            else len(candidates.get(slow.key_of(half), ()))
            for half in (run[:split], run[split:])
        )
        if split == 1 or (left and right):
            ratios.append(corpus.words * count / (max(left, count) * max(right, count)))
    return log2(max(ratios))


def ami(corpus, run, alpha=3, beta=0):
    count, words = word_counts(corpus, run)
    apart = [word - count for word in words if word != count]
    n, m = len(run), len(apart)
    return (n - 1) * alpha + log2(count) - sum(map(log2, apart)) + (n - m) * beta


def variance(corpus, run):
    return pvariance(word_counts(corpus, run)[1])


def shown(found):
    """The words of the form that is scored: the most frequent."""
    form = Counter(o.written for o in found).most_common(1)[0][0]
    return next(o.run for o in found if o.written == form)


@given(slow.texts(), slow.workers, st.integers(1, 2), st.floats(-4, 4), st.floats(-4, 4))
def test_scores(texts, workers, min_count, alpha, beta):
    options = {"min_count": min_count, "alpha": alpha, "beta": beta, "scores": ("mi",)}
    rows = extract(texts, workers, "variance", all=True, **options)
    corpus = slow.SlowCorpus(texts)
    candidates = corpus.candidates(min_count)
    assert rows.keys() == corpus.listed(min_count).keys()
    for key, row in rows.items():
        run = shown(candidates[key])
        expected = mi(corpus, candidates, run), ami(corpus, run, alpha, beta), variance(corpus, run)
        assert (row["mi"], row["score"], row["variance"]) == pytest.approx(expected, abs=1e-8)
    scores = [row["score"] for row in rows.values()]
    assert scores == sorted(scores, reverse=True)


def test_ami_of_a_worked_example():
    text = "wind turbine blade, " * 10 + "wind, " * 15 + "blade, " * 40
    row = extract([text], slow.Workers, "ami", all=True)["wind", "turbine", "blade"]
    assert row["score"] == pytest.approx(0.0931, abs=5e-5)


@pytest.mark.parametrize("method", ["mi", "ami", "variance"])
@given(slow.texts(), slow.workers, st.integers(1, 2), st.sampled_from(["1", "0.7", "0.5", "0.3"]))
def test_retention_and_selection(method, texts, workers, min_count, level):
    corpus = slow.SlowCorpus(texts)
    candidates, listed = corpus.candidates(min_count), corpus.listed(min_count)
    runs = {key: shown(found) for key, found in listed.items()}
    score = {
        key: round(mi(corpus, candidates, run) if method == "mi" else ami(corpus, run), 9)
        for key, run in runs.items()
    }
    best = sorted(score.values(), reverse=True)[: ceil(Fraction(level) * len(score))]

    candidate_sets = defaultdict(list)
    for key, found in listed.items():
        for occurrence in found:
            if occurrence.at_noun:
                candidate_sets[occurrence.document, occurrence.end].append(key)
    expected = set()
    for members in candidate_sets.values():
        winners = [key for key in members if score[key] == max(map(score.get, members))]
        if method == "variance":
            least = min(variance(corpus, runs[key]) for key in members)
            winners = [key for key in winners if variance(corpus, runs[key]) == least]
        if winners and score[winners[0]] >= best[-1]:
            expected.add(max(winners, key=len))

    found = extract(texts, workers, method, min_count=min_count, retain=float(level))
    assert set(found) == expected


def common_runs(first, second):
    """The maximal runs of words in both sentences; the last word may differ in number."""
    first, second = [*first, first[0]], [*second, second[0]]

    def same(i, j):
        words = first[i].tag >= FIRST_WORD and second[j].tag >= FIRST_WORD
        return words and first[i].singular == second[j].singular

    def go_on(i, j):
        def form(sentence, at):
            return sentence[at].singular if sentence[at + 1].word == ("of",) else sentence[at].word

        return same(i, j) and form(first, i) == form(second, j)

    for i, j in product(range(1, len(first)), range(1, len(second))):
        if same(i, j) and not go_on(i - 1, j - 1):
            size = 1
            while go_on(i + size - 1, j + size - 1) and same(i + size, j + size):
                size += 1
            while size and min(first[i + size - 1].tag, second[j + size - 1].tag) < FIRST_NOUN:
                size -= 1
            edges = first[i], second[j], first[i + size], second[j + size]
            if size and all(token.gap != Gap.HYPHEN for token in edges):
                yield first[i : i + size]


@given(slow.texts(), slow.workers, st.integers(1, 3))
def test_repetition_equals_comparing_every_pair_of_sentences(texts, workers, min_count):
    corpus = slow.SlowCorpus(texts)
    repeated = {
        slow.key_of(run)
        for document in range(len(texts))
        for pair in combinations(corpus.sentences(document), 2)
        for run in common_runs(*pair)
    }
    rows = extract(texts, workers, "repetition", min_count=min_count)
    assert rows.keys() == repeated & corpus.listed(min_count).keys()
    assert [row["score"] for row in rows.values()] == sorted(map(corpus.count, rows), reverse=True)


def test_mi_lists_the_shorter_of_equals_first():
    table = mw.extract(["They met near some old harbour. Heat pumps."], "mi", all=True).table
    assert table["score"].n_unique() == 1
    assert table["words"].is_sorted()

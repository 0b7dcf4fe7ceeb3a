import re
from collections import Counter
from unittest.mock import patch

import pytest
from counting import slow
from hypothesis import given, settings
from hypothesis import strategies as st

from multiword.counting import keys
from multiword.counting.matching import Matcher, count_by_document
from multiword.extraction.pipeline import rank_terms
from multiword.extraction.settings import Settings
from multiword.extraction.tabulating import tabulate


def candidates(corpus, **options):
    return tabulate(rank_terms(corpus, Settings("ami", all=True, **options)))


@given(slow.texts(), slow.workers, st.integers(1, 3), st.integers(2, 6))
def test_counts_and_documents_equal_the_slow_ones(texts, workers, min_count, longest):
    corpus, expected = slow.corpus_of(texts, workers), slow.SlowCorpus(texts)
    rows = slow.rows_by_key(candidates(corpus, min_count=min_count, max_words=longest))
    assert corpus.words == expected.words
    assert {key: (row["count"], row["documents"]) for key, row in rows.items()} == {
        key: (len(found), len({o.document for o in found}))
        for key, found in expected.listed(min_count, longest).items()
    }


@settings(max_examples=20)
@given(slow.texts(), st.sampled_from([1, 3, 10]))
def test_blocks_of_tokens_leave_no_trace(texts, block):
    corpus = slow.corpus_of(texts)
    with patch.object(keys, "_BLOCK", block):
        in_blocks = candidates(corpus, min_count=1)
    assert in_blocks.equals(candidates(corpus, min_count=1))


@pytest.mark.parametrize(
    "forms",
    [
        ("central bank of Mexico", "central banks of Mexico"),
        ("level of profits", "levels of profit"),
    ],
)
def test_forms_that_differ_by_one_letter_inside_are_both_listed(forms):
    table = candidates(slow.corpus_of([f"We saw the {form}." for form in forms]), min_count=2)
    assert set(forms) in [{term, *others} for term, others in table["term", "variants"].rows()]


@given(slow.texts(), slow.workers)
def test_the_commonest_form_or_its_singular_is_shown_and_the_rest_are_variants(texts, workers):
    texts = [text.lower() for text in texts]  # a capital may be a sentence's or a heading's
    occurrences = slow.SlowCorpus(texts).occurrences
    for key, row in slow.rows_by_key(candidates(slow.corpus_of(texts, workers))).items():
        forms = Counter(o.written for o in occurrences[key])
        plurals = {o.written: sum(t.word != t.singular for t in o.run) for o in occurrences[key]}
        commonest = forms.most_common(1)[0][0]
        others = sorted(set(forms) - {commonest}, key=lambda f: (-forms[f], f))
        fewer = [form for form in others if plurals[form] < plurals[commonest]]
        in_use = 8 * sum(forms[form] for form in fewer) >= forms.total()
        marks = {form: re.sub("[a-z]", "", form) for form in forms}
        singulars = [form for form in fewer if in_use and marks[form] == marks[commonest]]
        assert row["term"] == [*singulars, commonest][0]
        assert row["variants"] == [form for form in [commonest, *others] if form != row["term"]]
        assert any(form in row["example"] for form in forms)
        assert row["example"] in texts[int(row["source"])]


def test_a_capital_that_only_opens_sentences_is_not_shown():
    text = "Wind turbines turn. Wind turbines hum. We like wind turbines, the wind, and more wind."
    rows = slow.rows_by_key(candidates(slow.corpus_of([text])))
    assert rows["wind", "turbine"]["term"] == "wind turbines"


@given(slow.texts(), slow.workers)
def test_the_matcher_counts_as_extraction_does(texts, workers):
    corpus, occurrences = slow.corpus_of(texts, workers), slow.SlowCorpus(texts).occurrences
    table = candidates(corpus, min_words=1)
    matcher = Matcher.of(table["term"].to_list(), corpus.tokenizer)
    counts = count_by_document(corpus, matcher)
    assert matcher.terms == tuple(table["term"])
    for number, (key, row) in enumerate(slow.rows_by_key(table).items()):
        found = counts.slice(number, number + 1)
        assert (found.counts.sum(), len(found.counts)) == (row["count"], row["documents"])
        by_document = dict(zip(found.documents, found.counts, strict=True))
        assert by_document == Counter(o.document for o in occurrences[key])


@pytest.mark.parametrize("method", ["mi", "variance", "repetition"])
@settings(max_examples=8)
@given(slow.texts())
def test_shards_and_partitions_leave_no_trace(method, texts):
    whole, cut = (
        tabulate(rank_terms(corpus, Settings(method)))
        for corpus in (slow.corpus_of(texts), slow.corpus_of(texts, slow.tiny_workers))
    )
    assert whole.equals(cut)

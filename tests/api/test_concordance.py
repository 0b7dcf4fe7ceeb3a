import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len
from running import invoke

import multiword as mw
from multiword.api.corpus import as_corpus
from multiword.corpus import parts
from multiword.runtime.workers import Workers

PIECES = [
    *("crude oil ", "Crude-oil ", "oil prices ", "oil ", "price ", "of ", "the ", "rose", " "),
    *(". ", ", ", "\n", "\r\n", "\u200b", "😀", "纳米材料", "納米材料", "纳米", "的", "研究", "。"),
]
texts = st.lists(st.lists(st.sampled_from(PIECES), max_size=25).map("".join), max_size=6)
TERMS = ["crude oil", "纳米材料", "oil price"]


def concordance(texts, terms, **options):
    return as_corpus(texts).concordance(terms, **options)


def sharded(documents, characters):
    return mw.Corpus.from_texts(documents, workers=Workers(shard_characters=characters))


def test_lines_keep_to_their_document_and_slice_its_text():
    documents = {
        "a": "Prices of Crude-oils rose.",
        "b": "crude  oil",
        "c": "我们研究納米材料的性能。",
    }
    assert concordance(documents, TERMS).rows() == [
        ("crude oil", "a", "Prices of ", "Crude-oils", " rose.", 10, 20),
        ("crude oil", "b", "", "crude oil", "", 0, 10),
        ("纳米材料", "c", "我们研究", "納米材料", "的性能。", 4, 8),
    ]
    assert concordance(documents, TERMS, exact=True)["document"].to_list() == ["b"]


def test_a_chinese_character_is_two_columns_wide():
    line = concordance(["我们研究纳米材料的性能。"], TERMS, width=6).row(0, named=True)
    assert (line["left"], line["right"]) == ("研究", "的性能")


@given(texts, st.integers(0, 30), st.none() | st.integers(1, 4))
def test_lines_fit_and_do_not_depend_on_shards(documents, width, limit):
    lines = concordance(documents, TERMS, width=width, limit=limit)
    assert lines.equals(concordance(sharded(documents, 20), TERMS, width=width, limit=limit))
    assert all(cell_len(text) <= width for side in ("left", "right") for text in lines[side])
    everything = concordance(documents, TERMS, width=width)
    assert set(lines.rows()) <= set(everything.rows())
    for term in TERMS:
        kept, found = lines.filter(term=term), everything.filter(term=term)
        assert len(kept) == min(len(found), limit or len(found))
        assert kept["document"].n_unique() == min(found["document"].n_unique(), len(kept))


def test_a_limit_spreads_evenly():
    lines = concordance(["crude oil, crude oil"] * 9, TERMS, limit=3)
    assert lines.select("document", "start").rows() == [("0", 0), ("3", 0), ("6", 0)]


def test_offsets_count_from_the_start_of_a_document_that_spans_shards(monkeypatch):
    monkeypatch.setattr(parts, "LONGEST_PART", 64)
    text = "The price of crude oil rose. " * 20
    lines = concordance(sharded([text, text], 50), ["crude oil"], limit=30)
    assert lines["start"].to_list() == [13 + 29 * n for n in range(15)] * 2


@given(texts.filter(len), st.sampled_from(["ami", "repetition"]))
def test_the_matcher_counts_what_the_extractor_counted(documents, method):
    corpus = sharded(documents, 60)
    terms = mw.extract(corpus, method, all=True)
    found = concordance(corpus, terms)["term"].to_list()
    assert [found.count(term) for term in terms] == terms.table["count"].to_list()


@pytest.mark.parametrize("options", [{"width": -1}, {"limit": 0}])
def test_bad_options_are_named(options):
    with pytest.raises(mw.InputError, match=next(iter(options))):
        concordance(["crude oil"], TERMS, **options)


def test_kwic_writes_a_table(tmp_path):
    (tmp_path / "a.txt").write_text("So Crude oil rose.", encoding="utf-8")
    result = invoke(["kwic", str(tmp_path), "--term", "crude oil"])
    assert result.stdout.splitlines()[1].split("\t")[2:] == [
        "So ",
        "Crude oil",
        " rose.",
        "3",
        "12",
    ]
    assert "--term" in str(invoke(["kwic", str(tmp_path)]).exception)

"""The short cut for a few phrases finds just what trying every token finds."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

import multiword as mw
from multiword.counting.matching import Matcher
from multiword.languages.tokenizer import Tokenizer

PIECES = [
    *(
        "crude oil",
        " Crude-Oil ",
        " oils ",
        " oil ",
        " of ",
        "-",
        " degrees of freedom",
        ". ",
        "\n",
    ),
    *(
        "纳米",
        "材料",
        "納米材料",
        "料",
        "米材",
        "碳纳米管",
        "乾燥",
        "乾坤",
        "干",
        "燥",
        "X射线",
        "3",
        "，",
    ),
]
FILLER = " And so it goes on." * 100


@given(
    st.lists(st.sampled_from(PIECES), min_size=10, max_size=40),
    st.lists(st.tuples(st.integers(0, 200), st.integers(1, 14)), max_size=4),
    st.booleans(),
)
def test_it_finds_what_the_full_matcher_finds(pieces, cuts, exact):
    text = "".join(pieces)
    excerpts = [text[at % len(text) :][:size] for at, size in cuts]
    phrases = ["crude oil", "米材料", *(e for e in excerpts if any(map(str.isalpha, e)))]
    shard = mw.Corpus.from_texts([text, FILLER + text]).sharded.shards[0].open()
    matcher = Matcher.of(phrases, Tokenizer(), exact=exact)
    quick, full = matcher.find(shard), replace(matcher, endings=None).find(shard)
    assert [column.tolist() for column in quick] == [column.tolist() for column in full]


@pytest.mark.parametrize("exact", [False, True])
@pytest.mark.parametrize("phrase", ["crude oil", "纳米材料", "納米材料", "X射线", "深度 CNN"])
def test_it_is_used_for_ordinary_phrases(phrase, exact):
    assert Matcher.of([phrase], Tokenizer(), exact=exact).endings

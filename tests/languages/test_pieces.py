"""Cutting the distinct pieces of a text, against giving the segmenter all of it."""

import re
from pathlib import Path
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from multiword.languages.characters import Kind, encode, fold, kinds_of
from multiword.languages.chinese import pieces
from multiword.languages.chinese.segmenter import Segmenter
from multiword.languages.spellings import Memo, vocabulary_of
from multiword.languages.wordlists import zipf_frequencies

OWN = ("石墨烯", "幂等", "高镍三元正极前驱体")
WORDS = [*OWN, *"研究生 生命 起源 的 通货膨胀 中华人民共和国 一帆风顺 神經網絡 𠮷 ， a".split()]  # noqa: SIM905
SEGMENTERS = Segmenter(), Segmenter(OWN)


def cuts(segmenter, text):
    codes = encode(f"\n{text}\n")
    han = kinds_of(codes) == Kind.HAN
    begins, gaps = segmenter._cut(fold(codes) * han)
    found = segmenter.cut(codes, han)
    return [column.tolist() for column in found], [(begins & han).tolist(), gaps.tolist()]


@given(
    st.lists(st.sampled_from(WORDS), max_size=20).map("".join),
    st.sampled_from(SEGMENTERS),
    st.sampled_from([1, 2, 5, 1000]),
    st.sampled_from([0, 20, 1000]),
)
def test_pieces_are_cut_as_the_whole_is(text, segmenter, block, capacity):
    with patch.multiple(pieces, _BLOCK=block, _CAPACITY=capacity):
        found, expected = cuts(segmenter, text)
    assert found == expected


@pytest.mark.parametrize("source", ["words", "prose"])
def test_no_word_of_the_segmenter_is_cut_apart(source):
    """This fails if rjieba gains words that the built table lacks."""
    if source == "words":
        text = "，".join(w for w in zipf_frequencies("zh").words() if not re.search(r"(.)\1", w))
    else:
        samples = sorted((Path(__file__).parents[2] / "samples").rglob("*.txt"))
        text = "".join(path.read_text("utf-8") for path in samples)
    found, expected = cuts(Segmenter(), text)
    assert sum(found[0]) > 500
    assert found == expected


def test_later_words_do_not_decide_between_equal_cuts():
    words = zipf_frequencies("zh").words()[1000:1200]
    assert len({tuple(cuts(Segmenter(), f"看看看着{w}")[0][0][:4]) for w in words}) == 1


prints = st.lists(st.integers(0, 9) | st.integers(0, 2**64 - 2), max_size=60)


@given(prints)
def test_a_vocabulary_is_what_unique_gives(values):
    values = np.array(values, np.uint64)
    spellings, first, number = vocabulary_of(values)
    assert spellings.tolist() == np.unique(values).tolist() == values[first].tolist()
    assert spellings[number].tolist() == values.tolist()


@given(st.lists(prints, max_size=4))
def test_a_memo_learns_each_spelling_once(batches):
    memo, learnt = Memo(), []
    for batch in batches:
        spellings = np.unique(np.array(batch, np.uint64))

        def learn(new, spellings=spellings):
            learnt.extend(spellings[new].tolist())
            return np.arange(len(learnt) - len(new), len(learnt))

        assert [learnt[row] for row in memo.look_up(spellings, learn)] == spellings.tolist()
    assert len(learnt) == len(set(learnt))

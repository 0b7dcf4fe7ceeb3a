"""The whole-array algorithms, against slow and obvious ones."""

from functools import cache
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array, eye_array

from multiword.alignment import sentences
from multiword.alignment.candidates import Scores
from multiword.alignment.documents import bare_name
from multiword.alignment.hmm import jump_weights, posteriors
from multiword.alignment.sentences import Side, align_sentences
from multiword.alignment.similarity import BEADS, Similarity

SEEDS = st.integers(0, 2**32 - 1)
WORDS = 400


@given(SEEDS, st.integers(1, 4), st.integers(1, 3))
def test_posteriors_sum_over_every_alignment(seed, steps, positions):
    chance = np.random.default_rng(seed)
    affinity, unlinked = chance.random((steps, positions)), chance.random(steps) + 0.01
    jumps = jump_weights(positions + 1, 0.2)
    expected, total = np.zeros((steps, positions)), 0
    for path in product([None, *range(positions)], repeat=steps):
        weight, last = 1, 0
        for step, at in enumerate(path):
            weight *= unlinked[step] if at is None else affinity[step, at] * jumps[at, last]
            last = last if at is None else at
        total += weight
        for step, at in enumerate(path):
            if at is not None:
                expected[step, at] += weight
    padded = np.pad(affinity, (0, 1))[..., None].astype(np.float32)
    found = posteriors(padded, np.append(unlinked, 1)[:, None].astype(np.float32), jumps)
    assert found[..., 0] == pytest.approx(np.pad(expected / total, (0, 1)), abs=1e-5)


def test_the_next_word_is_the_likeliest_jump():
    assert jump_weights(6, 0.1)[:, 2].argmax() == 3


@given(SEEDS, st.integers(1, 12))
def test_the_best_run_beats_every_other(seed, length):
    chance = np.random.default_rng(seed)
    belief, costs = chance.random((1, length)), chance.random((3, 1, length))
    holding, opening, closing = costs[:, 0]
    scores = {
        (i, j): (belief[0] - holding)[i : j + 1].sum() - opening[i] - closing[j]
        for j in range(length)
        for i in range(j + 1)
    }
    first, last = Scores.of(belief, costs).best()
    assert (first[0], last[0]) == max(scores, key=scores.get)


def sides_of(*bags):
    """In a made-up pair of languages whose words are spelt alike."""
    sides = [
        Side(csr_array(bag), bag.sum(axis=1), np.zeros(len(bag), int), np.arange(len(bag)) > 0)
        for bag in bags
    ]
    counts = [bag.sum(axis=0) for bag in bags]
    return *sides, Similarity.of(eye_array(WORDS, format="csr"), counts, (0.7, 0.7))


def random_sentences(chance, number):
    sizes = chance.integers(4, 20, number)
    return chance.multinomial(sizes, np.full(WORDS, 1 / WORDS)).astype(np.float32)


@given(SEEDS)
def test_the_chain_of_beads_is_the_best_one(seed):
    chance = np.random.default_rng(seed)
    pool = random_sentences(chance, 4)
    en, zh, similarity = sides_of(*(pool[chance.integers(0, 4, size)] for size in (7, 6)))
    stretches = en.stretch(0, 7), zh.stretch(0, 6)
    gains = similarity.words(*stretches) + similarity.lengths(*stretches)
    gains = dict(zip(BEADS, gains + sentences._PRIOR[:, None, None], strict=True))

    @cache
    def best(i, j):
        if not i or not j:
            return 0
        fitting = [(a, b) for a, b in BEADS if a <= i and b <= j]
        beads = (best(i - a, j - b) + gains[a, b][i - 1, j - 1] for a, b in fitting)
        return max(best(i - 1, j), best(i, j - 1), *beads)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sentences, "_ROWS", 3)
        first, end, _ = align_sentences(en, zh, similarity)
    shapes = map(tuple, (end - first).T.tolist())
    found = sum(gains[shape][i - 1, j - 1] for shape, i, j in zip(shapes, *end, strict=True))
    assert found == pytest.approx(best(7, 6), abs=1e-3)


def test_passages_far_longer_than_the_band_may_be_missing():
    text = random_sentences(np.random.default_rng(0), 1200)
    kept = np.r_[0:700, 950:1200], np.r_[0:100, 400:1200]
    first, end, _ = align_sentences(*sides_of(text[kept[0]], text[kept[1]]))
    right = (kept[0][first[0]] == kept[1][first[1]]) & ((end - first) == 1).all(axis=0)
    assert right.sum() >= 0.98 * len(np.intersect1d(*kept))


@pytest.mark.parametrize(
    ("english", "chinese"),
    [
        ("en-US/guide.html", "zh-CN/guide.html"),
        ("guide.md", "guide.zh-Hant-TW.md"),
        ("Guide_EN.docx", "guide_zh_CN.docx"),
        ("guideEn.txt", "guideCN.txt"),
        ("合同（英文）.pdf", "合同（中文版）.pdf"),
        ("English/1 report.txt", "Simplified Chinese/1 report.txt"),
        ("report2_英.txt", "report2_中.txt"),
    ],
)
def test_marks_of_language_leave_a_name(english, chinese):
    assert bare_name(english) == bare_name(chinese)


def test_the_rest_of_a_name_stays():
    names = ["garden.txt", "gard.txt", "1-2.txt", "12.txt", "中国.txt", "英国.txt"]
    assert len(set(map(bare_name, names))) == len(names)

from math import exp, log, log2, sqrt

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array
from scipy.stats import poisson

from multiword.weighting.features import Rows
from multiword.weighting.schemes import find_weighting, unit_rows

tables = st.lists(st.lists(st.integers(0, 4), min_size=3, max_size=3), min_size=2, max_size=8)


def rows_of(table):
    matrix = csr_array(np.array(table, np.int32))
    counts, lengths = matrix.data, np.sum(table, axis=1) + 5
    return Rows(matrix.indptr, matrix.indices, counts, 70 * (counts - 1), counts % 2 == 1, lengths)


def slow_weight(name, count, column, length, mean_length):
    n, df = len(column), sum(k > 0 for k in column)
    tf, idf = 1 + log(count), log((1 + n) / (1 + df)) + 1
    saturated = count * 2.2 / (count + 1.2 * (0.25 + 0.75 * length / mean_length))
    bursty = tf * idf * sqrt((sum(k > 1 for k in column) + 0.5) / (df + 4))
    position, capitalised = 70 * (count - 1), sum(k % 2 for k in column) / df  # as in rows_of
    return {
        "count": count,
        "tf-idf": tf * idf,
        "burstiness": bursty,
        "salience": bursty * (1 + position / 20) ** (-1 / 3) * (1 - capitalised**4 / 2),
        "bm25": saturated * log(1 + (n - df + 0.5) / (df + 0.5)),
        "ridf": tf * max(log2(n / df) + log2(1 - exp(-sum(column) / n)), 0),
    }[name]


@pytest.mark.parametrize("name", ["count", "tf-idf", "burstiness", "salience", "bm25", "ridf"])
@given(table=tables)
def test_weights_follow_their_formulas(name, table):
    rows = rows_of(table)
    expected = [
        slow_weight(name, count, [other[at] for other in table], length, rows.lengths.mean())
        for row, length in zip(table, rows.lengths, strict=True)
        for at, count in enumerate(row)
        if count
    ]
    assert find_weighting(name)(rows, 3)(rows) == pytest.approx(expected)


@given(tables)
def test_tf_idf_is_scikit_learns(table):
    text = pytest.importorskip("sklearn.feature_extraction.text")
    rows = rows_of(table)
    expected = text.TfidfTransformer(sublinear_tf=True).fit_transform(table).toarray()
    weights = unit_rows(rows, find_weighting("tf-idf")(rows, 3)(rows))
    assert weights == pytest.approx(expected[expected > 0])


def test_surprisal_is_the_tail_of_each_features_own_fit():
    table = np.random.default_rng(0).poisson([0.5, 3], (2000, 2))
    rows = rows_of(table)
    weights = find_weighting("surprisal", "poisson")(rows, 2)(rows)
    tail = poisson.sf(rows.counts - 1, table.mean(axis=0)[rows.columns])
    assert weights == pytest.approx(-np.log2(tail), rel=0.02)

"""`Runs` against lists of lists."""

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from multiword.counting.runs import Runs


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.lists(st.integers(0, 9), max_size=4), max_size=6), st.randoms())
def test_runs_act_like_lists_of_lists(lists, random):
    runs = Runs.of_sizes(np.array([len(run) for run in lists], np.int64))
    flat = np.array([value for run in lists for value in run], np.int64)
    assert len(runs) == len(lists)
    assert runs.owners().tolist() == [at for at, run in enumerate(lists) for _ in run]
    assert runs.places().tolist() == [place for run in lists for place in range(len(run))]
    assert runs.sum(flat).tolist() == [sum(run) for run in lists]
    assert runs.reduce(np.maximum, flat).tolist() == [max(run, default=0) for run in lists]

    chosen = random.choices(range(len(lists)), k=len(lists))
    taken, entries = runs.take(np.array(chosen, np.int64))
    assert taken.sizes.tolist() == [len(lists[at]) for at in chosen]
    assert flat[entries].tolist() == [value for at in chosen for value in lists[at]]

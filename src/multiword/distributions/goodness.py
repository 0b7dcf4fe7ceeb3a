"""How well fitted probabilities match the documents seen at each count."""

import numpy as np
from scipy.special import betainc, chdtrc, xlogy

from multiword.arrays import Floats
from multiword.distributions.sample import Sample

MIN_EXPECTED = 5


def errors(sample: Sample, chance: Floats) -> tuple[Floats, Floats]:
    """Gross and local error (Eq. 5, 6), in percentage points, over the counts that were seen."""
    cells = sample.cells
    gap = 100 * np.abs(cells.documents / sample.total_documents - chance) * (cells.documents > 0)
    return cells.sum(gap), cells.sum(gap * (cells.count >= 2))


def goodness_of_fit(sample: Sample, chance: Floats, parameters: int) -> dict[str, Floats]:
    """Pearson's test on pooled cells or, where too few are left, an exact binomial test.

    The parameters come from the counts before pooling, so taking a degree of freedom off for
    each would reject true models too often (Chernoff and Lehmann 1954). None is taken off.
    `chi_square` and `degrees_of_freedom` are NaN where the exact test gave `p_value`.
    """
    statistic, pools = _pooled_chi_square(sample, chance)
    freedom = pools - 1
    dense = freedom > parameters
    p_value = _exact_p_value(sample, chance)
    p_value[dense] = chdtrc(freedom[dense], statistic[dense])
    statistic[~dense] = freedom[~dense] = np.nan
    return {"chi_square": statistic, "degrees_of_freedom": freedom, "p_value": p_value}


def _pooled_chi_square(sample: Sample, chance: Floats) -> tuple[Floats, Floats]:
    """Join neighbouring counts, from 0 up, until each pool expects five documents."""
    cells, total = sample.cells, sample.total_documents
    # Running sums in fixed point are exact, so a term's pools do not depend on the terms before.
    unit = 2.0**44
    expected = np.cumsum(np.rint(chance * unit).astype(np.int64))
    observed = np.cumsum(cells.documents.astype(np.int64))
    least = int(np.ceil(MIN_EXPECTED / total * unit))
    statistic, pools = np.zeros((2, len(sample)))

    terms = np.arange(len(sample))
    last = cells.starts[1:] - 1
    expected_at, observed_at = np.r_[0, expected[last]][:-1], np.r_[0, observed[last]][:-1]
    expected_end, observed_end = expected_at + int(unit), observed_at + total
    while len(terms):
        edge = np.searchsorted(expected, expected_at + least)
        final = edge > last[terms]
        edge = np.minimum(edge, last[terms])
        final |= expected_end[terms] - expected[edge] < least
        expected_to = np.where(final, expected_end[terms], expected[edge])
        observed_to = np.where(final, observed_end[terms], observed[edge])
        documents = (expected_to - expected_at) / unit * total
        statistic[terms] += (observed_to - observed_at - documents) ** 2 / documents
        pools[terms] += 1
        terms, expected_at, observed_at = terms[~final], expected_to[~final], observed_to[~final]
    return statistic, pools


def _exact_p_value(sample: Sample, chance: Floats) -> Floats:
    """The two-sided binomial test of the worst of the cells 0, 1, 2 and 3+, times four."""
    total = sample.total_documents
    first = sample.cells.starts[:-1] + np.arange(3)[:, None]
    seen, share = sample.cells.documents[first], chance[first]
    seen = np.vstack([seen, total - seen.sum(axis=0)])
    share = np.clip(np.vstack([share, 1 - share.sum(axis=0)]), 1e-16, 1 - 1e-16)
    rest = total - seen
    deviance = xlogy(seen, seen / (total * share)) + xlogy(rest, rest / (total * (1 - share)))
    worst = deviance.argmax(axis=0), np.arange(len(sample))
    seen, share = seen[worst], share[worst]
    # Too few documents inside a cell is too many outside it.
    few = seen < total * share
    seen, share = np.where(few, total - seen, seen), np.where(few, 1 - share, share)
    return np.asarray(np.minimum(2 * 4 * betainc(seen, total - seen + 1, share), 1))

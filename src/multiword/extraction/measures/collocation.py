"""Association measures for two words, applied to a longer term at its weakest joint."""

from collections.abc import Callable

import numpy as np

from multiword.arrays import Array, Columns, distinct, run_lengths, run_starts, stack
from multiword.corpus.stored import ShardedCorpus, StoredShard
from multiword.counting.keys import KeyTable, Phrases
from multiword.counting.matching import find_keys, reach
from multiword.counting.spans import Spans
from multiword.counting.survey import Survey
from multiword.distributions.keyness import deviance
from multiword.options.extraction import SelectionOptions

Formula = Callable[[Array, Array, Array, int], Array]
"""From the counts of a term, of its two halves, and of the corpus's words."""


def log_likelihood(count: Array, left: Array, right: Array, words: int) -> Array:
    """G² of the two-by-two table, negative where the halves meet less often than by chance."""
    # A word that repeats itself is in both halves, and can leave less than nothing for the rest.
    neither = np.maximum(words - left - right + count, 0)
    g2 = (
        deviance(count, left * right / words)
        + deviance(left - count, left * (words - right) / words)
        + deviance(right - count, (words - left) * right / words)
        + deviance(neither, (words - left) * (words - right) / words)
    )
    return np.asarray(np.where(count * words < left * right, -g2, g2))


def t_score(count: Array, left: Array, right: Array, words: int) -> Array:
    return np.asarray((count - left * right / words) / np.sqrt(count))


def npmi(count: Array, left: Array, right: Array, words: int) -> Array:
    """Pointwise mutual information over -log p(term): 1 for halves that never part."""
    return np.asarray(np.log(count * words / (left * right)) / np.log(words / count))


def dice(count: Array, left: Array, right: Array, words: int) -> Array:
    return np.asarray(2 * count / (left + right))


def count_keys(corpus: ShardedCorpus, table: KeyTable, words: int) -> Array:
    """How often each of the table's phrases, of up to that many words, occurs in a corpus."""
    counts = np.zeros(len(table))
    for terms, found in corpus.workers.map("Counting", _count, corpus.shards, table, reach(words)):
        counts[terms] += found
    return counts


def _count(stored: StoredShard, table: KeyTable, longest: int) -> tuple[Array, Array]:
    term = find_keys(Phrases(stored.open()), table, longest).term
    starts = run_starts(term)
    return term.take(starts), run_lengths(starts, len(term))


def _joints(spans: Spans) -> Columns:
    """A row for each place between two words of a term, with the keys of the halves."""
    phrases, joints = spans.phrases, [{"row": spans.start[:0], "at": spans.start[:0]}]
    joints += [{"row": rows, "at": at} for rows, at in spans.positions()][1:]
    row, at = stack(joints).values()
    row, at = row[phrases.free.take(at)], at[phrases.free.take(at)]
    return {
        "term": spans.term.take(row),
        "left": phrases.keys(spans.start.take(row), at),
        "right": phrases.keys(at, spans.end.take(row)),
    }


def at_weakest_joint(formula: Formula, survey: Survey, options: SelectionOptions) -> Array:
    """The least score over the ways to cut each term in two; 0 for a single word."""
    if not len(survey):
        return np.zeros(0)
    term, left, right = stack(survey.visit_terms("Scoring", _joints)).values()
    # Few halves are candidates ("degree of"), so they are counted afresh.
    keys, _, half = distinct(np.concatenate([left, right]))
    halves = count_keys(survey.corpus, KeyTable(keys), options.max_words).take(half)
    count = survey.count.take(term).astype(float)
    left, right = np.maximum(halves.reshape(2, -1), count)
    least = np.full(len(survey), np.inf)
    np.minimum.at(least, term, formula(count, left, right, survey.totals.words))
    return np.where(least == np.inf, 0, least)

"""Measures built on a term's count and on the candidates that hold it or that it holds."""

from collections.abc import Iterator

import numpy as np

from multiword.arrays import Array, distinct, ranges
from multiword.counting.spans import Spans
from multiword.counting.survey import Survey
from multiword.languages.tags import FIRST_CONTENT
from multiword.options.extraction import SelectionOptions

TOP_TERMS = 200
"""NC-value learns which words accompany terms from this many of the best by C-value."""


def select(survey: Survey, score: Array, eligible: Array, options: SelectionOptions) -> Array:
    """Drops what is a noun phrase only by exception: "A shares" makes no term of "a share"."""
    loose = np.zeros(len(survey), np.int64)
    for terms in survey.visit_occurrences("Selecting", _edged_by_function_word):
        np.add.at(loose, terms, 1)
    return eligible & (2 * loose <= survey.count)


def _edged_by_function_word(spans: Spans) -> Array:
    tag = spans.shard.tag
    return np.asarray(spans.term[np.minimum(tag[spans.start], tag[spans.end - 1]) < FIRST_CONTENT])


def _nested(spans: Spans) -> tuple[Array, Array]:
    """Each term, beside each distinct candidate that lies inside it."""
    phrases, found = spans.phrases, [np.empty(0, np.int64)]
    for rows, start in spans.positions():
        whole = start == spans.start.take(rows)
        low, high = start + 1, spans.end.take(rows) + 1 - whole
        end, rows, start = ranges(low, high), rows.repeat(high - low), start.repeat(high - low)
        free = np.flatnonzero(phrases.free.take(start) & phrases.free.take(end))
        inner = spans.terms_of(start.take(free), end.take(free))
        found.append((spans.term.take(rows.take(free)).astype(np.int64) << 32 | inner)[inner >= 0])
    pairs = distinct(np.concatenate(found))[0]
    return pairs >> 32, pairs & 0xFFFFFFFF


def _nested_in(spans: Spans, row: Array) -> Array:
    pairs = row.take(np.array(_nested(spans.where(row.take(spans.term) >= 0))))
    return pairs[:, pairs[1] >= 0]


def nested_among(survey: Survey, row: Array) -> Array:
    """Two arrays: the `row` of a term, and that of one inside it. A row of -1 is left out."""
    return np.hstack([np.empty((2, 0), row.dtype), *survey.visit_terms("Scoring", _nested_in, row)])


def _nesting(survey: Survey) -> tuple[Array, Array, Array]:
    """For each term: the longer candidates that hold it, their total count, and those it holds."""
    longer, longer_count, shorter = np.zeros((3, len(survey)), np.int64)
    for outer, inner in survey.visit_terms("Scoring", _nested):
        np.add.at(longer, inner, 1)
        np.add.at(longer_count, inner, survey.count.take(outer))
        np.add.at(shorter, outer, 1)
    return longer, longer_count, shorter


def c_value(survey: Survey, options: SelectionOptions) -> Array:
    """log2 length x (count - mean count of the longer candidates that hold it).

    A single word counts as 1.1 words, or all single words would score 0.
    """
    longer, longer_count, _ = _nesting(survey)
    length = np.maximum(survey.words.astype(float), 1.1)
    return np.asarray(np.log2(length) * (survey.count - longer_count / np.maximum(longer, 1)))


def _contexts(spans: Spans) -> Iterator[tuple[Array, Array]]:
    """On each side: the terms that stand next to a content word, and that word."""
    for at in spans.start - 1, spans.end:
        rows = np.flatnonzero(spans.shard.tag.take(at) >= FIRST_CONTENT)
        yield spans.term.take(rows), spans.words_at(at.take(rows))


def _context_words(spans: Spans, top: Array) -> Array:
    found = _contexts(spans.where(top.take(spans.term)))
    return np.unique(np.concatenate([word.astype(np.int64) << 32 | term for term, word in found]))


def _context_weights(spans: Spans, accompanied: Array) -> list[tuple[Array, Array]]:
    return [(term, accompanied.take(word)) for term, word in _contexts(spans)]


def nc_value(survey: Survey, options: SelectionOptions) -> Array:
    """0.8 C-value + 0.2 Σ, over its neighbours, of the share of top terms that they stand by."""
    base = c_value(survey, options)
    if not len(survey):
        return base
    top = base >= np.sort(base)[-TOP_TERMS:][0]
    pairs = np.unique(np.concatenate([*survey.visit_occurrences("Scoring", _context_words, top)]))
    accompanied = np.bincount(pairs >> 32, minlength=len(survey.totals.vocabulary.count))
    context = np.zeros(len(survey), np.int64)
    for sides in survey.visit_occurrences("Scoring", _context_weights, accompanied):
        for term, weight in sides:
            np.add.at(context, term, weight)
    return np.asarray(0.8 * base + 0.2 * context / top.sum())


def combo_basic(survey: Survey, options: SelectionOptions) -> Array:
    """length x ln count + 0.75 x candidates that hold it + 0.1 x candidates that it holds."""
    longer, _, shorter = _nesting(survey)
    return np.asarray(survey.words * np.log(survey.count) + 0.75 * longer + 0.1 * shorter)

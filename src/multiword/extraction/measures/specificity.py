"""Measures of how much a term belongs to some documents, or to this corpus."""

from collections.abc import Callable

import numpy as np

from multiword.arrays import Array, Columns
from multiword.counting.matching import Matcher, count_by_document
from multiword.counting.spans import Spans
from multiword.counting.survey import Survey
from multiword.distributions.keyness import contrast, deviance
from multiword.distributions.sample import Sample, map_samples
from multiword.errors import InputError
from multiword.extraction.measures.collocation import count_keys
from multiword.languages.wordlists import RAREST
from multiword.options.extraction import SelectionOptions


def tf_idf(survey: Survey, options: SelectionOptions) -> Array:
    """With scikit-learn's smoothed idf, so that a single document's terms are still ranked."""
    idf = 1 + np.log((1 + survey.totals.documents) / (1 + survey.documents))
    return np.asarray(survey.count * idf)


def _general_rate(spans: Spans) -> Array:
    """wordfreq's estimate for a phrase, 1 / Σ (1 / rate), which its rarest word governs."""
    zipf = np.maximum(spans.shard.word_zipf.astype(float).round(2), RAREST)
    rarity, total = 10 ** (9 - zipf), np.zeros(len(spans))
    for rows, at in spans.positions():
        total[rows] += rarity.take(spans.shard.word.take(at))
    return 1 / total


def keyness(survey: Survey, options: SelectionOptions) -> Array:
    """G² of the term's rate here against its rate elsewhere, negative where it is rarer here."""
    if options.reference is not None:
        return against_reference(survey, options)["log_likelihood"]
    expected = survey.measure(_general_rate) * survey.totals.words
    g2 = deviance(survey.count.astype(float), expected)
    return np.where(survey.count < expected, -g2, g2)


def against_reference(survey: Survey, options: SelectionOptions) -> Columns:
    """The columns of `compare`, with the reference corpus for the rest."""
    reference = options.reference
    if not reference.words:
        raise InputError("The `reference` corpus holds no words. Give general text, or omit it.")
    rest = count_keys(reference, survey.totals.table, options.max_words).astype(np.int64)
    return contrast(survey.count, max(survey.totals.words, 1), rest, reference.words)


def dispersion(
    measure: Callable[[Sample], Array], survey: Survey, options: SelectionOptions
) -> Array:
    words = max(options.max_words, int(survey.words.max(initial=0)))
    matcher = Matcher.of_keys(("",) * len(survey), survey.totals.table.keys, words)
    counts = count_by_document(survey.corpus, matcher)
    return np.concatenate(map_samples(lambda sample, _: measure(sample), counts))

"""Measures of how much a term belongs to some documents, or to this corpus."""

import numpy as np

from multiword.arrays import Array
from multiword.counting.spans import Spans
from multiword.counting.survey import Survey
from multiword.errors import InputError
from multiword.extraction.measures.collocation import count_keys, deviance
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
    count, words, reference = survey.count.astype(float), survey.totals.words, options.reference
    if reference is None:
        rate = survey.measure(_general_rate)
        g2 = deviance(count, rate * words)
    elif not reference.words:
        raise InputError("The `reference` corpus holds no words. Give general text, or omit it.")
    else:
        elsewhere = count_keys(reference, survey.totals.table, options.max_words)
        rate = (count + elsewhere) / (words + reference.words)
        g2 = deviance(count, rate * words) + deviance(elsewhere, rate * reference.words)
    return np.where(count < rate * words, -g2, g2)

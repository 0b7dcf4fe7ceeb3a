"""The papers' syntactic method: what two sentences of a document repeat, up to its last noun.

The papers compare every pair of sentences. Seen from a phrase that ends in a noun, the same
test is: it has two occurrences in one document that lie in different sentences, follow
different words (or the common run would begin earlier), and go on differently up to the next
noun (or the run would be cut back to that noun instead). Such pairs can be counted by
inclusion and exclusion, without listing them.
"""

from itertools import combinations

import numpy as np

from multiword.arrays import Array, Columns, fingerprints, scramble
from multiword.counting.spans import Spans
from multiword.counting.survey import Statistic, Survey
from multiword.extraction.measures.neighbours import count_alike
from multiword.languages.tags import FIRST_NOUN, FIRST_WORD
from multiword.options.extraction import SelectionOptions


def _observe(spans: Spans) -> Columns:
    shard, phrases = spans.shard, spans.phrases
    tokens = np.arange(len(shard.word))
    unique = (tokens + (shard.number << 32)).view(np.uint64)  # a boundary equals nothing
    word, noun = shard.tag >= FIRST_WORD, shard.tag >= FIRST_NOUN

    nouns = np.flatnonzero(noun)
    halts = np.flatnonzero(noun | ~word)
    halt = halts.take(np.flatnonzero(noun.take(halts)) + 1)
    onward = unique.copy()
    stretch = fingerprints(phrases.inner, nouns, halt) + scramble(phrases.last.take(halt))
    onward[nouns] = np.where(noun.take(halt), stretch, unique.take(nouns))
    before = np.where(word, phrases.inner, unique)
    return {
        "sentence": unique.take(shard.sentence.take(spans.start)),
        "before": before.take(spans.start - 1),
        "onward": onward.take(spans.end - 1),
        "at_noun": noun.take(spans.end - 1),
    }


def _summarise(rows: Columns, starts: Array) -> Columns:
    group = np.cumsum(rows["new_document"]) - 1
    size = np.bincount(group, rows["at_noun"])
    chosen = np.flatnonzero(rows["at_noun"] & (size.take(group) > 1))
    group = group.take(chosen)
    traits = [rows[name].take(chosen) for name in ("sentence", "before", "onward")]

    pairs = size * (size - 1)
    for number in (1, 2, 3):
        for subset in combinations(traits, number):
            row, same = count_alike(group, *subset)
            pairs += (-1) ** number * np.bincount(group.take(row), same * (same - 1), len(pairs))
    first_groups = np.cumsum(rows["new_document"]).take(starts) - 1
    return {"repeated": np.logical_or.reduceat(pairs > 0, first_groups)}


REPEATS = Statistic(_observe, _summarise)


def select_repeated(
    survey: Survey, score: Array, eligible: Array, options: SelectionOptions
) -> Array:
    return eligible & (survey.measure(Spans.__getitem__, "repeated") > 0)

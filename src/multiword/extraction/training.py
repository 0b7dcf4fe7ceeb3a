"""Labelling a corpus's candidates, for the ranker to learn from."""

from collections.abc import Sequence

import numpy as np

from multiword.arrays import Array, Columns, scramble, stack, take_rows
from multiword.corpus.stored import ShardedCorpus
from multiword.counting.spans import Spans
from multiword.counting.survey import Survey
from multiword.errors import InputError
from multiword.extraction import combined
from multiword.extraction.pipeline import among, survey_candidates
from multiword.extraction.ranker.evidence import SIDES, Evidence
from multiword.extraction.ranker.features import FEATURES, FLAWS, PROMINENCE
from multiword.extraction.ranker.fitting import Examples
from multiword.extraction.ranker.relatives import RELATIVES, Relatives
from multiword.extraction.settings import Settings
from multiword.languages.lexicon import lemmas_of
from multiword.languages.tags import FIRST_WORD

_MOST_EXAMPLES = 150_000
"""Of one corpus. Above this, the rarer candidates are sampled, and weighted to match."""


def _gather(spans: Spans, chosen: Array) -> Columns:
    spans = spans.where(chosen.take(spans.term))
    evidence, shard = Evidence(spans), spans.shard
    used, edges = np.unique(list(evidence.edge.values()), return_inverse=True)
    lemmas = np.array(lemmas_of([shard.written[word] for word in used.tolist()]), object)
    lemmas[shard.word_tag.take(used) < FIRST_WORD] = ""
    bins = {feature.name: feature.bins(evidence) for feature in (*FEATURES, *PROMINENCE, *FLAWS)}
    return bins | {"term": spans.term, "edges": lemmas[edges.reshape(len(SIDES), -1).T]}


def label(
    corpus: ShardedCorpus,
    accepted: Sequence[str],
    rejected: Sequence[str] | None,
    settings: Settings,
    partial: bool = False,
) -> Examples:
    """The candidates among `accepted` are terms; `rejected`, or else all the others, are not.

    If the list is `partial`, the others are unlabelled instead.
    """
    survey, eligible = survey_candidates(corpus, settings)
    is_term = among(survey, accepted)
    labelled = eligible if rejected is None else eligible & (is_term | among(survey, rejected))
    # Sampling is blind to the label, so that each word's share of terms stays true.
    chance = sampling_chance(survey, labelled, _MOST_EXAMPLES)
    if partial:  # its few terms are all that there is to learn from
        chance[is_term & labelled] = 1
    return examples_of(survey, is_term, chance, settings, partial)


def sampling_chance(survey: Survey, labelled: Array, size: int) -> Array:
    """Each candidate's chance of being in a sample of about that size."""
    claim = np.minimum(survey.count, 8) * labelled
    return np.asarray(np.minimum(claim * size / max(claim.sum(), 1), 1))


def examples_of(
    survey: Survey, is_term: Array, chance: Array, settings: Settings, partial: bool = False
) -> Examples:
    """A sample of the candidates. Their offset is what the ranker's second pass adds."""
    chosen = scramble(survey.totals.table.keys) / 2.0**64 < chance
    if not chosen.any():
        raise InputError("The corpus has no candidate terms to learn from.")
    rows = stack(survey.visit_terms("Gathering evidence", _gather, chosen))
    rows = take_rows(rows, np.argsort(rows["term"]))
    term, edges = rows.pop("term"), rows.pop("edges")
    relatives = Relatives(combined.first_pass(survey, settings), term)
    rows |= {feature.name: feature.bins(relatives) for feature in RELATIVES}
    offset, score = combined.second_pass(relatives, settings)
    labels = relatives["kind"], is_term[term], 1 / chance[term], offset
    return Examples(rows, edges, *labels, score=score if partial else None)

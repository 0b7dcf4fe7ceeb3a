"""Labelling a corpus's candidates, for the ranker to learn from."""

from collections.abc import Sequence

import numpy as np

from multiword.arrays import Array, Columns, scramble, stack, take_rows
from multiword.corpus.stored import ShardedCorpus
from multiword.counting.spans import Spans
from multiword.errors import InputError
from multiword.extraction import combined
from multiword.extraction.pipeline import among, survey_candidates
from multiword.extraction.ranker.evidence import Evidence
from multiword.extraction.ranker.features import FEATURES
from multiword.extraction.ranker.fitting import Examples
from multiword.extraction.settings import Settings
from multiword.languages.lexicon import lemma_of

_MOST_EXAMPLES = 150_000
"""Of one corpus. Above this, the rarer candidates are sampled, and weighted to match."""


def _gather(spans: Spans, chosen: Array) -> Columns:
    spans = spans.where(chosen.take(spans.term))
    evidence = Evidence(spans)
    used, edges = np.unique(list(evidence.edge.values()), return_inverse=True)
    lemmas = np.array([lemma_of(spans.shard.written[word]) for word in used.tolist()], object)
    bins = {feature.name: feature.bins(evidence) for feature in FEATURES}
    return bins | {
        "term": spans.term,
        "kind": evidence.kind,
        "edges": lemmas[edges.reshape(2, -1).T],
    }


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
    claim = np.minimum(survey.count, 8) * labelled
    chance = np.minimum(claim * _MOST_EXAMPLES / max(claim.sum(), 1), 1)
    if partial:  # its few terms are all that there is to learn from
        chance[is_term & labelled] = 1
    chosen = scramble(survey.totals.table.keys) / 2.0**64 < chance
    found = list(survey.visit_terms("Gathering evidence", _gather, chosen))
    if not found:
        raise InputError("The corpus has no candidate terms to learn from.")
    rows = stack(found)
    rows = take_rows(rows, np.argsort(rows["term"]))
    term, edges, kind = rows.pop("term"), rows.pop("edges"), rows.pop("kind")
    score = combined.score(survey, settings)[term] if partial else None
    offset = np.zeros(len(term))
    return Examples(rows, edges, kind, is_term[term], 1 / chance[term], offset, score=score)

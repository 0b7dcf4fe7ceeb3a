"""Labelling a corpus's candidates, for the head to learn from."""

from collections.abc import Sequence

import numpy as np

from multiword.corpus.stored import ShardedCorpus
from multiword.extraction import combined
from multiword.extraction.contextual.evidence import budget_for, default_score, read, shortlist
from multiword.extraction.contextual.fitting import Examples
from multiword.extraction.listing import rank
from multiword.extraction.pipeline import among, survey_candidates
from multiword.extraction.settings import Settings


def label(
    corpus: ShardedCorpus,
    accepted: Sequence[str],
    rejected: Sequence[str] | None,
    settings: Settings,
    partial: bool = False,
    budget: int | None = None,
) -> list[Examples]:
    """The candidates among `accepted` are terms; `rejected`, or else all the others, are not.

    If the list is `partial`, the others are unlabelled instead. The same sentences are read as
    for extracting, unless a `budget` of pieces is given.
    """
    survey, eligible = survey_candidates(corpus, settings)
    is_listed = among(survey, accepted) & eligible
    if not is_listed.any():
        return []
    parts = combined.parts(survey, settings)
    default = default_score(parts)
    terms = shortlist(survey, default, eligible)
    budget = budget or budget_for(default.take(terms))
    judged = np.ones(len(survey), bool)
    if rejected is not None:  # each judgment counts, so those candidates are read first
        judged = is_listed | among(survey, rejected) & eligible
        terms = np.concatenate([rank(survey, default, judged), terms[~judged.take(terms)]])
    found = read(survey, parts, terms, budget, settings.encoder)
    known = (evidence.where(judged.take(evidence.terms)) for evidence in found)
    return [Examples(evidence, is_listed.take(evidence.terms), partial) for evidence in known]

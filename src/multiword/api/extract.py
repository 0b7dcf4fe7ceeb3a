"""`multiword.extract`."""

import warnings
from collections.abc import Iterable

import numpy as np

from multiword.api.corpus import Corpus, as_corpus
from multiword.api.lists import TermList
from multiword.api.settings import read_settings
from multiword.api.terms import Terms
from multiword.counting.matching import Matcher
from multiword.export import Review
from multiword.extraction.listing import list_terms
from multiword.extraction.pipeline import Ranking, among, rank_terms, tabulate_within_budget
from multiword.extraction.ranker import Ranker
from multiword.extraction.settings import Settings
from multiword.files import StrPath


def extract(
    corpus: Corpus | Iterable[str],
    method: str = Settings.method,
    *,
    min_count: int | None = None,
    min_words: int = Settings.min_words,
    max_words: int = Settings.max_words,
    top: int | None = None,
    all: bool = False,
    retain: float = Settings.retain,
    alpha: float = Settings.alpha,
    beta: float = Settings.beta,
    scores: str | Iterable[str] = (),
    explain: bool = False,
    stop_words: TermList | None = None,
    exclude: TermList | None = None,
    decisions: StrPath | None = None,
    ranker: Ranker | StrPath | None = None,
    reference: Corpus | Iterable[str] | None = None,
) -> Terms:
    """The terms that a method selects from a corpus or a list of texts, best first.

    The arguments are the options of `multiword extract`, described in docs/extracting.md.
    """
    corpus = as_corpus(corpus)
    settings, files = read_settings(
        corpus,
        method=method,
        min_count=min_count,
        min_words=min_words,
        max_words=max_words,
        top=top,
        all=all,
        retain=retain,
        alpha=alpha,
        beta=beta,
        scores=scores,
        explain=explain,
        stop_words=stop_words,
        exclude=exclude,
        decisions=decisions,
        ranker=ranker,
        reference=reference,
    )
    ranking = rank_terms(corpus.sharded, settings)
    if not len(ranking.terms) and ranking.eligible.any():
        warnings.warn(
            f"None of the {ranking.eligible.sum():,} candidates passes for a term, as happens in "
            "a very short text or one that repeats a few lines. --all lists them, and "
            "--method frequency lists the commonest noun phrases.",
            stacklevel=2,
        )
    table = tabulate_within_budget(ranking)
    review = None if decisions is None else _review(ranking)
    return Terms(table, settings.min_count_for(corpus.words), corpus.files + files, review)


def _review(ranking: Ranking) -> Review:
    settings, survey = ranking.settings, ranking.survey
    listed = ranking.terms[among(survey, settings.accepted).take(ranking.terms)]
    names = list_terms(survey, listed, ranking.score)["term"].to_list()
    by_key = dict(zip(survey.totals.table.keys.take(listed).tolist(), names, strict=True))
    matcher = Matcher.of(settings.accepted, survey.corpus.dictionary)
    keys = matcher.table.keys.take(np.argsort(matcher.numbers)).take(matcher.places).tolist()
    shown = {term: by_key.get(key, term) for term, key in zip(settings.accepted, keys, strict=True)}
    decisions = dict.fromkeys(settings.rejected, False) | dict.fromkeys([*shown, *names], True)
    return Review(decisions, shown | {term: term for term in settings.rejected})

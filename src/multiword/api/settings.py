"""Turning the arguments that `extract`, `train`, `fit` and `write_report` share into settings."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from multiword.api.corpus import Corpus, as_corpus
from multiword.api.lists import (
    TermList,
    decisions_in,
    files_among,
    names_in,
    tell_matches,
    terms_in,
)
from multiword.counting.phrase_lists import searchable
from multiword.extraction.ranker import Ranker
from multiword.extraction.settings import Settings
from multiword.files import StrPath


def read_settings(
    corpus: Corpus | None = None,
    *,
    scores: str | Iterable[str] = (),
    stop_words: TermList | None = None,
    exclude: TermList | None = None,
    decisions: StrPath | None = None,
    ranker: Ranker | StrPath | None = None,
    reference: Corpus | Iterable[str] | None = None,
    **plain: Any,
) -> tuple[Settings, tuple[Path, ...]]:
    """The settings, and the files that were read for them."""
    general = None if reference is None else as_corpus(reference)
    accepted, rejected = decisions_in(decisions)
    excluded = searchable(terms_in(exclude, rejected_too=True))
    settings = Settings(
        **plain,
        scores=names_in(scores),
        stop_words=searchable(terms_in(stop_words, rejected_too=True)),
        exclude=(*excluded, *rejected),
        accepted=accepted,
        rejected=rejected,
        ranker=ranker if ranker is None or isinstance(ranker, Ranker) else Ranker.open(ranker),
        reference=None if general is None else general.sharded,
    )
    lists = (stop_words, settings.stop_words), (exclude, excluded), (decisions, accepted + rejected)
    for given, entries in lists if corpus else ():
        tell_matches(corpus.sharded, given, entries)  # type: ignore[union-attr]
    files = files_among(stop_words, exclude, decisions, ranker)
    return settings, files if general is None else files + general.files

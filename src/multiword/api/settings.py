"""Turning the options that `extract`, `train`, `fit` and `write_report` share into settings."""

from pathlib import Path

from multiword.api.corpus import Corpus, as_corpus
from multiword.api.lists import decisions_in, terms_in
from multiword.counting.phrase_lists import searchable
from multiword.extraction.ranker.stored import Ranker
from multiword.extraction.settings import Settings
from multiword.options.extraction import CandidateOptions


def read_settings(options: CandidateOptions, corpus: Corpus) -> tuple[Settings, tuple[Path, ...]]:
    """The settings, and every file that the work on this corpus has read."""
    given, files = dict(vars(options)), corpus.files + options.files()
    accepted, rejected = decisions_in(options.decisions, corpus.sharded)
    for name in ("stop_words", "exclude"):
        given[name] = searchable(terms_in(given[name], corpus.sharded, rejected_too=True))
    if not isinstance(given.get("ranker"), Ranker | None):
        given["ranker"] = Ranker.open(given["ranker"])
    if given.get("reference") is not None:
        general = as_corpus(given["reference"])
        given["reference"], files = general.sharded, files + general.files
    return Settings(**given, accepted=accepted, rejected=rejected), files

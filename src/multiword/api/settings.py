"""Turning the options that `extract`, `train`, `fit` and `write_report` share into settings."""

from pathlib import Path

from multiword.api.corpus import Corpus, as_corpus
from multiword.api.lists import decided, review_in, terms_in
from multiword.counting.phrase_lists import searchable
from multiword.extraction.ranker.stored import Ranker
from multiword.extraction.settings import Settings
from multiword.options.extraction import CandidateOptions
from multiword.reading.lists.review import Review


def read_settings(
    options: CandidateOptions, corpus: Corpus, review: Review | None = None
) -> tuple[Settings, tuple[Path, ...]]:
    """The settings, and every file that the work on this corpus has read.

    A caller that has read the `review` already passes it on.
    """
    given, files = dict(vars(options)), corpus.files + options.files()
    review = review_in(options.decisions, corpus.sharded) if review is None else review
    accepted, rejected = decided(review, True), decided(review, False)
    for name in ("stop_words", "exclude"):
        given[name] = searchable(terms_in(given[name], corpus.sharded, rejected_too=True))
    if not isinstance(given.get("ranker"), Ranker | None):
        given["ranker"] = Ranker.open(given["ranker"])
    if given.get("reference") is not None:
        general = as_corpus(given["reference"])
        given["reference"], files = general.sharded, files + general.files
    return Settings(**given, accepted=accepted, rejected=rejected), files

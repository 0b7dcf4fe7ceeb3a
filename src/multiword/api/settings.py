"""Turning the options that `extract`, `train`, `fit` and `write_report` share into settings."""

from pathlib import Path

from multiword.api.corpus import Corpus, as_corpus
from multiword.api.lists import decided, review_in, terms_in
from multiword.counting.phrase_lists import searchable
from multiword.errors import InputError
from multiword.extraction.contextual.head import Head
from multiword.extraction.ranker.stored import Ranker
from multiword.extraction.settings import Settings
from multiword.options import StrPath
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
    if (ranker := given.pop("ranker", None)) is not None:
        given |= _read_ranker(ranker, given["method"])
    if given.get("reference") is not None:
        general = as_corpus(given["reference"])
        given["reference"], files = general.sharded, files + general.files
    settings = Settings(**given, accepted=accepted, rejected=rejected)
    check_encoder(settings)
    return settings, files


def check_encoder(settings: Settings) -> None:
    if settings.encoder is not None and "contextual" not in settings.methods:
        raise InputError('`encoder` goes only with `method="contextual"`.')


def _read_ranker(given: Ranker | Head | StrPath, method: str) -> dict[str, Ranker | Head]:
    """A trained ranker or its file, under its name in the settings."""
    contextual = method == "contextual"
    if not isinstance(given, Ranker | Head):
        given = Head.open(given) if contextual else Ranker.open(given)
    if isinstance(given, Head) != contextual:
        other = "combined" if contextual else "contextual"
        raise InputError(f'This `ranker` was trained for `method="{other}"`.')
    return {"head" if contextual else "ranker": given}

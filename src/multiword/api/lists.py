"""Arguments that are lists of terms or words."""

import logging
import os
import warnings
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np

from multiword import reading
from multiword.corpus.building import ShardedCorpus
from multiword.counting.matching import Matcher, count_by_document
from multiword.counting.phrase_lists import LONGEST_PHRASE, searchable
from multiword.errors import LOG, InputError
from multiword.files import StrPath

TermList = StrPath | Iterable[str]
"""The path of a list file, or the terms themselves. A string is always a path."""


def terms_in(
    given: TermList | None, rejected_too: bool = False, both_languages: bool = True
) -> tuple[str, ...]:
    """A review's rejected rows are no terms, so they count only in a list of what to leave out."""
    if given is None:
        return ()
    if isinstance(given, str | os.PathLike):
        entries = reading.read_terms(given, both_languages=both_languages)
        marks = reading.read_marks(given) if Path(given).is_file() and not rejected_too else {}
        wanted = [entry for entry in entries if marks.get(entry) is not False]
        terms = searchable(wanted)
        if rejected := len(entries) - len(wanted):
            LOG.info(f"{given}: passed over {rejected:,} that are marked as rejected.")
        if odd := len(wanted) - len(terms):
            LOG.info(f"{given}: passed over {odd:,} with no word, or over {LONGEST_PHRASE} words.")
        return terms
    terms = tuple(given)
    for place, term in enumerate(terms):
        if not isinstance(term, str):
            raise InputError(f"Item {place} of the list of terms is {term!r}, not a string.")
    return terms


def dictionary_in(given: TermList | None) -> tuple[str, ...]:
    return terms_in(given)


def decisions_in(path: StrPath | None) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The accepted and the rejected terms of a review."""
    if path is None:
        return (), ()
    decided = reading.read_decisions(path)
    accepted = searchable([term for term, accept in decided.items() if accept])
    rejected = searchable([term for term, accept in decided.items() if not accept])
    LOG.info(f"{path}: {len(accepted):,} accepted and {len(rejected):,} rejected.")
    matcher = Matcher.of(accepted + rejected)
    places = matcher.places.tolist()
    terms = set(places[: len(accepted)])
    for term, place in zip(rejected, places[len(accepted) :], strict=True):
        if place in terms:
            warnings.warn(
                f"{path} accepts {matcher.terms[place]!r} and rejects {term!r}, which are one "
                "term. It counts as accepted.",
                stacklevel=2,
            )
    return accepted, rejected


def tell_matches(corpus: ShardedCorpus, given: object, entries: Sequence[str]) -> None:
    """Say how many entries of a list file occur, so that a misread list shows at once."""
    if isinstance(given, str | os.PathLike) and LOG.isEnabledFor(logging.INFO):
        matcher = Matcher.of(searchable(entries), corpus.dictionary)
        occurs = np.diff(count_by_document(corpus, matcher).starts) > 0
        LOG.info(f"{given}: {occurs[matcher.places].sum():,} of {len(entries):,} entries matched.")


def names_in(given: str | Iterable[str]) -> tuple[str, ...]:
    """Names of methods, given one by one or as "a,b"."""
    names = given.split(",") if isinstance(given, str) else given
    return tuple(name.strip() for name in names if name.strip())


def files_among(*given: object) -> tuple[Path, ...]:
    """The arguments that are paths: inputs that no output may replace."""
    return tuple(Path(item).absolute() for item in given if isinstance(item, str | os.PathLike))


def folders_among(inputs: Iterable[StrPath]) -> tuple[Path, ...]:
    return tuple(path for path in files_among(*inputs) if os.path.isdir(path))  # noqa: PTH112

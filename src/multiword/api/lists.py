"""Arguments that are lists of terms or words."""

import logging
import os
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from multiword.corpus.stored import ShardedCorpus
from multiword.counting.matching import Matcher, count_by_document
from multiword.counting.phrase_lists import LONGEST_PHRASE, searchable
from multiword.errors import InputError
from multiword.languages.tokenizer import Tokenizer
from multiword.messages import LOG, warn
from multiword.options import StrPath, TermList
from multiword.reading.lists.decisions import read_marks, read_review
from multiword.reading.lists.review import Entry, Review
from multiword.reading.lists.terms import read_terms


def terms_in(
    given: TermList | None,
    corpus: ShardedCorpus | None = None,
    *,
    rejected_too: bool = False,
    both_languages: bool = True,
) -> tuple[str, ...]:
    """The terms of a list. With a corpus, the summary says how many of a file's occur in it.

    A review's rejected rows are no terms, so they count only in a list of what to leave out.
    """

    def read(path: StrPath) -> tuple[str, ...]:
        entries = read_terms(path, both_languages=both_languages)
        marks = read_marks(path) if Path(path).is_file() and not rejected_too else {}
        wanted = [entry for entry in entries if marks.get(entry, Entry()).decision is not False]
        terms = searchable(wanted)
        if rejected := len(entries) - len(wanted):
            LOG.info(f"{path}: passed over {rejected:,} that are marked as rejected.")
        if odd := len(wanted) - len(terms):
            LOG.info(f"{path}: passed over {odd:,} with no word, or over {LONGEST_PHRASE} words.")
        if corpus is not None:
            tell_matches(path, terms, corpus)
        return terms

    if isinstance(given, str | os.PathLike):
        return read(given)
    terms: list[str] = []
    for place, item in enumerate(() if given is None else given):
        if not isinstance(item, str | os.PathLike):
            raise InputError(f"Item {place} of the list of terms is {item!r}, not a string.")
        terms += [item] if isinstance(item, str) else read(item)
    return tuple(terms)


def tell_matches(path: object, terms: Sequence[str], corpus: ShardedCorpus) -> None:
    """Say how many entries of a list file occur, so that a misread list shows at once."""
    if isinstance(path, str | os.PathLike) and LOG.isEnabledFor(logging.INFO):
        matcher = Matcher.of(terms, corpus.tokenizer)
        occurs = np.diff(count_by_document(corpus, matcher).starts) > 0
        LOG.info(f"{path}: {occurs[matcher.places].sum():,} of {len(terms):,} entries matched.")


def tokenizer_for(dictionary: TermList | None) -> Tokenizer | None:
    return None if dictionary is None else Tokenizer(terms_in(dictionary))


def review_in(path: StrPath | None, corpus: ShardedCorpus) -> Review:
    """Read a review, and say what it holds."""
    if path is None:
        return {}
    review = read_review(path)
    accepted, rejected = decided(review, True), decided(review, False)
    LOG.info(f"{path}: {len(accepted):,} accepted and {len(rejected):,} rejected.")
    tell_matches(path, accepted + rejected, corpus)
    matcher = Matcher.of(accepted + rejected, corpus.tokenizer)
    places = matcher.places.tolist()
    kept = set(places[: len(accepted)])
    for term, place in zip(rejected, places[len(accepted) :], strict=True):
        if place in kept:
            warn(
                f"{path} accepts {matcher.terms[place]!r} and rejects {term!r}, which are one "
                "term. It counts as accepted."
            )
    return review


def decided(review: Review, accepted: bool) -> tuple[str, ...]:
    """Its accepted terms, or its rejected ones."""
    return searchable([term for term, entry in review.items() if entry.decision is accepted])

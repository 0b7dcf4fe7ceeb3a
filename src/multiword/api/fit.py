"""`multiword.fit`."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import polars as pl

from multiword.api.corpus import Corpus, as_corpus
from multiword.api.fits import Fits, warn_of
from multiword.api.lists import TermList, files_among, terms_in
from multiword.api.settings import read_settings
from multiword.api.terms import Terms
from multiword.counting.document_counts import DocumentCounts
from multiword.counting.matching import Matcher, count_by_document
from multiword.distributions import model_names
from multiword.distributions.histogram import Histogram, parse_histogram
from multiword.distributions.sample import lengths_of, require_corpus, require_documents
from multiword.errors import InputError
from multiword.extraction.pipeline import rank_terms, tabulate
from multiword.extraction.settings import Settings
from multiword.forking import refuse_if_forked


def fit(
    corpus: Corpus | Iterable[str] | None = None,
    terms: TermList | None = None,
    *,
    exact: bool = False,
    models: str | Iterable[str] = (),
    histogram: str | Mapping[int, int] | None = None,
    **extraction: Any,
) -> Fits:
    """Model how often each term occurs in a document. See docs/distributions.md.

    `terms` is a list of phrases or the path of one. Without it, the terms are those that
    `extract` selects, and further arguments, such as `top` or `method`, are as for `extract`.
    `exact` counts only the form that is written, in any letter case. A phrase that never occurs
    is left out with a `FitWarning`, or raises `InputError` if none is left.

    `histogram` stands for a corpus: `{0: 165, 1: 9, 3: 2}` or `"0:165,1:9,3:2"` says how many
    documents hold one term 0, 1 and 3 times. `terms` may then give its name.
    """
    refuse_if_forked()
    corpus = None if corpus is None else as_corpus(corpus)
    names, (settings, files) = model_names(models), read_settings(corpus, **extraction)
    if (corpus is None) == (histogram is None):
        raise InputError("Give either documents or a histogram to fit.")
    if extraction and (terms is not None or histogram is not None):
        option = "--" + next(iter(extraction)).replace("_", "-")
        raise InputError(f"{option} is for extracting terms. Leave it out when you give them.")
    phrases = terms_in(terms)
    if histogram is not None:
        return _fit_histogram(histogram, phrases or ("histogram",), names)
    if terms is not None and not phrases:
        raise InputError("The list of terms is empty. Give a phrase, or no list to extract them.")

    assert corpus is not None
    require_documents(len(corpus))
    dictionary = corpus.sharded.dictionary
    if terms is None:
        matcher = _extracted(corpus, settings)
        phrases = matcher.terms
    if terms is not None or exact:
        matcher = Matcher.of(phrases, dictionary, exact)
        counted_as = zip(phrases, matcher.places.tolist(), strict=True)
        warn_of(
            [f"{p!r} as {matcher.terms[at]!r}" for p, at in counted_as if p != matcher.terms[at]],
            "Counted variants as one term",
        )
    counts, found = _occurring(count_by_document(corpus.sharded, matcher), matcher)
    inputs = corpus.files + files + files_among(terms)
    inputs += terms.inputs if isinstance(terms, Terms) else ()
    return Fits(counts, found, names, matcher, dictionary, inputs)


def _fit_histogram(
    given: str | Mapping[int, int], terms: tuple[str, ...], models: tuple[str, ...]
) -> Fits:
    if len(terms) > 1:
        raise InputError(f"A histogram is of one term, and {len(terms):,} are named. Name one.")
    counts = parse_histogram(given) if isinstance(given, str) else Histogram(dict(given))
    require_corpus(lengths_of(counts))
    return Fits(counts, pl.Series("term", terms), models)


def _extracted(corpus: Corpus, settings: Settings) -> Matcher:
    ranking = rank_terms(corpus.sharded, settings)
    if not len(ranking.terms):
        raise InputError(
            "No terms were found to fit. Name phrases with --term, or fit every candidate "
            "with --all."
        )
    return ranking.matcher(tuple(tabulate(ranking)["term"]))


def _occurring(counts: DocumentCounts, matcher: Matcher) -> tuple[DocumentCounts, pl.Series]:
    """The counts and names of the terms that occur at all."""
    names, occurs = pl.Series("term", matcher.terms), np.diff(counts.starts) > 0
    if not occurs.any():
        which = f"{names[0]!r} never"
        if len(names) > 1:
            which = f"None of the {len(names):,} phrases, such as {names[0]!r},"
        raise InputError(
            f"{which} occurs in these documents, so there is nothing to fit. Check the spelling"
            f"{', or leave out --exact' if matcher.exact else ''}."
        )
    absent = [repr(name) for name in names.filter(~occurs)]
    warn_of(absent, "Left out what never occurs in these documents")
    starts = np.r_[0, counts.starts[1:][occurs]]
    kept = DocumentCounts(starts, counts.documents, counts.counts, counts.lengths)
    return kept, names.filter(occurs)

"""`multiword.fit`."""

from collections.abc import Iterable, Mapping

import numpy as np
import polars as pl

from multiword.api.corpus import Corpus, as_corpus
from multiword.api.fits import Fits, warn_of
from multiword.api.lists import terms_in
from multiword.api.settings import read_settings
from multiword.api.terms import Terms
from multiword.counting.document_counts import DocumentCounts
from multiword.counting.matching import Matcher, count_by_document
from multiword.distributions import model_names
from multiword.distributions.histogram import Histogram, parse_histogram
from multiword.distributions.sample import lengths_of, require_corpus, require_documents
from multiword.errors import InputError
from multiword.extraction.pipeline import rank_terms
from multiword.extraction.settings import Settings
from multiword.extraction.tabulating import tabulate
from multiword.options import TermList, files_among, with_options
from multiword.options.analyses import FitOptions
from multiword.options.extraction import SelectionOptions
from multiword.runtime.forking import refuse_if_forked


@with_options
def fit(
    corpus: Corpus | Iterable[str] | None = None,
    terms: TermList | None = None,
    *,
    options: FitOptions,
    selection: SelectionOptions,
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
    names = model_names(options.models)
    if (corpus is None) == (options.histogram is None):
        raise InputError("Give either documents or a histogram to fit.")
    if (changed := selection.changed()) and (terms is not None or corpus is None):
        raise InputError(
            f"`{changed[0]}` is for extracting terms. Leave it out when you give them."
        )
    if corpus is None:
        return _fit_histogram(options.histogram or {}, terms_in(terms) or ("histogram",), names)
    corpus = as_corpus(corpus)
    require_documents(len(corpus))
    settings, inputs = read_settings(selection, corpus)
    tokenizer, phrases = corpus.sharded.tokenizer, terms_in(terms, corpus.sharded)
    if terms is None:
        matcher = _extracted(corpus, settings)
        phrases = matcher.terms
    elif not phrases:
        raise InputError("The list of terms is empty. Give a phrase, or no list to extract them.")
    if terms is not None or options.exact:
        matcher = Matcher.of(phrases, tokenizer, options.exact)
        counted_as = zip(phrases, matcher.places.tolist(), strict=True)
        warn_of(
            [f"{p!r} as {matcher.terms[at]!r}" for p, at in counted_as if p != matcher.terms[at]],
            "Counted variants as one term",
        )
    counts, found = _occurring(count_by_document(corpus.sharded, matcher), matcher)
    inputs += terms.inputs if isinstance(terms, Terms) else files_among(terms)
    return Fits(counts, found, names, matcher, tokenizer, inputs)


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
            "No terms were found to fit. Name some, or fit every candidate with `all=True`."
        )
    return ranking.matcher(tuple(tabulate(ranking)["term"]))


def _occurring(counts: DocumentCounts, matcher: Matcher) -> tuple[DocumentCounts, pl.Series]:
    """The counts and names of the terms that occur at all."""
    names, occurs = pl.Series("term", matcher.terms), counts.sizes > 0
    if not occurs.any():
        which = f"{names[0]!r} never"
        if len(names) > 1:
            which = f"None of the {len(names):,} phrases, such as {names[0]!r},"
        raise InputError(
            f"{which} occurs in these documents, so there is nothing to fit. Check the spelling"
            f"{', or leave out `exact`' if matcher.exact else ''}."
        )
    absent = [repr(name) for name in names.filter(~occurs)]
    warn_of(absent, "Left out what never occurs in these documents")
    starts = np.r_[0, counts.starts[1:][occurs]]
    kept = DocumentCounts(starts, counts.documents, counts.counts, counts.lengths)
    return kept, names.filter(occurs)

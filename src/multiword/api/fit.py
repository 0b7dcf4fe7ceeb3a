"""`multiword.fit`."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import polars as pl

from multiword.api.compare import members_of
from multiword.api.corpus import Corpus, as_corpus
from multiword.api.fits import Fits, warn_of
from multiword.api.group_fits import GroupFits
from multiword.api.lists import terms_in
from multiword.api.settings import read_settings
from multiword.api.terms import Terms
from multiword.counting.document_counts import DocumentCounts
from multiword.counting.matching import Matcher, count_by_document
from multiword.distributions import model_names
from multiword.distributions.held_out import select_documents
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

MOST_GROUPS = 1000


@with_options
def fit(
    corpus: Corpus | Iterable[str] | None = None,
    terms: TermList | None = None,
    *,
    by: str | None = None,
    options: FitOptions,
    selection: SelectionOptions,
) -> Any:
    """Model how often each term occurs in a document. See docs/distributions.md.

    `terms` is a list of phrases or the path of one. Without it, the terms are those that
    `extract` selects, and further arguments, such as `top` or `method`, are as for `extract`.
    `exact` counts only the form that is written, in any letter case. A phrase that never occurs
    is left out with a `FitWarning`, or raises `InputError` if none is left.

    The result is a `Fits`. With `by`, a field as for `compare`, it is a `GroupFits`: one for each
    group of documents.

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
        if by is not None:
            raise InputError("A histogram has no documents to group. Leave out `by`.")
        return _fit_histogram(options.histogram or {}, terms_in(terms) or ("histogram",), names)
    corpus = as_corpus(corpus)
    require_documents(len(corpus))
    members = None if by is None else members_of(corpus, by)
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
    fits = partial(Fits, models=names, matcher=matcher, tokenizer=tokenizer, inputs=inputs)
    if members is None:
        return fits(counts, found)
    groups = GroupFits({group: fits(*own) for group, own in _by_group(counts, found, members)})
    groups.inputs = inputs
    return groups


def _by_group(
    counts: DocumentCounts, names: pl.Series, members: pl.DataFrame
) -> list[tuple[str, tuple[DocumentCounts, pl.Series]]]:
    """The counts and names of the terms that occur in each group."""
    if (groups := members["group"].n_unique()) > MOST_GROUPS:
        raise InputError(
            f"That field makes {groups:,} groups, and at most {MOST_GROUPS:,} are fitted. Choose "
            'another, or some of its values with `by="FIELD=A,B"`.'
        )
    fitted, passed = [], []
    for (group,), rows in members.group_by("group", maintain_order=True):
        own = select_documents(counts, np.isin(np.arange(len(counts.lengths)), rows["document"]))
        if len(rows) > 1 and own.sizes.any():
            fitted.append((str(group), _without_absent(own, names)))
        else:
            passed.append(str(group))
    if not fitted:
        raise InputError("No group has two documents and one of the terms. Choose another field.")
    warn_of(passed, "Left out the groups with one document or none of the terms")
    return fitted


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
    return _without_absent(counts, names)


def _without_absent(counts: DocumentCounts, names: pl.Series) -> tuple[DocumentCounts, pl.Series]:
    occurs = counts.sizes > 0
    return replace(counts, starts=np.r_[0, counts.starts[1:][occurs]]), names.filter(occurs)

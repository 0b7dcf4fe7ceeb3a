"""`multiword.train`."""

from collections.abc import Iterable
from dataclasses import replace

from multiword.api.corpus import Corpus, as_corpus
from multiword.api.lists import TermList, decisions_in, files_among, tell_matches, terms_in
from multiword.api.settings import read_settings
from multiword.counting.phrase_lists import searchable
from multiword.errors import InputError
from multiword.extraction.ranker import Ranker, shipped_ranker
from multiword.extraction.settings import Settings
from multiword.extraction.training import fit_ranker, label
from multiword.files import StrPath


def train(
    corpus: Corpus | Iterable[str],
    gold: TermList | None = None,
    *,
    complete: bool = False,
    rejected: TermList | None = None,
    decisions: StrPath | None = None,
    min_count: int | None = None,
    min_words: int = Settings.min_words,
    max_words: int = Settings.max_words,
    stop_words: TermList | None = None,
    exclude: TermList | None = None,
) -> Ranker:
    """Adapt the default ranker to your idea of a term. Give the result to `extract`.

    `gold` alone is taken for some of the texts' terms: terms like them rise, and the list stays
    about as long. With `rejected` terms, or a reviewer's `decisions`, only the candidates that
    were judged are learnt from. With `complete`, every candidate not accepted is a non-term.
    """
    if gold is None and decisions is None:
        raise InputError("Give the terms to learn from, with --gold or --decisions.")
    corpus = as_corpus(corpus)
    accepted, refused = decisions_in(decisions)
    terms, others = searchable(terms_in(gold)), searchable(terms_in(rejected, rejected_too=True))
    for given, entries in (decisions, accepted + refused), (gold, terms), (rejected, others):
        tell_matches(corpus.sharded, given, entries)
    accepted, refused = accepted + terms, refused + others
    judged = rejected is not None or decisions is not None
    settings, files = read_settings(
        corpus,
        min_count=min_count,
        min_words=min_words,
        max_words=max_words,
        stop_words=stop_words,
        exclude=exclude,
    )
    non_terms = refused if judged and not complete else None
    partial = not judged and not complete
    examples = label(corpus.sharded, accepted, non_terms, settings, partial)
    if not examples.is_term.any():
        raise InputError(
            f"None of the {len(accepted):,} accepted terms is a candidate in this corpus. Train "
            "on the texts that they come from; for single words, add --min-words 1."
        )
    if examples.is_term.all():
        raise InputError(
            "No rejected term is a candidate in this corpus, so there is nothing to tell the "
            "accepted ones from. Reject some terms too, or give the terms with --gold alone."
            if non_terms is not None
            else "Every candidate in this corpus is accepted, so there is nothing to tell them "
            "from. Train on more text."
        )
    inputs = corpus.files + files + files_among(gold, rejected, decisions)
    learnt = (
        int(examples.weight[examples.is_term].sum().round()),
        int(examples.weight.sum().round()),
    )
    return replace(fit_ranker([examples], shipped_ranker()), inputs=inputs, learnt_from=learnt)

"""`multiword.extract`."""

from collections.abc import Iterable

from multiword.api.corpus import Corpus, as_corpus
from multiword.api.lists import review_in
from multiword.api.settings import read_settings
from multiword.api.terms import Terms
from multiword.extraction.pipeline import rank_terms
from multiword.extraction.tabulating import tabulate_reviewed
from multiword.messages import warn
from multiword.options import with_options
from multiword.options.extraction import ExtractOptions


@with_options
def extract(corpus: Corpus | Iterable[str], options: ExtractOptions) -> Terms:
    """The terms that a method selects from a corpus or a list of texts, best first.

    The arguments are the options of `multiword extract`, described in docs/extracting.md.
    """
    corpus = as_corpus(corpus)
    review = review_in(options.decisions, corpus.sharded)
    settings, files = read_settings(options, corpus, review)
    ranking = rank_terms(corpus.sharded, settings)
    if not len(ranking.terms) and not options.accepted_only:
        _say_why_empty(options, int(ranking.eligible.sum()))
    table, review = tabulate_reviewed(ranking, review)
    if options.accepted_only and not table.height:
        warn(f"{options.decisions} accepts no term. Write accept in its 'decision' column.")
    return Terms(table, settings.min_count_for(corpus.words), files, review, options.decisions)


def _say_why_empty(options: ExtractOptions, candidates: int) -> None:
    if options.language or options.kind:
        warn("No term is of that `language` or `kind`. Try `min_words=1` or `all=True`.")
    elif options.new_words:
        warn("Found no new words. They are Chinese, and must occur `min_count` times.")
    elif candidates:
        warn(
            f"None of the {candidates:,} candidates passes for a term, as happens in "
            "a very short text or one that repeats a few lines. `all=True` lists them, and "
            '`method="frequency"` lists the commonest noun phrases.'
        )

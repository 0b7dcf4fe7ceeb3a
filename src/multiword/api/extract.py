"""`multiword.extract`."""

from collections.abc import Iterable

from multiword.api.corpus import Corpus, as_corpus
from multiword.api.settings import read_settings
from multiword.api.terms import Terms
from multiword.extraction.pipeline import rank_terms
from multiword.extraction.tabulating import decisions_as_listed, tabulate_within_budget
from multiword.messages import warn
from multiword.options import with_options
from multiword.options.extraction import ExtractOptions


@with_options
def extract(corpus: Corpus | Iterable[str], options: ExtractOptions) -> Terms:
    """The terms that a method selects from a corpus or a list of texts, best first.

    The arguments are the options of `multiword extract`, described in docs/extracting.md.
    """
    corpus = as_corpus(corpus)
    settings, files = read_settings(options, corpus)
    ranking = rank_terms(corpus.sharded, settings)
    if not len(ranking.terms) and ranking.eligible.any():
        warn(
            f"None of the {ranking.eligible.sum():,} candidates passes for a term, as happens in "
            "a very short text or one that repeats a few lines. `all=True` lists them, and "
            '`method="frequency"` lists the commonest noun phrases.'
        )
    table, min_count = tabulate_within_budget(ranking), settings.min_count_for(corpus.words)
    return Terms(table, min_count, files, decisions_as_listed(ranking))

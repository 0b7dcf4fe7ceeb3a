"""`multiword.extract`."""

from collections.abc import Iterable

from multiword.api.corpus import Corpus, as_corpus
from multiword.api.lists import TermList
from multiword.api.settings import read_settings
from multiword.api.terms import Terms
from multiword.extraction.pipeline import rank_terms, tabulate_within_budget
from multiword.extraction.ranker import Ranker
from multiword.extraction.settings import Settings
from multiword.files import StrPath


def extract(
    corpus: Corpus | Iterable[str],
    method: str = Settings.method,
    *,
    min_count: int | None = None,
    min_words: int = Settings.min_words,
    max_words: int = Settings.max_words,
    top: int | None = None,
    all: bool = False,
    retain: float = Settings.retain,
    alpha: float = Settings.alpha,
    beta: float = Settings.beta,
    scores: str | Iterable[str] = (),
    explain: bool = False,
    stop_words: TermList | None = None,
    exclude: TermList | None = None,
    decisions: StrPath | None = None,
    ranker: Ranker | StrPath | None = None,
    reference: Corpus | Iterable[str] | None = None,
) -> Terms:
    """The terms that a method selects from a corpus or a list of texts, best first.

    The arguments are the options of `multiword extract`, described in docs/extracting.md.
    """
    settings, files = read_settings(
        method=method,
        min_count=min_count,
        min_words=min_words,
        max_words=max_words,
        top=top,
        all=all,
        retain=retain,
        alpha=alpha,
        beta=beta,
        scores=scores,
        explain=explain,
        stop_words=stop_words,
        exclude=exclude,
        decisions=decisions,
        ranker=ranker,
        reference=reference,
    )
    corpus = as_corpus(corpus)
    table = tabulate_within_budget(rank_terms(corpus.sharded, settings))
    return Terms(table, settings.min_count_for(corpus.words), corpus.files + files)

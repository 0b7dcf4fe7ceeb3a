"""`multiword.extract`."""

from collections.abc import Iterable

from multiword.api.corpus import Corpus, as_corpus
from multiword.api.lists import TermList, decisions_in, files_among, terms_in
from multiword.api.terms import Terms
from multiword.extraction.pipeline import rank_terms, tabulate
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
    names = scores.split(",") if isinstance(scores, str) else scores
    general = None if reference is None else as_corpus(reference)
    accepted, rejected = decisions_in(decisions)
    settings = Settings(
        method=method,
        min_count=min_count,
        min_words=min_words,
        max_words=max_words,
        top=top,
        all=all,
        retain=retain,
        alpha=alpha,
        beta=beta,
        scores=tuple(name.strip() for name in names if name.strip()),
        explain=explain,
        stop_words=terms_in(stop_words),
        exclude=(*terms_in(exclude), *rejected),
        accepted=accepted,
        ranker=ranker if ranker is None or isinstance(ranker, Ranker) else Ranker.open(ranker),
        reference=None if general is None else general.sharded,
    )
    corpus = as_corpus(corpus)
    inputs = (*corpus.files, *files_among(stop_words, exclude, decisions, ranker))
    inputs += () if general is None else general.files
    table = tabulate(rank_terms(corpus.sharded, settings))
    return Terms(table, settings.min_count_for(corpus.words), inputs)

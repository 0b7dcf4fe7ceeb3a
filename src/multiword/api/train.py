"""`multiword.train`."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from multiword.api.corpus import Corpus, as_corpus
from multiword.api.lists import terms_in
from multiword.api.settings import read_settings
from multiword.counting.phrase_lists import searchable
from multiword.errors import InputError
from multiword.export.files import save_bytes
from multiword.extraction.ranker.fitting import fit_model
from multiword.extraction.ranker.stored import Ranker, shipped_ranker
from multiword.extraction.training import label
from multiword.options import StrPath, with_options
from multiword.options.extraction import CandidateOptions, TrainOptions


@dataclass(frozen=True, eq=False, kw_only=True)
class TrainedRanker(Ranker):
    learnt_from: tuple[int, int]
    """About how many terms it saw, among how many candidates."""
    inputs: tuple[Path, ...]

    def save(self, path: StrPath) -> None:
        """Write the weights as JSON."""
        save_bytes(self.to_json(), path, self.inputs)


@with_options
def train(
    corpus: Corpus | Iterable[str], labels: TrainOptions, candidates: CandidateOptions
) -> TrainedRanker:
    """Adapt the default ranker to your idea of a term. Give the result to `extract`.

    `gold` alone is taken for some of the texts' terms: terms like them rise, and the list stays
    about as long. With `rejected` terms, or a reviewer's `decisions`, only the candidates that
    were judged are learnt from. With `complete`, every candidate not accepted is a non-term.
    """
    if labels.gold is None and candidates.decisions is None:
        raise InputError("Give the terms to learn from, with `gold` or `decisions`.")
    corpus = as_corpus(corpus)
    settings, inputs = read_settings(candidates, corpus)
    accepted = settings.accepted + searchable(terms_in(labels.gold, corpus.sharded))
    rejected = searchable(terms_in(labels.rejected, corpus.sharded, rejected_too=True))
    judged = labels.rejected is not None or candidates.decisions is not None
    non_terms = settings.rejected + rejected if judged and not labels.complete else None
    # Here decisions are labels, and neither add candidates nor take any away.
    settings = replace(settings, accepted=(), rejected=())
    partial = not judged and not labels.complete
    examples = label(corpus.sharded, accepted, non_terms, settings, partial)
    if not examples.is_term.any():
        raise InputError(
            f"None of the {len(accepted):,} accepted terms is a candidate in this corpus. Train "
            "on the texts that they come from; for single words, add `min_words=1`."
        )
    if examples.is_term.all():
        raise InputError(
            "No rejected term is a candidate in this corpus, so there is nothing to tell the "
            "accepted ones from. Reject some terms too, or give the terms with `gold` alone."
            if non_terms is not None
            else "Every candidate in this corpus is accepted, so there is nothing to tell them "
            "from. Train on more text."
        )
    learnt = round(examples.weight[examples.is_term].sum()), round(examples.weight.sum())
    fitted = fit_model([examples], shipped_ranker().model)
    return TrainedRanker(fitted, learnt_from=learnt, inputs=inputs + labels.files())

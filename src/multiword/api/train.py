"""`multiword.train`."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

from multiword.api.corpus import Corpus, as_corpus
from multiword.api.lists import terms_in
from multiword.api.settings import check_encoder, read_settings
from multiword.counting.phrase_lists import searchable
from multiword.errors import InputError
from multiword.export.files import save_bytes
from multiword.extraction import head_training
from multiword.extraction.contextual.fitting import fit_head
from multiword.extraction.contextual.head import Head, shipped_head
from multiword.extraction.ranker.fitting import fit_model
from multiword.extraction.ranker.stored import Ranker, shipped_ranker
from multiword.extraction.training import label
from multiword.options import StrPath, with_options
from multiword.options.extraction import CandidateOptions, TrainOptions


@dataclass(frozen=True, eq=False, kw_only=True)
class _Trained(ABC):
    learnt_from: tuple[int, int]
    """About how many terms it saw, among how many candidates."""
    inputs: tuple[Path, ...]

    @abstractmethod
    def to_json(self) -> bytes: ...

    def save(self, path: StrPath) -> None:
        """Write the weights as JSON."""
        save_bytes(self.to_json(), path, self.inputs)


@dataclass(frozen=True, eq=False)
class TrainedRanker(Ranker, _Trained):
    """For the default method."""


@dataclass(frozen=True, eq=False)
class TrainedHead(Head, _Trained):
    """For the contextual method."""


@with_options
def train(
    corpus: Corpus | Iterable[str], labels: TrainOptions, candidates: CandidateOptions
) -> TrainedRanker | TrainedHead:
    """Adapt a method to your idea of a term. Give the result to `extract` as its `ranker`.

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
    settings = replace(settings, method=labels.method, encoder=labels.encoder)
    check_encoder(settings)
    partial, inputs = not judged and not labels.complete, inputs + labels.files()
    if labels.method == "contextual":
        read = head_training.label(corpus.sharded, accepted, non_terms, settings, partial)
        learnt = sum(int(e.is_listed.sum()) for e in read), sum(len(e.is_listed) for e in read)
        _check_labels(*learnt, len(accepted), non_terms is not None)
        networks = fit_head(read, shipped_head()).networks
        return TrainedHead(networks, learnt_from=learnt, inputs=inputs)
    examples = label(corpus.sharded, accepted, non_terms, settings, partial)
    learnt = round(examples.weight[examples.is_term].sum()), round(examples.weight.sum())
    _check_labels(*learnt, len(accepted), non_terms is not None)
    fitted = fit_model([examples], shipped_ranker().model)
    return TrainedRanker(fitted, learnt_from=learnt, inputs=inputs)


def _check_labels(terms: int, candidates: int, accepted: int, judged: bool) -> None:
    if not terms:
        raise InputError(
            f"None of the {accepted:,} accepted terms is a candidate in this corpus. Train "
            "on the texts that they come from; for single words, add `min_words=1`."
        )
    if terms == candidates:
        raise InputError(
            "No rejected term is a candidate in this corpus, so there is nothing to tell the "
            "accepted ones from. Reject some terms too, or give the terms with `gold` alone."
            if judged
            else "Every candidate in this corpus is accepted, so there is nothing to tell them "
            "from. Train on more text."
        )

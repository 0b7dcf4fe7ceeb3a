"""`multiword.evaluate`."""

import os
import sys
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import polars as pl

from multiword.api.lists import terms_in
from multiword.corpus.building import build_corpus
from multiword.errors import InputError
from multiword.evaluation.comparison import average_precision, compare, precision_recall_curve
from multiword.evaluation.documents import by_document
from multiword.languages.tokenizer import Tokenizer
from multiword.messages import LOG
from multiword.options import TermList, with_options
from multiword.options.analyses import EvaluateOptions
from multiword.reading.document import Document
from multiword.reading.lists.terms import read_document_terms
from multiword.runtime.workers import Workers


@dataclass(frozen=True, eq=False)
class Evaluation:
    """How well a ranked list agrees with a gold list. Variants are counted once."""

    listed: int
    gold: int
    single_word_gold: int
    """Gold terms of one word. They are among `gold` unless `multiword_only` was given."""
    precision: float
    recall: float
    f: float
    average_precision: float
    precision_at: dict[int, float]
    curve: pl.DataFrame = field(repr=False)
    """`precision`, `recall` and `f` when the list is cut after each `rank`."""
    documents: pl.DataFrame | None = field(repr=False)
    """The same three for each document, where the gold terms are given per document."""

    def to_polars(self) -> pl.DataFrame:
        """All the figures, as one row."""
        names = ["listed", "gold", "precision", "recall", "f", "average_precision"]
        row = {name: getattr(self, name) for name in names}
        row |= {f"precision_at_{k}": value for k, value in self.precision_at.items()}
        row["best_f"] = self.curve["f"].max() or 0.0
        if self.documents is not None:
            row["documents"] = len(self.documents)
            row |= {f"document_{name}": self.documents[name].mean() for name in names[2:5]}
        return pl.DataFrame([row])


def _read_gold(
    gold: TermList,
) -> tuple[Sequence[str], list[tuple[Document, list[str]]] | None]:
    """All the gold terms, and each document's where the file gives them."""
    if not isinstance(gold, str | os.PathLike):
        return terms_in(gold), None
    if str(gold) == "-" or Path(gold).is_fifo():  # a pipe cannot be read twice
        with TemporaryDirectory() as folder:
            copy = Path(folder, "gold")
            data = sys.stdin.buffer.read() if str(gold) == "-" else Path(gold).read_bytes()
            copy.write_bytes(data)
            return _read_gold(copy)
    labelled = read_document_terms(gold)
    terms = [term for _, own in labelled for term in own] if labelled else terms_in(gold)
    return terms, labelled


@with_options
def evaluate(ranked: TermList, gold: TermList, options: EvaluateOptions) -> Evaluation:
    """Compare terms, best first, with gold terms. Each is a list or the path of a file.

    `match` is "exact" (any variant) or "approximate" (half of the words shared). Single-word
    gold terms count like any others, unless `multiword_only` drops single words from both lists.
    `at` holds the ranks to give the precision at. A JSON Lines gold file of `text` and `terms`
    also gives figures for each document.
    """
    ranks = sorted(set(options.at))
    if ranks and ranks[0] < 1:
        raise InputError("`at` must be at least 1.")
    wanted, labelled = _read_gold(gold)
    listed = terms_in(ranked, both_languages=False)
    comparison = compare(listed, list(dict.fromkeys(wanted)), options.match, options.multiword_only)
    matched = int((comparison.found_at < len(comparison.listed)).sum())
    LOG.info(f"{matched:,} of the gold list's {len(comparison.gold):,} entries matched.")
    documents = None
    if labelled:
        corpus = build_corpus((document for document, _ in labelled), Tokenizer(), Workers())
        documents = by_document(comparison, corpus, [terms for _, terms in labelled])
    curve, correct = precision_recall_curve(comparison), comparison.correct
    _, precision, recall, f = curve.row(-1) if len(curve) else (0, 0.0, 0.0, 0.0)
    return Evaluation(
        listed=len(comparison.listed),
        gold=len(comparison.gold),
        single_word_gold=comparison.single_word_gold,
        precision=precision,
        recall=recall,
        f=f,
        average_precision=average_precision(curve),
        precision_at={k: int(np.count_nonzero(correct[:k])) / k for k in ranks},
        curve=curve,
        documents=documents,
    )

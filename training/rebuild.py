"""Fit the shipped ranker's weights: python training/rebuild.py [../shared/data]

docs/ranker.md says where the public sets come from and how that folder is laid out.
"""

import sys
from dataclasses import replace
from pathlib import Path

import numpy as np

import multiword as mw
from multiword.counting.phrase_lists import searchable
from multiword.extraction.pipeline import among, survey_candidates
from multiword.extraction.ranker.evidence import KINDS, SIDES
from multiword.extraction.ranker.features import BINS, FEATURES, FLAWS, KNOTS, PROMINENCE, RETIRED
from multiword.extraction.ranker.fitting import Problem, fit_first_pass, of_kind
from multiword.extraction.ranker.model import BIAS, Model, by_bin
from multiword.extraction.ranker.regression import Design, logistic_regression, sigmoid
from multiword.extraction.ranker.relatives import RELATIVES
from multiword.extraction.ranker.stored import SHIPPED, Ranker
from multiword.extraction.settings import Settings
from multiword.extraction.training import examples_of, sampling_chance

HERE = Path(__file__).resolve().parent

# The public sets are far larger than ours and each has one subject or one style of labelling,
# so they are weighted down; csl and d2l-zh most, which list only some of their terms.
# Their labels also say little of how common terms are elsewhere.
PUBLIC = {"genia": 0.025, "eduner": 0.1, "csl": 0.01, "d2l-zh": 0.01}
SAMPLE, BOOK_SAMPLE = 100_000, 15_000
KEY_TERMS_PER_BOOK = 700
"""A book that marks more counts no more for it."""
LEAST_SPREAD = 0.07
"""A feature that moves the log-odds of being a key term less is not worth its time."""
FITTED = [feature for feature in FEATURES if feature.name not in RETIRED]
NO_WORDS = {side: {} for side in SIDES}
BLANK = Model(
    {kind: {BIAS: np.zeros(1)} for kind in KINDS},
    dict.fromkeys(KINDS, NO_WORDS),
    {BIAS: np.zeros(1)},
    {},
)


class Labelled:
    """A corpus's candidates, and which are in its gold list."""

    def __init__(self, folder):
        texts = sorted(folder.glob("[0-9]*.txt")) or folder / "docs.jsonl"
        gold = searchable((folder / "gold.txt").read_text(encoding="utf-8").splitlines())
        self.name, self.settings = folder.name, Settings(min_count=1, min_words=1)
        corpus = mw.Corpus.from_files(texts).sharded
        self.survey, self.eligible = survey_candidates(corpus, self.settings)
        self.is_term = among(self.survey, gold)

    def examples(self, model, chance):
        settings = replace(self.settings, ranker=Ranker(model))
        return examples_of(self.survey, self.is_term, chance, settings)

    def terms(self, model):
        """Examples of what a term is."""
        found = self.examples(model, sampling_chance(self.survey, self.eligible, SAMPLE))
        if self.name not in PUBLIC:
            return found
        # Ours have few frequent candidates, so the public sets' count up to three times as much.
        frequent = 3 ** (found.bins["count"] / 255)
        return replace(found, weight=found.weight * frequent * PUBLIC[self.name], complete=False)

    def key_terms(self, model):
        """Examples of what a key term is; they have their log-odds of being terms as the offset."""
        chance = sampling_chance(self.survey, self.eligible, BOOK_SAMPLE)
        chance[self.is_term & self.eligible] = 1
        found = self.examples(model, chance)
        weight = found.weight * min(KEY_TERMS_PER_BOOK / found.is_term.sum(), 1)
        return replace(found, weight=weight, offset=log_odds_of_term(found, model))


def effect(examples, curves):
    """What the curves add for each example."""
    bins = examples.bins | {BIAS: 0}
    return sum(by_bin(curve).take(bins[name]) for name, curve in curves.items())


def log_odds_of_term(examples, model):
    total = np.zeros(len(examples.kind))
    for number, kind in enumerate(KINDS):
        rows = examples.kind == number
        own = examples.where(rows)
        total[rows] = effect(own, model.weights[kind])
        for side, edge in zip(SIDES, own.edges.T, strict=True):
            total[rows] += [model.words[kind][side].get(word, 0) for word in edge]
    return total


def fit_curves(corpora, features, strength=1):
    problem = Problem(corpora, features)
    return problem.curves(problem.solve(problem.offset, {}, strength)[0])


def with_first_pass(dense):
    corpora, weights, words = [labelled.terms(BLANK) for labelled in dense], {}, {}
    for kind in KINDS:
        weights[kind], edges = fit_first_pass(of_kind(corpora, kind), FITTED, {}, NO_WORDS)
        # Weights for single words would only list the training sets' terms.
        words[kind] = edges if kind.endswith("_phrase") else NO_WORDS
    return replace(BLANK, weights=weights, words=words)


def with_second_pass(model, dense):
    corpora = [labelled.terms(model) for labelled in dense]
    corpora = [replace(found, offset=log_odds_of_term(found, model)) for found in corpora]
    weights = {}
    for kind in KINDS:
        curves = fit_curves(of_kind(corpora, kind), RELATIVES)
        # The model's bias belongs to the first pass, so a curve carries this one's.
        curves[RELATIVES[0].name] = (curves[RELATIVES[0].name] + curves.pop(BIAS)).round(2)
        weights[kind] = model.weights[kind] | curves
    return replace(model, weights=weights)


def fit_flaws(books):
    """Key terms are rare, so what a flaw takes from their log-odds it takes from their chance.

    Few candidates have a flaw in full, so each curve is a straight line that the others set.
    """
    likely = [replace(book, offset=np.log(sigmoid(book.offset))) for book in books]
    problem = Problem([book.where(book.bins["seen_again"] > 0) for book in likely], FLAWS)
    line = np.linspace(0, 1, BINS)[:, None]
    design = Design([*[line] * len(FLAWS), problem.design.bases[-1]], problem.design.bins)
    size = len(FLAWS) + len(books)
    labels = problem.offset, problem.is_term, problem.weight
    slopes = logistic_regression(design, *labels, np.zeros(size), np.eye(size) / 100)[0]
    # At most the flawed share is lost. The books' quiz headings would teach worse of labels.
    curves = (np.linspace(0, slope, KNOTS).round(2) for slope in slopes.clip(-4, 0))
    return {flaw.name: curve for flaw, curve in zip(FLAWS, curves, strict=False)}


def fit_key(books, flaws):
    """Among terms: a candidate that is not marked counts as far as it is likely to be a term."""
    terms = []
    for book in books:
        is_term = np.where(book.is_term, 1, sigmoid(book.offset) * np.exp(effect(book, flaws)))
        terms.append(replace(book, weight=book.weight * is_term, offset=np.zeros(len(is_term))))
    # Passages stand in for documents, so that a book may be one file or many.
    features = [f for f in (*FITTED, *PROMINENCE) if f.topic != "burstiness"]
    curves = fit_curves(terms, features)
    keys = [book.where(book.is_term) for book in terms]

    def spread(name):
        return np.mean([effect(found, {name: curves[name]}).std() for found in keys])

    return fit_curves(terms, [f for f in features if spread(f.name) >= LEAST_SPREAD])


def with_books(model, books):
    examples = [labelled.key_terms(model) for labelled in books]
    flaws = fit_flaws(examples)
    return replace(model, key=fit_key(examples, flaws), flaws=flaws)


def labelled_sets(data):
    """The densely labelled sets, and the books."""
    dense = [gold.parent for gold in sorted(HERE.glob("*/gold.txt"))]
    dense += [data / "train" / name for name in PUBLIC]
    books = [gold.parent for gold in sorted(data.glob("books/train/*/gold.txt"))]
    if missing := [folder for folder in [*dense, data / "books/train"] if not folder.is_dir()]:
        sys.exit(f"There is no folder {missing[0]}. See docs/ranker.md for the training sets.")
    return list(map(Labelled, dense)), list(map(Labelled, books))


if __name__ == "__main__":
    data = Path(sys.argv[1]) if sys.argv[1:] else HERE.parents[1] / "shared" / "data"
    dense, books = labelled_sets(data)
    model = with_books(with_second_pass(with_first_pass(dense), dense), books)
    SHIPPED.write_bytes(Ranker(model).to_json())
    print(f"Wrote {SHIPPED}")

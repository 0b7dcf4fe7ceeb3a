"""Measure the count models. The figures are in docs/distributions.md.

python benchmarks/distributions.py speed CORPUS
python benchmarks/distributions.py held-out CORPUS
python benchmarks/distributions.py scale TERMS DOCUMENTS
"""

import sys
import tracemalloc

import numpy as np
import polars as pl
from scipy import optimize, stats
from scipy.special import expit
from timing import timed

import multiword as mw
from multiword.counting.document_counts import DocumentCounts
from multiword.distributions.fitting import fit_model
from multiword.distributions.held_out import select_documents
from multiword.distributions.table import fit_table

TERMS = 10_000
LOOPED_TERMS = 20
RIVALS = {
    "zib": lambda x, k, n: (
        expit(x[1]) * (k == 0) + expit(-x[1]) * stats.binom.pmf(k, n, expit(x[0]))
    ),
    "negative-binomial": lambda x, k, n: stats.nbinom.pmf(
        k, np.exp(-x[1]), 1 / (1 + np.exp(x[0] + x[1]) * n)
    ),
}


def scipy_fit(model, term):
    """One term's best log-likelihood, with equal (count, length) pairs grouped to be fair."""
    row = np.zeros(len(term.lengths), int)
    row[term.documents] = term.counts
    keys, documents = np.unique(row << 32 | term.lengths, return_counts=True)
    k, n = np.divmod(keys, 1 << 32)

    def loss(x):
        return -documents @ np.log(np.maximum(RIVALS[model](x, k, n), 1e-300))

    start = [np.log(row.sum() / term.lengths.sum()), 1]
    return -optimize.minimize(loss, start, bounds=[(-25, 0), (-15, 15)]).fun


def speed(path):
    corpus = mw.Corpus.from_files(path)
    fits = mw.fit(corpus, mw.extract(corpus, all=True)[:TERMS])  # the default may select fewer
    counts, names = fits.counts, fits.terms
    extract = min(timed(lambda: mw.extract(mw.Corpus.from_files(path)))[1] for _ in range(3))
    ours = min(timed(fit_table, counts, names)[1] for _ in range(3))
    whole = min(timed(lambda: mw.fit(mw.Corpus.from_files(path), names).table)[1] for _ in range(3))
    print(f"{len(names):,} terms: read and extract {extract:.2f} s; six models {ours:.2f} s")
    print(f"read, find the terms and fit {whole:.2f} s")
    chosen = np.linspace(0, len(counts) - 1, LOOPED_TERMS).astype(int)
    looped = 0
    for model in RIVALS:
        fits = [timed(scipy_fit, model, counts.slice(term, term + 1)) for term in chosen]
        theirs, seconds = np.array(fits).T
        looped += seconds.mean()
        gap = theirs - fit_model(counts, model).log_likelihood(counts)[chosen]
        print(f"{model}: SciPy takes {1000 * seconds.mean():.1f} ms a term; gains {gap.max():.1g}")
    print(f"six models here against those two in a loop: {looped * len(counts) / ours:.0f}x")


def beta_smoothed_g(train, test):
    """G's log-loss with Beta priors tuned on the test half, to check that ours is no straw man."""

    def tosses(counts):
        documents, terms = np.diff(counts.starts), counts.owners()
        repeating = np.bincount(terms, counts.counts > 1, len(counts))
        repeats = np.bincount(terms, counts.counts - 1, len(counts))
        return [
            (documents, len(counts.lengths) - documents),
            (repeating, documents - repeating),
            (repeats - repeating, repeating),
        ]

    def loss(prior, seen, unseen):
        heads, tails = np.exp(prior)[:, None] + seen
        chance = heads / (heads + tails)
        return -(unseen[0] * np.log(chance) + unseen[1] * np.log1p(-chance)).mean()

    pairs = zip(tosses(train), tosses(test), strict=True)
    return sum(optimize.minimize(loss, [0, 0], pair, bounds=[(-9, 9)] * 2).fun for pair in pairs)


def held_out(path):
    """On the terms that `multiword extract` selects by default."""
    fits = mw.fit(mw.Corpus.from_files(path))
    counts = fits.counts
    table, seconds = timed(fits.held_out)
    with pl.Config(float_precision=2):
        print(table, f"{len(counts):,} terms, {seconds:.1f} s")
    half = np.random.default_rng(0).random(len(counts.lengths)) < 0.5
    train, test = select_documents(counts, half), select_documents(counts, ~half)
    ours = -fit_model(train, "g", shrink=True).log_likelihood(test).mean()
    print(
        f"on another split, shrunk G {ours:.2f}; Beta-smoothed G {beta_smoothed_g(train, test):.2f}"
    )


def scale(terms, documents):
    """Simulated terms with Zipf's frequencies, the commonest in about a fifth of the documents."""
    terms, documents, generator = int(terms), int(documents), np.random.default_rng(0)
    sizes = (documents / 4 / np.arange(1, terms + 1) ** 0.8).astype(int) + 2
    term = np.repeat(np.arange(terms), sizes)
    keys = np.unique(term * documents + generator.integers(documents, size=len(term)))
    counts = DocumentCounts(
        np.searchsorted(keys, np.arange(terms + 1) * documents),
        (keys % documents).astype(np.int32),
        generator.geometric(0.7, len(keys)).astype(np.int32),
        generator.lognormal(5, 1, documents).astype(np.int64) + 30,
    )
    names = pl.int_range(terms, eager=True).cast(pl.String)
    table, seconds = timed(fit_table, counts, names)
    size = table.estimated_size("mb")
    tracemalloc.start()  # it slows the work, so it gets a run of its own
    fit_table(counts, names)
    peak = tracemalloc.get_traced_memory()[1] / 2**20
    print(f"{len(keys):,} entries: {seconds:.1f} s, NumPy peak {peak:.0f} MB, table {size:.0f} MB")


if __name__ == "__main__":
    commands = {"speed": speed, "held-out": held_out, "scale": scale}
    if len(sys.argv) < 3 or sys.argv[1] not in commands:
        sys.exit(__doc__)
    commands[sys.argv[1]](*sys.argv[2:])

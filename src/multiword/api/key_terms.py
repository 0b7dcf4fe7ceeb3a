"""`multiword.key_terms`."""

from collections.abc import Iterable

import numpy as np
import polars as pl

from multiword.api.corpus import Corpus, as_corpus
from multiword.api.lists import TermList, terms_in
from multiword.api.streaming import map_shards
from multiword.counting.matching import Matcher
from multiword.errors import InputError
from multiword.forking import refuse_if_forked
from multiword.weighting.features import NO_WORDS, Features, count_features, join_rows
from multiword.weighting.schemes import DEFAULT, find_weighting


def key_terms(
    corpus: Corpus | Iterable[str],
    terms: TermList,
    k: int = 10,
    *,
    weighting: str = DEFAULT,
    model: str = "g",
) -> pl.DataFrame:
    """Each document's `k` weightiest terms: `document, rank, term, weight, count`.

    The weights are `TermVectorizer`'s, before rows are normalised. Of equals, the one that is
    earlier in `terms` ranks higher.
    """
    refuse_if_forked()
    if k < 1:
        raise InputError("--per-document must be at least 1.")
    chosen, corpus = find_weighting(weighting, model), as_corpus(corpus)
    dictionary = corpus.sharded.dictionary
    features = Features(NO_WORDS, Matcher.of(terms_in(terms), dictionary))
    rows = join_rows(map_shards("Weighing", count_features, corpus, dictionary, features))
    weights = chosen.learn(rows, len(features))(rows) if len(rows.counts) else np.zeros(0)
    documents = rows.spread(np.arange(len(rows.lengths)))
    order = np.lexsort((-weights, documents))
    rank = np.arange(len(order)) - rows.spread(rows.starts[:-1]) + 1
    best = rank <= min(k, len(order))
    order = order[best]
    names = pl.Series(corpus.sharded.document_names(), dtype=pl.String)
    return pl.DataFrame(
        {
            "document": names.gather(documents[best]),
            "rank": rank[best],
            "term": pl.Series(features.matcher.terms, dtype=pl.String).gather(rows.columns[order]),
            "weight": weights.take(order),
            "count": rows.counts.take(order).astype(np.int64),
        }
    )

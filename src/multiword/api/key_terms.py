"""`multiword.key_terms`."""

from collections.abc import Iterable

import numpy as np
import polars as pl

from multiword.api.corpus import Corpus, as_corpus
from multiword.api.lists import terms_in
from multiword.api.streaming import map_shards
from multiword.corpus.documents import DocumentTable
from multiword.counting.matching import Matcher
from multiword.options import TermList, require_count
from multiword.runtime.forking import refuse_if_forked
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
    require_count("k", k, 1)
    learn, corpus = find_weighting(weighting, model), as_corpus(corpus)
    tokenizer = corpus.sharded.tokenizer
    features = Features(NO_WORDS, Matcher.of(terms_in(terms), tokenizer))
    rows = join_rows(map_shards("Weighing", count_features, corpus, tokenizer, features))
    weights = learn(rows, len(features))(rows) if len(rows.counts) else np.zeros(0)
    documents = rows.owners()
    order = np.lexsort((-weights, documents))
    rank = rows.places() + 1
    best = rank <= min(k, len(order))
    order = order[best]
    names = pl.Series(DocumentTable(corpus.sharded).names, dtype=pl.String)
    return pl.DataFrame(
        {
            "document": names.gather(documents[best]),
            "rank": rank[best],
            "term": pl.Series(features.matcher.terms, dtype=pl.String).gather(rows.columns[order]),
            "weight": weights.take(order),
            "count": rows.counts.take(order).astype(np.int64),
        }
    )

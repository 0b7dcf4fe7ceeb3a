"""Learning the words and terms of a corpus that are to be columns."""

from dataclasses import replace

import numpy as np
import polars as pl

from multiword.arrays import Array
from multiword.concordance.excerpts import Excerpts
from multiword.corpus.stored import ShardedCorpus, StoredShard
from multiword.counting.matching import Matcher
from multiword.counting.spans import Spans
from multiword.extraction.listing import row_of_each
from multiword.extraction.pipeline import rank_terms
from multiword.extraction.settings import Settings
from multiword.languages.tags import FIRST_WORD, Shape
from multiword.runtime.forking import refuse_if_forked


def learn_words(corpus: ShardedCorpus, matcher: Matcher) -> Matcher:
    """Every word that is not a term too, in alphabetical order.

    Each is named by a form that the corpus holds: singular and in small letters where it can be,
    and otherwise the most frequent.
    """
    refuse_if_forked()
    words = (
        pl.concat(corpus.workers.map("Listing words", _spellings, corpus.shards))
        .group_by("name")
        .agg(pl.col("key", "plural", "capital").sort_by("key").first(), pl.sum("count"))
        .sort("plural", "capital", -pl.col("count"), "name")
        .unique("key", keep="first", maintain_order=True)
        .sort("name")
    )
    words = words.filter(matcher.table.find(words["key"].to_numpy()) < 0)
    return Matcher.of_keys(tuple(words["name"].to_list()), words["key"].to_numpy(), 1)


def _spellings(stored: StoredShard) -> pl.DataFrame:
    shard = stored.open()
    count = np.bincount(shard.word[shard.tag >= FIRST_WORD], minlength=len(shard.spelling))
    columns = {
        "name": shard.written,
        "key": shard.word_lemma,
        "plural": shard.word_lemma != shard.word_exact,
        "capital": (shard.word_shape & Shape.LOWER.value) == 0,
        "count": count,
    }
    return pl.DataFrame(columns).filter(count > 0)


def learn_terms(
    corpus: ShardedCorpus, settings: Settings, min_documents: int, most: int | None
) -> Matcher:
    """A matcher for the best terms that a method selects, under their most frequent forms."""
    ranking = rank_terms(corpus, settings)
    survey = ranking.survey
    terms = ranking.terms[survey.documents.take(ranking.terms) >= min_documents][:most]
    names = np.empty(len(terms), object)
    for places, forms in survey.visit_terms("Naming terms", _forms, row_of_each(survey, terms)):
        names[places] = forms
    return replace(ranking, terms=terms).matcher(tuple(names))


def _forms(spans: Spans, place: Array) -> tuple[Array, list[str]]:
    spans = spans.where(place.take(spans.term) >= 0)
    return place.take(spans.term), Excerpts(spans.shard).runs(spans.start, spans.end)

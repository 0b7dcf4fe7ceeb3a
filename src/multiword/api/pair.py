"""`multiword.pair`."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import compress

import numpy as np
import polars as pl

from multiword.alignment.bitext import Bitext, align
from multiword.alignment.translations import translate
from multiword.api.corpus import Corpus, as_corpus
from multiword.api.lists import review_in, terms_in
from multiword.api.settings import read_settings
from multiword.api.terms import Terms
from multiword.counting.matching import Matcher
from multiword.errors import InputError
from multiword.extraction.listing import list_terms
from multiword.extraction.pipeline import rank_terms
from multiword.extraction.reviewing import apply_review
from multiword.extraction.settings import Settings
from multiword.messages import LOG, counted
from multiword.options import TermList, files_among, with_options
from multiword.options.pairing import PairOptions
from multiword.script import language_of

_FOR_ANY_LIST = ("language", "exclude", "decisions", "accepted_only")


@with_options
def pair(
    corpus: Corpus | Iterable[str], terms: TermList | None = None, *, options: PairOptions
) -> Terms:
    """Terms with their translations, from a translation memory or documents in both languages.

    Without `terms`, those that `extract` selects are paired, single words included. The other
    arguments are the options of `multiword pair`, described in docs/bilingual.md.
    """
    if terms is not None and (
        selecting := [n for n in options.changed() if n not in _FOR_ANY_LIST]
    ):
        raise InputError(f"`{selecting[0]}` selects terms, so it does not go with `terms`.")
    corpus = as_corpus(corpus)
    review = review_in(options.decisions, corpus.sharded)
    settings, files = read_settings(options, corpus, review)
    listed = None if terms is None else _listed(terms, settings, corpus)
    bitext = align(corpus.sharded)
    bitext.tell()
    table = _pair_extracted(bitext, settings) if listed is None else _pair_listed(bitext, listed)
    table, review = apply_review(table, review, corpus.sharded.tokenizer, options.accepted_only)
    return Terms(table, settings.min_count_for(corpus.words), files + files_among(terms), review)


def _listed(given: TermList, settings: Settings, corpus: Corpus) -> list[str]:
    """The terms of the user's list that are in the asked language and are not excluded."""
    language, tokenizer = settings.language, corpus.sharded.tokenizer
    terms = list(terms_in(given, corpus.sharded, both_languages=language is not None))
    if language:
        other = {"en": "Chinese", "zh": "English"}[language]
        own = list(compress(terms, (one == language for one in _languages(terms))))
        if terms and not own:
            raise InputError(f"The `terms` are all in {other}. Leave out `language`.")
        if len(own) < len(terms):
            LOG.info(f"Passed over {counted(len(terms) - len(own), 'term')} in {other}.")
        terms = own
    keys, excluded = (Matcher.of(some, tokenizer).given_keys for some in (terms, settings.exclude))
    return list(dict.fromkeys(compress(terms, ~np.isin(keys, excluded))))


def _pair_listed(bitext: Bitext, terms: list[str]) -> pl.DataFrame:
    """In the list's order. Variants of one term get the same row."""
    matcher = Matcher.of(terms, bitext.corpus.tokenizer)
    table = _table(bitext, matcher, _languages(matcher.terms))[matcher.places]
    return table.with_columns(term=pl.Series(terms, dtype=pl.String))


def _pair_extracted(bitext: Bitext, settings: Settings) -> pl.DataFrame:
    """The best pairs first: they need both a high rank as terms and a sure translation."""
    language = settings.language or "en"
    ranking = rank_terms(bitext.corpus, replace(settings, language=language))
    names = list_terms(ranking.survey, ranking.terms, ranking.score)["term"]
    matcher = ranking.matcher(tuple(names))
    del ranking
    table = _table(bitext, matcher, [language] * len(names))
    merit = pl.col("confidence") * (pl.len() - pl.int_range(pl.len()))
    return table.sort(merit, descending=True, nulls_last=True, maintain_order=True)


def _languages(terms: Iterable[str]) -> list[str]:
    return pl.select(language_of(pl.lit(pl.Series(terms, dtype=pl.String)))).to_series().to_list()


def _table(bitext: Bitext, matcher: Matcher, languages: list[str]) -> pl.DataFrame:
    found = translate(bitext, matcher, languages)
    example, is_chosen = pl.col("examples").list.first().struct, pl.col("confidence").is_not_null()
    chosen = found.table.filter(is_chosen).with_columns(
        example=example["text"],
        example_translation=example["translation"],
        source=example["source"],
    )
    by_term = found.table.filter(~is_chosen).group_by("row", maintain_order=True)
    others = by_term.agg(alternatives=pl.format("{} ({})", "translation", "count"))
    columns = {"term": matcher.terms, "occurrences": found.occurrences, "language": languages}
    table = pl.DataFrame(
        columns, {"term": pl.String, "occurrences": pl.Int64, "language": pl.String}
    )
    table = table.with_columns(row=pl.int_range(pl.len()))
    for more in chosen, others:
        table = table.join(more, "row", "left", maintain_order="left")
    return table.select(
        *("term", "translation", "confidence", pl.col("count").fill_null(0), "occurrences"),
        pl.col("alternatives").fill_null([]),
        *("example", "example_translation", "source", "language"),
    )

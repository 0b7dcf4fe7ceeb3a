"""`multiword.pair`."""

from collections.abc import Iterable
from dataclasses import fields

import numpy as np
import polars as pl

from multiword.alignment.bitext import align
from multiword.alignment.translations import Translations, translate
from multiword.api.corpus import Corpus, as_corpus
from multiword.api.lists import review_in, terms_in
from multiword.api.settings import read_settings
from multiword.api.terms import Terms
from multiword.counting.matching import Matcher
from multiword.counting.phrase_lists import searchable
from multiword.errors import InputError
from multiword.extraction.listing import list_terms
from multiword.extraction.pipeline import rank_terms
from multiword.extraction.reviewing import apply_review
from multiword.extraction.settings import Settings
from multiword.messages import LOG, counted
from multiword.options import with_options
from multiword.options.extraction import SelectionOptions
from multiword.options.pairing import PairOptions
from multiword.script import language_of


@with_options
def pair(corpus: Corpus | Iterable[str], options: PairOptions) -> Terms:
    """Terms with their translations, from a translation memory or documents in both languages.

    The arguments are the options of `multiword pair`, described in docs/bilingual.md.
    """
    corpus = as_corpus(corpus)
    review = review_in(options.decisions, corpus.sharded)
    selection = {one.name: getattr(options, one.name) for one in fields(SelectionOptions)}
    selection["language"] = options.language or "en"
    settings, files = read_settings(SelectionOptions(**selection), corpus, review)
    listed = None if options.terms is None else _listed(options, settings, corpus)
    bitext = align(corpus.sharded)
    bitext.tell()
    if listed is None:
        ranking = rank_terms(corpus.sharded, settings)
        names = list_terms(ranking.survey, ranking.terms, ranking.score)["term"]
        matcher, score = ranking.matcher(tuple(names)), ranking.score.take(ranking.terms)
        languages = [selection["language"]] * len(names)
        del ranking
    else:
        matcher, languages = listed
    table = _table(matcher.terms, languages, translate(bitext, matcher, languages))
    if listed is None:  # a good pair needs both a good term and a sure translation
        rank = pl.Series(np.asarray(score)).rank("average") / max(len(table), 1)
        table = table.sort(-pl.col("confidence") * rank, nulls_last=True, maintain_order=True)
    table, review = apply_review(table, review, corpus.sharded.tokenizer, options.accepted_only)
    return Terms(table, settings.min_count_for(corpus.words), files + options.files(), review)


def _listed(options: PairOptions, settings: Settings, corpus: Corpus) -> tuple[Matcher, list[str]]:
    """The terms of the user's list, and the side on which to look for each."""
    tokenizer = corpus.sharded.tokenizer
    terms = terms_in(options.terms, corpus.sharded, both_languages=options.language is not None)
    if options.language:
        other = {"en": "Chinese", "zh": "English"}[options.language]
        own = [
            t for t, one in zip(terms, _languages(terms), strict=True) if one == options.language
        ]
        if terms and not own:
            raise InputError(f"The `terms` are all in {other}. Leave out `language`.")
        if len(own) < len(terms):
            LOG.info(f"Passed over {counted(len(terms) - len(own), 'term')} in {other}.")
        terms = tuple(own)
    if unwanted := searchable(settings.exclude):
        keys, excluded = (Matcher.of(some, tokenizer).given_keys for some in (terms, unwanted))
        terms = tuple(t for t, out in zip(terms, np.isin(keys, excluded), strict=True) if not out)
    matcher = Matcher.of(terms, tokenizer)
    if variants := len(terms) - len(matcher.terms):
        LOG.info(f"Passed over {counted(variants, 'variant')} of terms earlier in the list.")
    return matcher, _languages(matcher.terms)


def _languages(terms: Iterable[str]) -> list[str]:
    return pl.select(language_of(pl.lit(pl.Series(terms, dtype=pl.String)))).to_series().to_list()


def _table(terms: tuple[str, ...], languages: list[str], found: Translations) -> pl.DataFrame:
    example, is_chosen = pl.col("examples").list.first().struct, pl.col("confidence").is_not_null()
    chosen = found.table.filter(is_chosen).with_columns(
        example=example["text"],
        example_translation=example["translation"],
        source=example["source"],
    )
    by_term = found.table.filter(~is_chosen).group_by("row", maintain_order=True)
    others = by_term.agg(alternatives=pl.format("{} ({})", "translation", "count"))
    columns = {"term": terms, "occurrences": found.occurrences, "language": languages}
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

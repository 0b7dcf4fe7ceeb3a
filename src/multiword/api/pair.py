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
    tokenizer = corpus.sharded.tokenizer
    names, matcher = _extracted(bitext, settings) if listed is None else (listed, None)
    if options.accepted_only:  # those that the list lacks are paired too
        table = pl.DataFrame({"term": names}, {"term": pl.String})
        names, matcher = apply_review(table, review, tokenizer, True)[0]["term"].to_list(), None
    table, found = _paired(bitext, names, matcher or Matcher.of(names, tokenizer))
    if listed is None:  # the best pairs have both a high rank as terms and a sure translation
        merit = pl.col("confidence") * (pl.len() - pl.int_range(pl.len()))
        table = table.sort(merit, descending=True, nulls_last=True, maintain_order=True)
    table, review = apply_review(table, review, tokenizer, options.accepted_only)
    table = _with_evidence(table, found)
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


def _extracted(bitext: Bitext, settings: Settings) -> tuple[list[str], Matcher | None]:
    ranking = rank_terms(bitext.corpus, replace(settings, language=settings.language or "en"))
    names = list_terms(ranking.survey, ranking.terms, ranking.score)["term"].to_list()
    return names, ranking.matcher(tuple(names))


def _languages(terms: Iterable[str]) -> list[str]:
    return pl.select(language_of(pl.lit(pl.Series(terms, dtype=pl.String)))).to_series().to_list()


def _paired(
    bitext: Bitext, names: list[str], matcher: Matcher
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Each term with its best translation, and all that were found. Variants share a `row`."""
    languages = _languages(matcher.terms)
    found, occurrences = translate(bitext, matcher, languages)
    rows = np.asarray(matcher.places, np.int64)
    table = pl.DataFrame({"row": rows, "occurrences": occurrences.take(rows)}).with_columns(
        term=pl.Series(names, dtype=pl.String),
        language=pl.Series(languages, dtype=pl.String).gather(rows),
    )
    best = found.drop_nulls("confidence").select("row", "translation", "confidence")
    return table.join(best, "row", "left", maintain_order="left"), found


def _with_evidence(table: pl.DataFrame, found: pl.DataFrame) -> pl.DataFrame:
    """The figures and example are those of the translation shown, which a reviewer may have set."""
    each, example = ["row", "translation"], pl.col("examples").list.first().struct
    table = table.drop("confidence").with_row_index("line")
    others = (
        table.select("line", "row", shown="translation")
        .join(found, "row", maintain_order="left_right")
        .filter(pl.col("translation").ne_missing(pl.col("shown")))
        .group_by("line")
        .agg(alternatives=pl.format("{} ({})", "translation", "count"))
    )
    table = table.join(found.unique(each, keep="first"), each, "left", maintain_order="left")
    return table.join(others, "line", "left", maintain_order="left").select(
        *("term", "translation", "confidence"),
        pl.when(pl.col("translation").is_null()).then(0).otherwise("count").alias("count"),
        "occurrences",
        pl.col("alternatives").fill_null([]),
        example["text"].alias("example"),
        example["translation"].alias("example_translation"),
        example["source"],
        "language",
        *(name for name in ("definition", "note") if name in table),
    )

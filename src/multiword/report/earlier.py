"""Carrying earlier work into a report: a decisions file, and the page that it replaces."""

from dataclasses import replace
from itertools import compress
from typing import Any

import numpy as np
import polars as pl

from multiword.corpus.stored import ShardedCorpus
from multiword.counting.matching import Matcher, count_by_document
from multiword.counting.phrase_lists import searchable
from multiword.extraction.reviewing import apply_review
from multiword.extraction.settings import Settings
from multiword.options import StrPath
from multiword.reading.lists.review import Review
from multiword.report.html import read_page


def listing_reviewed(settings: Settings, review: Review, corpus: ShardedCorpus) -> Settings:
    """Settings that also list what was rejected or only written about, so that it can be changed.

    Those terms do not use up the `top`.
    """
    if settings.accepted_only or not review:
        return settings
    reviewed = searchable(list(review))
    added = len(_occurring(reviewed, corpus)) - len(_occurring(settings.accepted, corpus))
    return replace(settings, accepted=reviewed, top=settings.top and settings.top + added)


def describe_review(table: pl.DataFrame, review: Review, corpus: ShardedCorpus) -> list[Any]:
    """Each reviewed term, as the table spells it, with the fields in which something was said."""
    entries = []
    for term, entry in apply_review(table, review, corpus.tokenizer)[1].items():
        said = {name: value for name, value in entry._asdict().items() if value is not None}
        if "decision" in said:
            said["decision"] = "accept" if entry.decision else "reject"
        entries.append((term, said))
    return entries


def describe_replaced(path: StrPath, corpus: ShardedCorpus) -> dict[str, Any]:
    """The terms of the page at `path`, if browsers keep its decisions by rank alone.

    Those that these texts lack are blanked, so that nothing of another corpus is passed on.
    """
    report, content = read_page(path) or ("", {})
    if "earlier" in content:  # which only such pages have
        content["replaced"] = {"report": report, "names": content["terms"]["term"]}
    if not (replaced := content.get("replaced")):
        return {}
    names = replaced["names"]
    found = set(_occurring(searchable(list(filter(None, names))), corpus, variants=True))
    return {"replaced": replaced | {"names": [name if name in found else "" for name in names]}}


def _occurring(terms: tuple[str, ...], corpus: ShardedCorpus, variants: bool = False) -> list[str]:
    """Those that the corpus has. Variants of each other are one term, unless they are asked for."""
    matcher = Matcher.of(terms, corpus.tokenizer)
    occurs = np.diff(count_by_document(corpus, matcher).starts) > 0
    if variants:
        return list(compress(terms, occurs.take(matcher.places)))
    return list(compress(matcher.terms, occurs))

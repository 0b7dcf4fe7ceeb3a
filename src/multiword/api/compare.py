"""`multiword.compare`."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import polars as pl

from multiword.api.corpus import Corpus
from multiword.api.lists import terms_in
from multiword.api.results import TableResult
from multiword.api.settings import read_settings
from multiword.arrays import Array
from multiword.corpus.documents import DocumentTable
from multiword.corpus.fields import field_table, groups_by, is_time
from multiword.counting.matching import Matcher, count_by_document
from multiword.distributions.groups import GroupCounts
from multiword.errors import InputError
from multiword.export.charts import save_chart
from multiword.extraction.listing import list_terms, row_of_each
from multiword.extraction.measures.termhood import nested_among
from multiword.extraction.pipeline import rank_terms
from multiword.messages import LOG, counted, some, warn
from multiword.options import StrPath, TermList, files_among, with_options
from multiword.options.comparing import TYPICAL, CompareOptions

if TYPE_CHECKING:
    import altair as alt

TRENDS = 6
"""As many lines as one chart keeps apart."""


class GroupComparison(TableResult):
    """Terms by group, with each group's most typical first."""

    def __init__(
        self,
        counts: GroupCounts,
        rows: pl.DataFrame,
        names: Callable[[Array], pl.Series],
        inputs: tuple[Path, ...],
    ) -> None:
        self.groups = counts.groups
        """Each group's `documents` and `words`."""
        self.inputs = inputs
        terms = np.unique(rows["term"].to_numpy())
        self._names = pl.DataFrame({"term": terms, "name": names(terms)})
        self._counts, self._rows = counts, rows

    @cached_property
    def table(self) -> pl.DataFrame:
        return self._named(self._rows)

    def chart(self) -> "alt.TopLevelMixin":
        """Each group's typical terms or, if the groups are periods, some terms' rates in time."""
        from multiword.report.group_charts import trend_chart, typical_chart

        if not is_time(self.groups["group"]):
            return typical_chart(self.table, self.groups)
        terms = self._rows.sort(-pl.col("log_likelihood").abs(), "term")["term"]
        terms = terms.unique(maintain_order=True)
        if len(terms) > TRENDS:
            LOG.info(f"The chart has the {TRENDS} terms that change most; name others to see them.")
        return trend_chart(self._named(self._counts.everywhere(terms[:TRENDS].to_numpy())))

    def plot(self, path: StrPath) -> None:
        """Save `chart` as .svg, .png or .html."""
        save_chart(self.chart(), path, self.inputs)

    def _named(self, rows: pl.DataFrame) -> pl.DataFrame:
        term = pl.col("term").replace_strict(*self._names, return_dtype=pl.String)
        return rows.with_columns(term, group=self.groups["group"].gather(rows["group"]))

    def __repr__(self) -> str:
        return f"{counted(len(self.groups), 'group')}\n{self.table}"

    def _repr_html_(self) -> str:
        return self.table._repr_html_()


@with_options
def compare(
    corpus: Corpus, by: str, terms: TermList | None = None, *, options: CompareOptions
) -> GroupComparison:
    """Each group's most typical terms, against the other documents. See docs/comparing.md.

    `by` is a field of `corpus.documents`, or a date field and a period, as in "date:month".
    The terms are those that `extract` selects. Given `terms` get a row in every group.
    """
    members = members_of(corpus, by)
    settings, inputs = read_settings(options, corpus)
    if terms is None:
        ranking = rank_terms(corpus.sharded, replace(settings, top=None, all=False))
        matcher = ranking.matcher(("",) * len(ranking.terms))
        counts = GroupCounts.of(count_by_document(corpus.sharded, matcher), members)
        nested = nested_among(ranking.survey, row_of_each(ranking.survey, ranking.terms))
        rows = counts.without_strays(*nested).typical(
            None if options.all else options.top or TYPICAL
        )
        if rows.is_empty():
            warn('No term is typical of a group. `method="frequency"` compares more phrases.')

        def names(numbers: Array) -> pl.Series:
            return list_terms(ranking.survey, ranking.terms[numbers], ranking.score)["term"]

        return GroupComparison(counts, rows, names, inputs)

    if changed := [name for name in options.changed() if name not in ("top", "all")]:
        raise InputError(
            f"`{changed[0]}` is for extracting terms. Leave it out when you give them."
        )
    if not (phrases := terms_in(terms, corpus.sharded)):
        raise InputError("The list of terms is empty. Give a phrase, or no list to extract them.")
    matcher = Matcher.of(phrases, corpus.sharded.tokenizer)
    counts = GroupCounts.of(count_by_document(corpus.sharded, matcher), members)
    given = pl.Series(matcher.terms, dtype=pl.String)
    absent = some([repr(term) for term in given.filter(counts.totals == 0)])
    if not counts.totals.any():
        raise InputError(f"These documents hold none of the terms: {absent}. Check the spelling.")
    if absent:
        warn(f"Left out what never occurs in these documents: {absent}.")
    present = np.flatnonzero(counts.totals)
    rows = counts.typical(options.top) if options.top else counts.everywhere(present)
    return GroupComparison(counts, rows, given.gather, inputs + files_among(terms))


def members_of(corpus: Corpus, by: str) -> pl.DataFrame:
    """The `document`s of each `group`."""
    if not isinstance(corpus, Corpus):
        raise InputError("Texts have no fields to group by. Read them with Corpus.from_files.")
    members = groups_by(field_table(DocumentTable(corpus.sharded)), by)
    if outside := len(corpus) - members["document"].n_unique():
        LOG.info(f"In none of the groups: {counted(outside, 'document')}.")
    return members

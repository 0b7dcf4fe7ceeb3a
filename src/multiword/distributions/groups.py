"""Terms' counts in groups of documents, each group beside all the other documents."""

from dataclasses import dataclass, replace

import numpy as np
import polars as pl

from multiword.arrays import Array
from multiword.counting.document_counts import DocumentCounts
from multiword.distributions.keyness import contrast
from multiword.errors import InputError
from multiword.messages import some, warn

MOST_ROWS = 20_000_000
MOSTLY = 0.7
"""A term with this share of its count inside one longer term is only a piece of that."""
FEW_DOCUMENTS = 10
"""In a larger group, what one document alone says is not typical."""


@dataclass(frozen=True, eq=False)
class GroupCounts:
    groups: pl.DataFrame
    """`group`, `documents` and `words`, in order."""
    cells: pl.DataFrame
    """`count` and `documents`, for the numbers of each `group` and each `term` that it holds."""
    totals: Array
    """Each term's count in the whole corpus."""
    words: int

    @classmethod
    def of(cls, counts: DocumentCounts, members: pl.DataFrame) -> "GroupCounts":
        """`members` has a row for each `document` of each `group`, in the groups' order."""
        words = int(counts.lengths.sum())
        groups = (
            members.with_columns(words=counts.lengths[members["document"].to_numpy()])
            .group_by("group", maintain_order=True)
            .agg(documents=pl.len().cast(pl.Int64), words=pl.sum("words"))
        )
        usable = groups["words"].is_between(1, words - 1)
        if not usable.any():
            raise InputError(
                f"There is nothing to compare: {some(groups['group'].to_list()) or 'no group'} "
                "holds all the text. Choose a field in which the documents differ."
            )
        if not usable.all():
            names = some(groups.filter(~usable)["group"].to_list())
            warn(f"Left out the groups that hold no words, or all of them: {names}.")
        groups = groups.filter(usable)
        numbered = members.join(groups.select("group").with_row_index("number"), "group")
        entries = {"term": counts.owners(), "document": counts.documents, "count": counts.counts}
        cells = (
            pl.LazyFrame(entries)
            .cast({"document": pl.UInt32, "count": pl.Int64})
            .join(numbered.lazy().select("document", group="number"), "document")
            .group_by("group", "term")
            .agg(pl.sum("count"), documents=pl.len().cast(pl.Int64))
            .collect(engine="streaming")
        )
        return cls(groups, cells, counts.sum(counts.counts.astype(np.int64)), words)

    def without_strays(self, outer: Array, inner: Array) -> "GroupCounts":
        """Less each group's fragments and lone documents' terms. `outer[i]` holds `inner[i]`."""
        pairs = pl.DataFrame({"term": outer, "inner": inner}).cast(pl.Int64)
        held = self.cells.join(pairs, "term").group_by("group", "inner").agg(held=pl.max("count"))
        cells = self.cells.join(held.rename({"inner": "term"}), ["group", "term"], "left")
        small = self.groups["documents"].gather(cells["group"]) <= FEW_DOCUMENTS
        whole = pl.col("held").fill_null(0) < MOSTLY * pl.col("count")
        return replace(self, cells=cells.filter(whole, small | (pl.col("documents") > 1)))

    def typical(self, most: int | None) -> pl.DataFrame:
        """Each group's terms that are commoner there than in the rest, most typical first."""
        rows = self._measured(self.cells).filter(pl.col("log_likelihood") > 0)
        if most is not None:
            rows = rows.filter(pl.int_range(pl.len()).over("group") < most)
        return rows

    def everywhere(self, terms: Array) -> pl.DataFrame:
        """A row for each of these terms in every group, even one that lacks it."""
        if len(terms) * len(self.groups) > MOST_ROWS:
            raise InputError(
                f"{len(terms):,} terms in {len(self.groups):,} groups would be more than "
                f"{MOST_ROWS:,} rows. Give fewer terms, or a field with fewer values."
            )
        grid = self.groups.with_row_index().select(group="index")
        grid = grid.join(pl.DataFrame({"term": terms}, {"term": pl.Int64}), how="cross")
        return self._measured(grid.join(self.cells, ["group", "term"], "left").fill_null(0))

    def _measured(self, cells: pl.DataFrame) -> pl.DataFrame:
        count, words = cells["count"].to_numpy(), self.groups["words"][cells["group"]].to_numpy()
        rest = self.totals.take(cells["term"].to_numpy()) - count
        measures = contrast(count, words, rest, self.words - words)
        rows = cells.select("group", "term", "count", **measures)
        rows.insert_column(6, cells["documents"])
        return rows.sort("group", -pl.col("log_likelihood"), "term")

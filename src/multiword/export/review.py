"""A reviewer's decisions, as the next round's workbook carries them over."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    import polars as pl


class Review(NamedTuple):
    decisions: Mapping[str, bool]
    """Whether each term was accepted, under the reviewer's spelling and under the list's."""
    shown: Mapping[str, str]
    """For each term that the reviewer decided: the list's spelling, or else the reviewer's."""

    def fill_in(self, terms: "pl.LazyFrame") -> "pl.LazyFrame":
        """The terms with a `decision` column, and then a row for each decided term they lack."""
        import polars as pl

        names = list(dict.fromkeys(self.shown.values()))
        marks = ["accept" if self.decisions[name] else "reject" for name in names]
        decided = pl.LazyFrame(
            [names, marks], {"term": pl.String, "decision": pl.String}, orient="col"
        )
        rows = terms.join(decided, "term", "full", coalesce=True, maintain_order="left_right")
        columns = terms.collect_schema().names()
        return rows.select(*columns[:4], "decision", *columns[4:])

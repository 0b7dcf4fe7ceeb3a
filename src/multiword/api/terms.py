"""The public list of terms."""

from collections.abc import Iterator
from pathlib import Path
from typing import overload

import polars as pl

from multiword.api.results import TableResult
from multiword.export.output import save
from multiword.options import StrPath
from multiword.reading.lists.review import Review
from multiword.report.notebook import terms_html
from multiword.runtime.frames import StoredFrame


class Terms(TableResult):
    """Terms, best first. Iterating gives their text; the table holds the rest."""

    def __init__(
        self,
        table: pl.DataFrame | StoredFrame,
        min_count: int,
        inputs: tuple[Path, ...] = (),
        review: Review | None = None,
        decisions: StrPath | None = None,
    ) -> None:
        self._rows, self._decisions = table, decisions
        self.min_count = min_count
        self.review = review
        """What a reviewer decided and typed. A workbook carries it over."""
        self.inputs = inputs
        """The files they came from, which `save` refuses to replace."""

    @property
    def table(self) -> pl.DataFrame:
        """All the rows, in memory. A list that outgrew the budget is read in on first use."""
        if isinstance(self._rows, StoredFrame):
            self._rows = self.lazy().collect()
        return self._rows

    def lazy(self) -> pl.LazyFrame:
        """The table, to be filtered or written without holding it all."""
        return self._rows.lazy()

    def __len__(self) -> int:
        return self._rows.height

    def __iter__(self) -> Iterator[str]:
        if isinstance(self._rows, StoredFrame):
            return iter(self.lazy().select("term").collect().to_series())
        return iter(self._rows["term"].to_list())  # starts no query, so a forked process can too

    @overload
    def __getitem__(self, at: int) -> str: ...
    @overload
    def __getitem__(self, at: slice) -> "Terms": ...
    def __getitem__(self, at: int | slice) -> "str | Terms":
        if isinstance(at, slice):
            return Terms(self.table[at], self.min_count, self.inputs, self.review, self._decisions)
        return str(self.table["term"][at])

    def save(self, path: StrPath, format: str | None = None) -> list[str]:
        """Write a table or glossary, in the format that the suffix names. Returns any notes."""
        return save(
            self.lazy(),
            path,
            format,
            inputs=self.inputs,
            review=self.review,
            decisions=self._decisions,
        )

    def _repr_html_(self) -> str:
        return terms_html(self.table)

    def __repr__(self) -> str:
        more = ", ..." if len(self) > 5 else ""
        first = self.lazy().select("term").head(5).collect().to_series()
        return f"<{len(self):,} terms: {', '.join(first)}{more}>"

"""The result of `multiword.fit` with `by`."""

from collections.abc import Callable
from typing import TYPE_CHECKING

import polars as pl

from multiword.api.fits import Fits
from multiword.api.results import TableResult
from multiword.export.charts import save_chart
from multiword.options import StrPath
from multiword.options.analyses import FEW_TERMS

if TYPE_CHECKING:
    import altair as alt


class GroupFits(dict[str, Fits], TableResult):
    """Each group's `Fits`, of the terms that occur in it."""

    def stacked(self, table_of: Callable[[Fits], pl.DataFrame]) -> pl.DataFrame:
        """One table from each group's, with the column `group` in front."""
        tables = (table_of(fits).select(pl.lit(g).alias("group"), "*") for g, fits in self.items())
        return pl.concat(tables)

    @property
    def table(self) -> pl.DataFrame:
        return self.stacked(lambda fits: fits.table)

    def chart(self) -> "alt.ConcatChart":
        """Twelve panels at most: the first terms, each in the first groups that hold it."""
        from multiword.report.charts import fit_chart

        each = max(FEW_TERMS // len(self), 1)
        panels = [
            fits.charted(fits.terms[:each]).with_columns(pl.col("term") + f" ({group})")
            for group, fits in list(self.items())[:FEW_TERMS]
        ]
        return fit_chart(pl.concat(panels, how="diagonal"))

    def plot(self, path: StrPath) -> None:
        """Save `chart` as .svg, .png or .html."""
        save_chart(self.chart(), path, self.inputs)

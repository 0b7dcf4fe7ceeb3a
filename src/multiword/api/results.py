"""What the results that are tables have in common."""

from pathlib import Path
from typing import Any

import polars as pl

from multiword.export.formats import find_format
from multiword.export.output import save
from multiword.options import StrPath


class TableResult:
    inputs: tuple[Path, ...] = ()
    """The files that were read, which no output may replace."""

    @property
    def table(self) -> pl.DataFrame:
        raise NotImplementedError

    def to_polars(self) -> pl.DataFrame:
        return self.table.clone()

    def to_pandas(self) -> Any:
        """The table as a pandas DataFrame. Needs pandas."""
        import pandas as pd

        return pd.DataFrame(
            {c.name: c.to_numpy() if c.dtype.is_numeric() else c.to_list() for c in self.table}
        )

    def save(self, path: StrPath, format: str | None = None) -> list[str]:
        """Write the table, in the format that the suffix names. Returns any notes."""
        chosen = find_format(path, format, terms=False).name
        return save(self.table, path, chosen, inputs=self.inputs)

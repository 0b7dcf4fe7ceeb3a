"""The first rows of a table, fitted to the terminal."""

import polars as pl
from rich import box
from rich.cells import cell_len
from rich.console import Console
from rich.table import Table
from rich.text import Text

from multiword.export.cells import flat

GAP = 2  # between columns
NARROWEST = 16  # text cut shorter than this says nothing


def show(
    table: pl.DataFrame | pl.LazyFrame, *, rows: int | None = 20, console: Console | None = None
) -> None:
    """Print the first `rows` rows (all, if None), one line each.

    Empty columns are left out. Where the terminal is narrow, long text is cut and then columns
    are dropped from the right; numbers are never cut. A column named `left` is the context
    before a match, so it is aligned and cut at the other end.
    """
    console = console or Console()
    head = flat(table.lazy() if rows is None else table.lazy().head(rows)).collect()
    columns = [column for column in head if head.is_empty() or column.count()]
    cells = [[column.name, *_texts(column)] for column in columns]
    wanted = [max(map(cell_len, texts)) for texts in cells]
    least = [
        width if column.dtype.is_numeric() else min(width, _least(column.name, console.width))
        for column, width in zip(columns, wanted, strict=True)
    ]
    widths = _fit(wanted, least, console.width)
    grid = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, GAP - 1, 0, 0))
    for column, texts, width in zip(columns, cells, widths, strict=False):
        if column.name == "left":
            texts[:] = [_tail(text, width) for text in texts]
        right = column.dtype.is_numeric() or column.name == "left"
        grid.add_column(Text(texts[0]), justify="right" if right else "left", no_wrap=True)
    for row in list(zip(*cells, strict=True))[1:]:
        grid.add_row(*(_cut(text, width) for text, width in zip(row, widths, strict=False)))
    console.print(grid)


def _texts(column: pl.Series) -> list[str]:
    if not column.dtype.is_float():
        return column.cast(pl.String).fill_null("").to_list()
    return ["" if value is None else _number(value) for value in column]


def _number(value: float) -> str:
    return f"{value:.1f}" if 100 <= abs(value) < 1e12 else f"{value:#.4g}"


def _least(name: str, room: int) -> int:
    """The term is what the user came to read, so it is the last text to be cut."""
    return room // 2 if name == "term" else NARROWEST


def _fit(wanted: list[int], least: list[int], room: int) -> list[int]:
    """Widths for as many of the leading columns as fit, sharing spare room evenly."""
    widths = least.copy()
    while (spare := room - sum(widths) - GAP * (len(widths) - 1)) < 0 and len(widths) > 1:
        widths.pop()
    for _ in range(spare):
        if short := [index for index, width in enumerate(widths) if width < wanted[index]]:
            widths[min(short, key=widths.__getitem__)] += 1
    return widths


def _cut(text: str, width: int) -> Text:
    cut = Text(text)
    cut.truncate(width, overflow="ellipsis")
    return cut


def _tail(text: str, width: int) -> str:
    return _cut(text[::-1], width).plain[::-1]

"""Cells in which people list several things."""

import polars as pl


def items_of(cell: pl.Expr, separators: str) -> pl.Expr:
    """The parts between any of those characters, trimmed, and less the blank ones."""
    edge = rf"[^{separators}\s]"
    return cell.str.extract_all(f"{edge}([^{separators}]*{edge})?")

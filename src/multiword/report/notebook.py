"""HTML for a notebook's output cell. All text is escaped."""

from html import escape
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import polars as pl

ROWS = 20
# MathJax would typeset what stands between two dollar signs in an example.
_PLAIN = 'class="tex2jax_ignore mathjax_ignore"'


def terms_html(table: "pl.DataFrame", rows: int = ROWS) -> str:
    """The first rows of a term table, without the columns that are empty in them."""
    shown = [
        (column.dtype.is_numeric(), column.name, *map(_text, column)) for column in table[:rows]
    ]
    shown = [column for column in shown if any(column[2:]) or table.is_empty()]
    columns = [
        [_cell("td" if at else "th", text, numeric) for at, text in enumerate(texts)]
        for numeric, *texts in shown
    ]
    head, *body = (f"<tr>{''.join(cells)}</tr>" for cells in zip(*columns, strict=True))
    size = f"{len(table):,} term{'s' * (len(table) != 1)}"
    caption = f"The first {rows:,} of {size}" if len(table) > rows else size
    return (
        f'<table {_PLAIN}><caption style="text-align:left">{caption}</caption>'
        f"<thead>{head}</thead><tbody>{''.join(body)}</tbody></table>"
    )


def facts_html(title: str, facts: dict[str, object]) -> str:
    """A small table of names and values, such as a corpus's size."""
    rows = "".join(
        f"<tr>{_cell('th', name, False)}{_cell('td', _text(value), True)}</tr>"
        for name, value in facts.items()
    )
    return f"<table {_PLAIN}><caption>{escape(title)}</caption>{rows}</table>"


def page_html(page: str) -> str:
    """A whole page in a frame, which keeps its style and keys apart from the notebook's."""
    return (
        '<iframe title="Term report" style="width:100%;height:720px;border:1px solid #8884" '
        f'srcdoc="{escape(page)}"></iframe>'
    )


def _text(value: object) -> str:
    if isinstance(value, int | float):
        return f"{value:,}" if isinstance(value, int) else f"{value:,.3f}"
    if value is None or isinstance(value, str):
        return value or ""
    return "; ".join(map(str, value))  # type: ignore[call-overload]


def _cell(tag: str, text: object, numeric: object) -> str:
    return f'<{tag} style="text-align:{"right" if numeric else "left"}">{escape(str(text))}</{tag}>'

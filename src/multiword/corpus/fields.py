"""The documents' fields as columns, and their values as numbers, dates and groups."""

import re
from itertools import chain

import polars as pl

from multiword.corpus.documents import DocumentTable
from multiword.errors import InputError, choose
from multiword.messages import counted, warn
from multiword.runtime.forking import refuse_if_forked

PERIODS = {"year": len("1987"), "month": len("1987-02"), "day": len("1987-02-26")}
"""How much of an ISO date names each."""
_NUMBER = r"^[-+]?(0|[1-9]\d*)(\.\d+)?([eE][-+]?\d+)?$"  # 007 is a code
_YEAR_FIRST = (
    r"^(\d{4})(?:[-/.年] ?(\d\d?)(?:[-/.月] ?(\d\d?)日?(?:[T ](\d\d:[\d:]+).*)?|月?)|年?)$"
)
_MONTH_NAMED = ("%d %B %Y", "%B %d %Y")


def field_table(documents: DocumentTable) -> pl.DataFrame:
    """A row for each document. Every field is a list of texts, and empty where it is missing."""
    refuse_if_forked()
    rows = list(documents.fields())
    columns = {}
    for name in dict.fromkeys(chain(["document"], *rows)):
        values = [row.get(name, "") for row in rows]
        lists = [[value] if isinstance(value, str) else value for value in values]
        columns[name] = pl.Series(lists, dtype=pl.List(pl.String))
    text = pl.element().str.strip_chars()
    return pl.DataFrame(columns).select(pl.all().list.eval(text.filter(text != "")))


def typed(field: pl.Series) -> pl.Series:
    """A field as users work with it: lists only where needed, and numbers and dates as such."""
    if (field.list.len() > 1).any():
        return field
    values = field.list.first()
    for pattern, dtype in (r"^-?(0|[1-9]\d{0,17})$", pl.Int64), (_NUMBER, pl.Float64):
        if values.count() and values.str.contains(pattern).all():
            return values.cast(dtype)
    dates = as_dates(values)
    days = dates.filter(dates.str.len_chars() == PERIODS["day"]).str.to_date(strict=False)
    return dates.str.to_date() if 0 < days.count() == values.count() else values


def values_of(table: pl.DataFrame, name: str) -> pl.DataFrame:
    """The columns `document` (its number) and `value`, with a row for each value of a field."""
    # A heading is not always typed as it is spelt.
    spelt = {column.casefold(): column for column in table.columns}
    name = name if name in table.columns else spelt.get(name.casefold(), name)
    field = choose("field", name, table.to_dict()).to_frame("value")
    return field.with_row_index("document").explode("value").drop_nulls()


def as_numbers(values: pl.Series) -> pl.Series:
    return values.cast(pl.Float64, strict=False).fill_nan(None)


def as_dates(values: pl.Series) -> pl.Series:
    """ISO text as exact as the value is, or null. 01/02/2024 could be either of two days."""
    text = pl.lit(values)
    year, month, day, time = (text.str.extract(_YEAR_FIRST, group) for group in range(1, 5))
    iso = pl.concat_str(
        year, "-" + month.str.zfill(2), "-" + day.str.zfill(2), "T" + time, ignore_nulls=True
    )
    real = pl.concat_str(iso, pl.lit("-01-01")).str.head(10).str.to_date("%F", strict=False)
    words = text.str.replace(r"[ T]\d\d?:.*", "").str.replace_all(r"[-,. ]+", " ")
    named = (words.str.to_date(form, strict=False).cast(pl.String) for form in _MONTH_NAMED)
    dates = pl.coalesce(pl.when(real.is_not_null()).then(iso), *named)
    return pl.select(dates).to_series().alias(values.name)


def readable(values: pl.DataFrame, read: pl.Series, field: str, what: str) -> pl.DataFrame:
    """The rows whose values could be `read` as numbers or dates. The user hears of the rest."""
    others = values.filter(read.is_null())
    if len(others):
        fault = f"'{field}' is no {what} in {counted(len(others), 'document')}"
        example = f"{fault}, as in {others['value'][0][:40]!r}"
        if not read.count():
            raise InputError(f"{example}. Write numbers as 1234.5 and dates as 2024-01-31.")
        warn(f"{example}. They count as having no value.")
    return values.with_columns(value=read).drop_nulls()


def groups_by(table: pl.DataFrame, by: str) -> pl.DataFrame:
    """The columns `document` and `group`, in the groups' order. A list gives several groups.

    `by` is a field, or a date field and a period, as in "date:month". "topics=grain,crude"
    keeps only those groups.
    """
    by, _, only = (by, "", "") if by in table.columns else by.partition("=")
    name, _, period = by.rpartition(":")
    if by in table.columns or not name:
        values = values_of(table, by)
    else:
        size, values = choose("period", period, PERIODS), values_of(table, name)
        dates = as_dates(values["value"]).str.head(size).str.extract(f"^(.{{{size}}})$")
        values = readable(values, dates, name, f"date with a {period}")
    if only:
        there = dict.fromkeys(values["value"].unique().sort())
        wanted = [only] if only in there else [one.strip() for one in re.split("[,，]", only)]
        for group in wanted:
            choose("group", group, there)
        values = values.filter(pl.col("value").is_in(wanted))
    groups = values.unique().rename({"value": "group"})
    return groups.sort(as_numbers(groups["group"]), "group", "document", nulls_last=True)


def is_time(groups: pl.Series) -> bool:
    """Whether they are years, months or days."""
    return all(re.fullmatch(r"[12]\d{3}(-\d\d){0,2}", group) for group in groups)

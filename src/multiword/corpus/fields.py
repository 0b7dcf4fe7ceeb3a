"""The documents' fields as columns, and their values as numbers, dates and groups."""

import re
from collections.abc import Iterable
from itertools import chain

import orjson
import polars as pl

from multiword.corpus.documents import DocumentTable
from multiword.errors import InputError, choose
from multiword.messages import counted, warn
from multiword.reading.items import items_of
from multiword.runtime.forking import refuse_if_forked

PERIODS = {"year": len("1987"), "month": len("1987-02"), "day": len("1987-02-26")}
"""How much of an ISO date names each."""
_NAMES = ("document", "folder", "file")
_SEPARATORS = ";；|"
_NUMBER = r"^[-+]?(0|[1-9]\d{0,17})(\.\d+)?([eE][-+]?\d+)?$"  # 007 is a code, as is a longer one
_YEAR_FIRST = (
    r"^(\d{4})(?:[-/.年] ?(\d\d?)(?:[-/.月] ?(\d\d?)日?(?:[T ](\d\d?)(:[\d:]+).*)?|月?)|年?)$"
)
_COMPACT = r"^((?:19|20)\d\d)(0\d|1[0-2])([0-3]\d)$"
_QUOTED = r"""'[^']*'|"(?:[^"\\]|\\.)*\""""
_WRITTEN_LIST = rf"\[\s*(({_QUOTED})[,\s]*)*\]"
_EXACT_DIGITS = 15


def field_table(documents: DocumentTable) -> pl.DataFrame:
    """A row for each document. Every field is a list of texts, and empty where it is missing."""
    refuse_if_forked()
    rows = list(documents.fields())
    columns = {}
    for name in dict.fromkeys(chain(["document"], *rows)):
        values = [row.get(name, "") for row in rows]
        lists = [_items(value) if isinstance(value, str) else value for value in values]
        columns[name] = pl.Series(lists, dtype=pl.List(pl.String))
    text = pl.element().str.strip_chars()
    return pl.DataFrame(columns).select(pl.all().list.eval(text.filter(text != "")))


def _items(cell: str) -> list[str]:
    """A CSV or workbook holds a list as JSON or as pandas prints it: ['grain', 'crude']."""
    if not (cell.startswith("[") and re.fullmatch(_WRITTEN_LIST, cell)):
        return [cell]
    try:
        return list(orjson.loads(cell))
    except orjson.JSONDecodeError:
        return [item[1:-1] for item in re.findall(_QUOTED, cell)]


def typed(field: pl.Series) -> pl.Series:
    """A field as users work with it: lists only where needed, and numbers and dates as such."""
    if (field.list.len() > 1).any():
        return field
    values = field.list.first()
    if values.count() and values.str.contains("(?i)^(true|false)$").all():
        return values.str.to_lowercase() == "true"
    for pattern, dtype in (r"^-?(0|[1-9]\d{0,17})$", pl.Int64), (_NUMBER, pl.Float64):
        if values.count() and values.str.contains(pattern).all():
            numbers = values.cast(dtype)  # which would make one of the versions 1.1 and 1.10
            return numbers if numbers.n_unique() == values.n_unique() else values
    dates = as_dates(values)
    days = dates.filter(dates.str.len_chars() == PERIODS["day"]).str.to_date(strict=False)
    return dates.str.to_date() if 0 < days.count() == values.count() else values


def values_of(table: pl.DataFrame, name: str, wanted: str = "") -> pl.DataFrame:
    """The columns `document` (its number) and `value`, with a row for each value of a field.

    Semicolons and bars part a cell's values, unless the `wanted` text has one itself.
    """
    # A heading is not always typed as it is spelt.
    spelt = {column.casefold(): column for column in table.columns}
    name = name if name in table.columns else spelt.get(name.casefold(), name)
    field = choose("field", name, table.to_dict()).to_frame("value")
    values = field.with_row_index("document").explode("value").drop_nulls()
    if name in _NAMES or re.search(f"[{_SEPARATORS}]", wanted):
        return values
    return values.with_columns(items_of(pl.col("value"), _SEPARATORS)).explode("value").drop_nulls()


def matching(values: pl.Series, field: str, wanted: Iterable[str]) -> dict[str, pl.Series]:
    """The values that each wanted one stands for.

    A number is equal however it is written, a date to its year, and a folder to its name.
    """
    distinct, found = values.unique(), {}
    numbers, dates, dated = as_numbers(distinct), as_dates(distinct), holds_dates(distinct)
    for text in wanted:
        one, same = pl.Series([text]), distinct == text
        number, date = as_numbers(one)[0], as_dates(one)[0]
        if field.casefold() == "folder":
            same |= ("/" + distinct + "/").str.contains(f"/{text.strip('/')}/", literal=True)
        if date is not None and (dated or number is None):
            same |= dates.str.starts_with(date)
        if not same.any() and number is not None and len(text) <= _EXACT_DIGITS:
            same = numbers == number
        if not same.any():
            same = distinct.str.to_lowercase() == text.lower()
        found[text] = distinct.filter(same)
    return found


def holds_dates(values: pl.Series) -> bool:
    """As against numbers, some of which look like dates: 1500, 1500.5."""
    compact = values.str.contains(_COMPACT).all()
    return compact or as_dates(values).count() > as_numbers(values).count()


def as_numbers(values: pl.Series) -> pl.Series:
    return values.cast(pl.Float64, strict=False).fill_nan(None)


def as_dates(values: pl.Series) -> pl.Series:
    """ISO text as exact as the value is, or null. 01/02/2024 could be either of two days."""
    text = pl.first().str.replace(_COMPACT, "${1}-${2}-${3}")
    parts = values.to_frame().select(text.str.extract_groups(_YEAR_FIRST)).unnest(values.name)
    year, month, day, hour, rest = (pl.lit(part) for part in parts)
    time = "T" + hour.str.zfill(2) + rest
    iso = pl.concat_str(
        year, "-" + month.str.zfill(2), "-" + day.str.zfill(2), time, ignore_nulls=True
    )
    real = pl.concat_str(iso, pl.lit("-01-01")).str.head(10).str.to_date("%F", strict=False)
    dates = pl.coalesce(pl.when(real.is_not_null()).then(iso), _month_named(pl.lit(values)))
    return pl.select(dates).to_series().alias(values.name)


def _month_named(text: pl.Expr) -> pl.Expr:
    """26-FEB-1987, March 2024, or a mail's "Tue, 5 Mar 2024 09:05:00 GMT"."""
    extras = r"(?i)^(mon|tue|wed|thu|fri|sat|sun)\w*\W+|\W+(at )?\d\d?:.*"
    words = text.str.replace_all(extras, "").str.replace_all(r"[-,./ ]+", " ")
    words = words.str.replace(r"(\d)(st|nd|rd|th)", "${1}").str.replace(r"(\pL{3})\pL+", "${1}")

    def read(words: pl.Expr) -> pl.Expr:
        return words.str.to_date("%d %b %Y", strict=False).cast(pl.String)

    day = words.str.replace(r"^(\pL+) (\d\d?) ", "${2} ${1} ").str.extract(r"^(\d+ \pL+ \d{4})$")
    month = "1 " + words.str.extract(r"^(\pL+ \d{4})$")
    return pl.coalesce(read(day), read(month).str.head(PERIODS["month"]))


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
        period, values = "", values_of(table, by, only)
    else:
        size, values = choose("period", period, PERIODS), values_of(table, name)
        dates = as_dates(values["value"]).str.head(size).str.extract(f"^(.{{{size}}})$")
        values = readable(values, dates, name, f"date with a {period}")
    if only:
        there = dict.fromkeys(values["value"].unique().sort())
        wanted = [only] if only in there else [one.strip() for one in re.split("[,，]", only)]
        kept = []
        for group, found in matching(values["value"], by, wanted).items():
            if found.is_empty():
                choose("group", group, there)
            rows = values.filter(pl.col("value").is_in(found.implode()))
            kept.append(rows if period else rows.with_columns(value=pl.lit(group)))
        values = pl.concat(kept)
    groups = values.unique().rename({"value": "group"})
    return groups.sort(as_numbers(groups["group"]), "group", "document", nulls_last=True)


def is_time(groups: pl.Series) -> bool:
    """Whether they are years, months or days."""
    return all(re.fullmatch(r"(1[5-9]|20)\d\d(-\d\d){0,2}", group) for group in groups)

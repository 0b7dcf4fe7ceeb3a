"""Choosing documents by their fields. A condition is data: nothing in it is evaluated."""

import operator
import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
import polars as pl

from multiword.arrays import Array
from multiword.corpus.documents import DocumentTable
from multiword.corpus.fields import (
    as_dates,
    as_numbers,
    field_table,
    holds_dates,
    matching,
    readable,
    values_of,
)
from multiword.errors import InputError
from multiword.messages import some, warn
from multiword.reading.items import items_of

_ORDERS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_CONDITION = re.compile(r"(.+?)([<>!=＜＞！＝]?[=＝]|[<>＜＞])(.*)", re.DOTALL)
_MOST_LISTED = 20


class Condition(NamedTuple):
    field: str
    sign: str
    values: tuple[str, ...]
    typed: str = ""
    """The values before they were parted at commas, which may be one value's own."""

    @classmethod
    def parse(cls, text: str) -> "Condition":
        if not (found := _CONDITION.fullmatch(text)):
            raise InputError(
                f"Cannot read the condition {text!r}. Write it as topics=grain,crude or "
                "'year>=2020', in quotes where it has < or >."
            )
        field, sign, values = (part.strip() for part in found.groups())
        parted = tuple(value.strip() for value in re.split("[,，]", values))
        return cls(field, unicodedata.normalize("NFKC", sign).replace("==", "="), parted, values)

    @classmethod
    def equal(cls, field: str, wanted: object) -> "Condition":
        several = isinstance(wanted, Iterable) and not isinstance(wanted, str)
        values = list(wanted) if several else [wanted]  # type: ignore[call-overload]
        return cls(field, "=", tuple("" if value is None else str(value) for value in values))

    def __str__(self) -> str:
        return f"{self.field}{self.sign}{','.join(self.values)}"


def chosen_by(documents: DocumentTable, conditions: Sequence[Condition]) -> Array:
    """Whether each document meets all the conditions. A list meets one if any of its items does."""
    table, chosen = field_table(documents), np.ones(len(documents), bool)
    for condition in conditions:
        values = values_of(table, condition.field, "".join(condition.values))
        meets = np.zeros(len(chosen), bool)
        if condition.sign in _ORDERS:
            meets[_in_order(values, condition)] = True
        else:
            meets[_equal(values, condition, len(chosen))] = True
            meets ^= condition.sign == "!="
        if not (chosen & meets).any():
            left = values.filter(chosen[values["document"].to_numpy()])
            others = "" if chosen.all() else " of those that the earlier conditions leave"
            raise InputError(f"No document{others} has {condition}. {_there_are(left, condition)}")
        chosen &= meets
    return chosen


def _equal(values: pl.DataFrame, condition: Condition, documents: int) -> Array:
    distinct = values["value"].unique().sort()
    whole = condition.typed and (distinct == condition.typed).any()
    wanted = (condition.typed,) if whole else condition.values
    found = matching(distinct, condition.field, filter(None, wanted))
    items = pl.select(items_of(pl.lit(distinct), ",，、")).to_series()
    holds = (items.list.len() > 1) & items.list.eval(pl.element().is_in(list(found))).list.any()
    if inside := [value for value in distinct.filter(holds) if value not in found]:
        warn(f"{inside[0][:40]!r} counts as one value. If it is a list, part it with semicolons.")
    absent = [repr(value) for value, matches in found.items() if matches.is_empty()]
    if absent and (len(absent) < len(found) or condition.sign == "!="):
        warn(f"No document has {some(absent)} there. {_there_are(values, condition)}")
    matches = pl.concat([distinct.clear(), *found.values()])
    rows = values.filter(pl.col("value").is_in(matches.implode()))["document"].to_numpy()
    blank = np.setdiff1d(np.arange(documents), values["document"]) if "" in wanted else rows[:0]
    return np.concatenate([rows, blank])


def _in_order(values: pl.DataFrame, condition: Condition) -> Array:
    """Dates are compared as exactly as the bound is given, so <=1987-03 takes all of March."""
    bound = pl.Series([",".join(condition.values)])
    number, date = as_numbers(bound)[0], as_dates(bound)[0]
    numbers, dates = as_numbers(values["value"]), as_dates(values["value"])
    if date is not None and (number is None or holds_dates(values["value"])):
        limit, values = date, readable(values, dates.str.head(len(date)), condition.field, "date")
    elif number is not None:
        limit, values = number, readable(values, numbers, condition.field, "number")
    else:
        raise InputError(f"In {condition}, write one number, or a date such as 2024-01-31.")
    return values.filter(_ORDERS[condition.sign](pl.col("value"), limit))["document"].to_numpy()


def _there_are(values: pl.DataFrame, condition: Condition) -> str:
    if values.is_empty():
        return f"'{condition.field}' is empty."
    if condition.sign in _ORDERS:
        ordered = values.sort(as_numbers(values["value"]), as_dates(values["value"]))["value"]
        return f"'{condition.field}' runs from {ordered[0][:40]} to {ordered[-1][:40]}."
    counts = values["value"].value_counts().sort(-pl.col("count").cast(pl.Int64), "value")
    listed = [f"{value[:40]} ({count:,})" for value, count in counts.iter_rows()]
    return f"'{condition.field}' has: {some(listed, _MOST_LISTED)}."

"""Charts that compare groups of documents. Import it late, as `charts`."""

from typing import Any, cast

import altair as alt
import polars as pl

from multiword.errors import InputError
from multiword.export.cells import flat
from multiword.export.charts import COLOURS, FONTS
from multiword.messages import LOG

MOST_GROUPS, TERMS = 24, 10


def typical_chart(table: pl.DataFrame, groups: pl.DataFrame) -> alt.ConcatChart:
    """A panel of bars for each group. Each has its own scale, since G² grows with its size."""
    typical = table.filter(pl.col("log_likelihood") > 0)
    if typical.is_empty():
        raise InputError("No term is commoner in one group, so there is nothing to draw.")
    largest = groups.sort(-pl.col("words"), "group").head(MOST_GROUPS)
    if len(largest) < len(groups):
        LOG.info(f'The chart has the {MOST_GROUPS} largest groups; choose with `by="FIELD=A,B"`.')
    shown = flat(typical.join(largest, "group", "semi", maintain_order="left").lazy()).collect()
    panels = [_bars(rows.head(TERMS)) for rows in shown.partition_by("group", maintain_order=True)]
    return cast("alt.ConcatChart", _for_print(alt.concat(*panels, columns=2 + (len(panels) != 4))))


def _bars(rows: pl.DataFrame) -> Any:
    return (
        alt.Chart(alt.InlineData(rows.to_dicts()), title=rows["group"][0], width=150)
        .mark_bar(color=COLOURS[5], height=11)
        .encode(
            x=alt.X("log_likelihood:Q", title="G²", axis=alt.Axis(tickCount=3)),
            y=alt.Y("term:N", title=None, sort=None, axis=alt.Axis(ticks=False, labelPadding=5)),
            tooltip=["term:N", "count:Q", alt.Tooltip("log_ratio:Q", format=".2f")],
        )
        .properties(height=alt.Step(16))
    )


def trend_chart(table: pl.DataFrame) -> alt.LayerChart:
    """A line for each term, with a shape of its own so that it can be printed in grey."""
    if table.is_empty():
        raise InputError("No term is commoner in one period, so there is nothing to draw.")
    rows = flat(table.select("group", "term", "count", "per_million").lazy()).collect()
    # The first day of each period, in a form that every time zone reads alike.
    rows = rows.with_columns(time=(pl.col("group") + "-01-01").str.head(10) + "T00:00:00Z")
    periods, terms = rows["time"].unique().sort(), rows["term"].unique().sort().to_list()
    ticks = periods.gather_every(len(periods) // 9 + 1).str.to_datetime("%+").dt.epoch("ms")
    labels = "%Y-%m-%d"[: {4: 2, 7: 5}.get(len(rows["group"][0]), 8)]
    axis = alt.Axis(values=ticks.to_list(), format=labels, grid=False)
    base = alt.Chart(alt.InlineData(rows.to_dicts())).encode(
        x=alt.X("time:T", title=None, scale=alt.Scale(type="utc", padding=12), axis=axis),
        y=alt.Y("per_million:Q", title="Occurrences per million words"),
        color=alt.Color("term:N", title=None, scale=alt.Scale(domain=terms, range=COLOURS)),
        tooltip=["term:N", "group:N", "count:Q", alt.Tooltip("per_million:Q", format=".1f")],
    )
    points = base.mark_point(filled=True, opacity=1, size=45).encode(
        shape=alt.Shape("term:N", title=None, scale=alt.Scale(domain=terms))
    )
    chart = alt.layer(base.mark_line(strokeWidth=1.5), points).properties(width=520, height=280)
    return cast("alt.LayerChart", _for_print(chart))


def _for_print(chart: Any) -> Any:
    return (
        chart.configure(font=FONTS)
        .configure_view(stroke=None)
        .configure_axis(
            labelFontSize=11, labelLimit=300, titleFontWeight="normal", gridColor="#e6e6e6"
        )
        .configure_legend(labelFontSize=11, labelLimit=260)
    )

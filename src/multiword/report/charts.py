"""Charts of how terms are distributed. Import it late: Altair takes half a second to load."""

from typing import Any, cast

import altair as alt
import polars as pl

from multiword.distributions import MODELS
from multiword.distributions.zipf import Zipf
from multiword.errors import InputError
from multiword.export.charts import COLOURS, FLOOR, FONTS

MAX_PANELS = 24


def fit_chart(table: pl.DataFrame) -> alt.ConcatChart:
    """Actual against fitted shares of documents, a panel a term, from `count_table`."""
    terms = table.partition_by("term", maintain_order=True)
    if not 0 < len(terms) <= MAX_PANELS:
        raise InputError(
            f"A chart holds 1 to {MAX_PANELS} terms, not {len(terms):,}. Name the terms to plot."
        )
    models = [name for name in MODELS if name in table.columns]
    panels = [_fit_panel(rows, models) for rows in terms]
    chart = alt.concat(*panels, columns=2 if len(panels) <= 4 else 3)
    return cast("alt.ConcatChart", chart.configure(font=FONTS).configure_legend(labelLimit=0))


def _fit_panel(rows: pl.DataFrame, models: list[str]) -> Any:
    floor = FLOOR * 100 / float(rows["documents"].sum())
    values = rows.unpivot(
        ["actual", *models], index="count", variable_name="series", value_name="percent"
    ).drop_nulls()
    values = values.with_columns(pl.col("percent").clip(1e-300), pl.col("series").replace(MODELS))
    best = [f"Lowest AIC: {MODELS[name]}" for name in rows.get_column("best", default=[])[:1]]
    colours = [COLOURS[list(MODELS).index(name)] for name in models]
    palette = alt.Scale(
        domain=["actual", *(MODELS[name] for name in models)], range=["black", *colours]
    )
    base = alt.Chart(alt.InlineData(values.to_dicts())).encode(
        x=alt.X(
            "count:Q",
            title="Occurrences in a document",
            axis=alt.Axis(format="d", tickCount=min(10, max(1, rows["count"][-1]))),
        ),
        y=alt.Y(
            "percent:Q",
            title="Documents (%)",
            scale=alt.Scale(type="log", domain=[floor, 100], nice=False),
            axis=alt.Axis(format="~g", values=_powers_of_ten(floor, 100)),
        ),
        color=alt.Color("series:N", title=None, scale=palette),
        tooltip=["series:N", "count:Q", alt.Tooltip("percent:Q", format=".3~g")],
    )
    actual = alt.FieldEqualPredicate(field="series", equal="actual")
    fitted = base.transform_filter(~actual)
    return alt.layer(
        fitted.mark_line(clip=True),
        fitted.mark_circle(size=18, opacity=1, clip=True),
        base.transform_filter(actual).mark_circle(size=45, opacity=1),
    ).properties(title=alt.Title(_printable(rows["term"][0]), subtitle=best), width=300, height=210)


def zipf_chart(analysis: Zipf) -> alt.HConcatChart:
    """Count against rank with the fitted law, and the paper's share of terms at each count."""

    def axis(table: pl.DataFrame, column: str, title: str) -> dict[str, Any]:
        values = table[column].to_numpy()
        ticks = _powers_of_ten(values.min() / 10, values.max() * 10)
        return {
            "shorthand": f"{column}:Q",
            "title": title,
            "scale": alt.Scale(type="log"),
            "axis": alt.Axis(values=ticks, format=",~r"),
        }

    ranks = alt.Chart(alt.InlineData(analysis.ranks.to_dicts())).encode(
        x=alt.X(**axis(analysis.ranks, "rank", "Rank of the term")),
        y=alt.Y(**axis(analysis.ranks, "count", "Occurrences in the corpus")),
        tooltip=["rank:Q", "count:Q"],
    )
    spectrum = alt.Chart(alt.InlineData(analysis.spectrum.to_dicts())).encode(
        x=alt.X(**axis(analysis.spectrum, "count", "Occurrences in the corpus")),
        y=alt.Y(**axis(analysis.spectrum, "frequency", "Share of terms")),
        tooltip=["count:Q", "terms:Q", alt.Tooltip("product:Q", format=".3~g")],
    )
    law = ranks.mark_line(color=COLOURS[2]).encode(y="fitted:Q")
    left = alt.layer(ranks.mark_circle(color="black", size=18), law).properties(
        title=f"Rank and frequency: exponent {analysis.exponent:.2f}", width=340, height=260
    )
    right = spectrum.mark_circle(color="black", size=18).properties(
        title=f"Terms at each count: exponent {analysis.spectrum_exponent:.2f}",
        width=340,
        height=260,
    )
    return cast("alt.HConcatChart", alt.hconcat(left, right).configure(font=FONTS))


def _powers_of_ten(low: float, high: float) -> list[float]:
    return [10.0**power for power in range(-12, 13) if low <= 10.0**power <= high]


def _printable(text: str) -> str:
    """Control characters are not allowed in SVG, which is XML."""
    return "".join(character if character.isprintable() else " " for character in text)

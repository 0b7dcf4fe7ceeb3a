"""Saving a chart as a file that needs no network."""

import json
import re
from collections.abc import Callable, Collection
from pathlib import Path
from typing import TYPE_CHECKING

from multiword.built import read_built
from multiword.errors import InputError, choose
from multiword.export.files import save_bytes
from multiword.options import StrPath
from multiword.script import HAN

if TYPE_CHECKING:
    import altair as alt

FONTS = (
    "Helvetica, Arial, 'Liberation Sans', 'Noto Sans CJK SC', 'PingFang SC', "
    "'Microsoft YaHei', 'WenQuanYi Micro Hei', sans-serif"
)
# A log axis cannot show zero; estimates below this share of one document run off its foot.
FLOOR = 0.1
# Okabe and Ito's colours, which colour-blind readers can tell apart.
COLOURS = ["#E69F00", "#56B4E9", "#D55E00", "#009E73", "#CC79A7", "#0072B2", "#777777"]


def chart_svg(chart: "alt.TopLevelMixin") -> str:
    """The chart as an `<svg>` element, for a file or a page."""
    import vl_convert

    return vl_convert.vegalite_to_svg(chart.to_dict(), allowed_base_urls=[])


def _png(chart: "alt.TopLevelMixin") -> bytes:
    import vl_convert

    svg = chart_svg(chart)
    if re.search(f"[{HAN}]", svg) and not _has_chinese_font():
        raise InputError(
            "No Chinese font is installed, so a PNG would show boxes for the terms. "
            "Install one, such as Noto Sans CJK, or save the chart as .svg or .html."
        )
    return vl_convert.svg_to_png(svg, scale=2)


def _has_chinese_font() -> bool:
    """Without a font, all characters are drawn alike."""
    import vl_convert

    probe = (
        '<svg xmlns="http://www.w3.org/2000/svg" width="20" height="20">'
        '<text y="15" font-family="{}">{}</text></svg>'
    )
    return len({vl_convert.svg_to_png(probe.format(FONTS, letter)) for letter in "中文"}) > 1


def _html(chart: "alt.TopLevelMixin") -> bytes:
    # Altair's own page pastes the data into a script as it is, where a term could end the script.
    spec = json.dumps(chart.to_dict()).replace("<", "\\u003c")
    return (
        '<!DOCTYPE html>\n<meta charset="utf-8"><title>multiword</title>\n'
        f'<script>{read_built("vega.js")}</script>\n<div id="chart"></div>\n'
        f'<script>vegaEmbed("#chart", {spec}, {{renderer: "svg", actions: false}})</script>\n'
    ).encode()


CHART_FORMATS: dict[str, Callable[["alt.TopLevelMixin"], bytes]] = {
    "svg": lambda chart: chart_svg(chart).encode(),
    "png": _png,
    "html": _html,
}


def chart_format(path: StrPath) -> Callable[["alt.TopLevelMixin"], bytes]:
    """The renderer that a file's suffix picks. Call it early to refuse a bad name at once."""
    return choose("chart format", Path(path).suffix.lower().removeprefix("."), CHART_FORMATS)


def save_chart(chart: "alt.TopLevelMixin", path: StrPath, inputs: Collection[StrPath] = ()) -> None:
    save_bytes(chart_format(path)(chart), path, inputs)

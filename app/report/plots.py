"""The one style of plot: a line for each system, with its band. Figures are Plotly's plain data."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from html import escape
from itertools import groupby
from math import ceil, isnan
from typing import Any

from app.report.colours import SYMBOLS

Figure = dict[str, Any]

FAINT = "rgba(128,128,128,0.22)"


@dataclass(frozen=True)
class Series:
    name: str
    colour: str
    values: Sequence[float]
    """NaN leaves a gap."""
    bounds: Sequence[tuple[float, float]] = ()
    dash: str = "solid"


def text(words: str) -> str:
    """Plotly reads tags in every string."""
    return escape(words, quote=False)


def line(x: Sequence[float], series: Series, decimals: int) -> dict[str, Any]:
    bounds = series.bounds or [(float("nan"),) * 2] * len(x)
    symbol = SYMBOLS[series.colour]
    size = 11 if "triangle" in symbol else 8  # so that they look as large
    return {
        "type": "scatter",
        "name": text(series.name),
        "legendgroup": series.name,
        "x": list(x),
        "y": [None if isnan(value) else float(value) for value in series.values],
        "text": ["" if isnan(a) else f"[{a:.{decimals}f}, {b:.{decimals}f}]" for a, b in bounds],
        "hovertemplate": f"%{{y:.{decimals}f}} %{{text}}",
        "mode": "lines+markers",
        "line": {"color": series.colour, "width": 2, "dash": series.dash},
        "marker": {"color": series.colour, "size": size, "symbol": symbol},
    }


def banded(x: Sequence[float], series: Series, decimals: int, *, joined: bool) -> Iterator[Figure]:
    """A line and its band. Points that no line joins get error bars instead."""
    trace = line(x, series, decimals)
    bars: list[list[float | None]] = [[None] * len(x), [None] * len(x)]
    for missing, group in groupby(range(len(series.bounds)), lambda n: isnan(series.bounds[n][0])):
        stretch = [] if missing else list(group)
        if joined and len(stretch) > 1:
            yield _band([(x[n], *series.bounds[n]) for n in stretch], series)
            continue
        for n in stretch:
            low, high = series.bounds[n]
            bars[0][n], bars[1][n] = series.values[n] - low, high - series.values[n]
    style = {"color": series.colour, "thickness": 1.3, "width": 4}
    trace["error_y"] = {"type": "data", "arrayminus": bars[0], "array": bars[1], **style}
    yield trace if joined else {**trace, "mode": "markers"}


def figure(traces: Sequence[Figure], title: str, x_title: str, y_title: str) -> Figure:
    in_legend = sum(trace.get("showlegend", True) for trace in traces)
    return {
        "data": sorted(traces, key=lambda trace: "fill" not in trace),  # bands behind every line
        "layout": {
            "title": {"text": text(title), "x": 0, "xref": "paper", "font": {"size": 15}},
            "height": 410 + 20 * ceil(in_legend / 3),
            "margin": {"l": 64, "r": 16, "t": 44, "b": 16},
            "hovermode": "x unified",
            "hoverlabel": {"namelength": -1},
            "dragmode": False,
            "showlegend": True,
            "legend": {"orientation": "h", "y": 0, "yref": "container", "yanchor": "bottom"},
            "xaxis": {"title": {"text": text(x_title)}, "automargin": True, "zeroline": False},
            "yaxis": {"title": {"text": text(y_title)}, "automargin": True, "zeroline": False},
        },
    }


def with_counts(plot: Figure, labels: Sequence[str], counts: Sequence[int], unit: str) -> Figure:
    """Name the buckets along x, under a strip of bars that shows how much each holds."""
    places = list(range(len(labels)))
    bars = {
        "type": "bar",
        "name": unit,
        "x": places,
        "y": list(counts),
        "yaxis": "y2",
        "text": [f"{count:,}" for count in counts],
        "textposition": "outside",
        "textfont": {"size": 11},
        "cliponaxis": False,
        "hovertemplate": "%{y:,}",
        "marker": {"color": FAINT},
        "showlegend": False,
    }
    layout = plot["layout"]
    layout["xaxis"] |= {"tickvals": places, "ticktext": [*map(text, labels)], "anchor": "y2"}
    layout["xaxis"] |= {"range": [-0.5, len(labels) - 0.5], "showgrid": False}
    layout["yaxis"] |= {"domain": [0.19, 1]}
    layout["yaxis2"] = {"domain": [0, 0.17], "showgrid": False, "tickvals": [], "zeroline": False}
    layout["yaxis2"] |= {"title": {"text": unit, "font": {"size": 11}}, "showline": False}
    # The strip takes in the numbers over its bars, so that a click on either opens the bucket.
    layout["yaxis2"] |= {"range": [0, 1.7 * max(1, *counts)]}
    return {"data": [*plot["data"], bars], "layout": layout}


def on_paper(plot: Figure) -> Figure:
    """Black on white in a common typeface, whatever the page looks like."""
    lines = {"showline": True, "linecolor": "#444", "ticks": "outside", "gridcolor": "#ebebeb"}
    axis = {**lines, "title": {"font": {"size": 13}, "standoff": 10}}
    paper = {
        "font": {"family": "Helvetica, Arial, sans-serif", "size": 13, "color": "#111"},
        "paper_bgcolor": "#fff",
        "plot_bgcolor": "#fff",
        "hoverlabel": {"namelength": -1, "bgcolor": "#fff"},
        "template": {"layout": {"xaxis": axis, "yaxis": axis}},
    }
    return {"data": plot["data"], "layout": plot["layout"] | paper}


def toolbar(plot: Figure) -> dict[str, Any]:
    """Plotly's `config`: one button, which saves the figure as SVG."""
    title = plot["layout"]["title"]["text"].lower()
    name = "-".join("".join(char if char.isalnum() else " " for char in title).split())
    image = {"format": "svg", "filename": name, "width": 640, "height": plot["layout"]["height"]}
    return {
        "displaylogo": False,
        "responsive": True,
        "modeBarButtons": [["toImage"]],
        "toImageButtonOptions": image,
    }


def _band(points: Sequence[tuple[float, float, float]], series: Series) -> Figure:
    x, low, high = zip(*points, strict=True)
    return {
        "type": "scatter",
        "x": [*x, *reversed(x)],
        "y": [*high, *reversed(low)],
        "mode": "lines",
        "fill": "toself",
        "fillcolor": series.colour,
        "opacity": 0.14,
        "line": {"width": 0},
        "legendgroup": series.name,
        "showlegend": False,
        "hoverinfo": "skip",
    }

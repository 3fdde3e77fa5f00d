"""What helps to choose a radius."""

from typing import Any

import numpy as np
import plotly.graph_objects as go

from splitlab.clustering import RADIUS_BANDS, Clustering
from splitlab.plots import theme

_MOST_BARS = 60


def sweep_figure(sweep: Any, radius: float) -> go.Figure:
    """The result of `radius_sweep`: the count above, the two shares below, and the current radius marked."""
    curves = [
        ("n_clusters", "Clusters", theme.SELECTED, "circle", "y", "%{y:,} clusters"),
        ("singleton_share", "Alone", theme.TEST, "square", "y2", "%{y:.0%} of rows are alone"),
        ("largest_share", "In the largest", theme.VALIDATION, "diamond", "y2", "%{y:.0%} in the largest cluster"),
    ]
    radii = sweep["radius"].to_numpy()
    traces = [
        {
            "type": "scatter",
            "mode": "lines+markers",
            "x": radii,
            "y": sweep[column].to_numpy(),
            "name": name,
            "yaxis": axis,
            "line": {"color": colour},
            "marker": {"size": 5, "symbol": symbol},
            "hovertemplate": f"Radius %{{x:.3~g}}: {detail}<br>Click to use this radius<extra></extra>",
        }
        for column, name, colour, symbol, axis, detail in curves
    ]
    upright = {"yref": "paper", "y0": 0, "y1": 1}
    shapes = [
        upright
        | {"type": "rect", "x0": low, "x1": high, "fillcolor": "rgba(138,148,160,0.13)", "line": {"width": 0}}
        | {"layer": "below", "label": {"text": name, "textposition": "top center", "font": {"size": 11}}}
        for name, (low, high) in RADIUS_BANDS.items()
    ]
    marked = max(radius, radii[0] / 2)
    shapes.append(upright | {"type": "line", "x0": marked, "x1": marked, "line": {"color": theme.EMPHASIS, "width": 2}})
    ends = np.log10([min(radii[0], marked) / 1.1, 1.1]).tolist()
    layout = {
        "height": 470,
        "shapes": shapes,
        "hoverdistance": 60,
        "dragmode": False,
        "xaxis": _log_axis("Radius (share of the largest distance)", radii[0], 1) | {"anchor": "y2", "range": ends},
        "yaxis": _log_axis("Clusters", 1, sweep["n_clusters"].max()) | {"domain": [0.44, 1]},
        "yaxis2": {
            "title": {"text": "Share of rows"},
            "domain": [0, 0.38],
            "tickformat": ".0%",
            "range": [-0.05, 1.05],
        },
    }
    return theme.prechecked_figure(traces, layout)


def _log_axis(title: str, low: float, high: float) -> dict[str, Any]:
    decades = np.arange(np.floor(np.log10(low)), np.ceil(np.log10(high)) + 1)
    ticks = np.outer(10**decades, [1, 2, 5] if len(decades) <= 4 else [1]).ravel()
    text = [f"{tick:,.0f}" if tick >= 1 else f"{tick:g}" for tick in ticks]
    return {"title": {"text": title}, "type": "log", "tickvals": ticks.tolist(), "ticktext": text}


def sizes_figure(clusters: Clustering) -> go.Figure:
    """Cluster sizes, largest first."""
    sizes = np.sort(clusters.counts)[::-1]
    if len(sizes) <= _MOST_BARS:
        trace = {"type": "bar", "x": np.arange(1, len(sizes) + 1), "y": sizes, "marker": {"color": theme.SELECTED}}
    else:
        steps = np.union1d(np.flatnonzero(np.diff(sizes, prepend=0)), [len(sizes) - 1])
        line = {"color": theme.SELECTED, "shape": "hv"}
        trace = {"type": "scatter", "mode": "lines", "x": steps + 1, "y": sizes[steps], "line": line, "fill": "tozeroy"}
    trace["hovertemplate"] = "No. %{x:,} by size: %{y:,} rows<extra></extra>"
    x_axis = {"title": {"text": "Clusters, largest first"}, "dtick": 1 if len(sizes) <= 10 else None}
    layout = {"height": 270, "xaxis": x_axis, "yaxis": {"title": {"text": "Rows"}}, "showlegend": False}
    return theme.prechecked_figure([trace], layout)


def distances_figure(series: dict[str, np.ndarray], cutoff: float, title: str, counted: str) -> go.Figure:
    """Histograms of distances, as shares of what was `counted`, with the cutoff marked."""
    largest = max(distances.max(initial=cutoff) for distances in series.values())
    edges = np.linspace(0, largest or 1, 41)
    traces = [
        {
            "type": "bar",
            "x": (edges[:-1] + edges[1:]) / 2,
            "y": np.histogram(distances, edges)[0] / max(len(distances), 1),
            "name": name,
            "marker": {"color": colour, "opacity": 0.7, "pattern": {"shape": pattern, "solidity": 0.75}},
            "hovertemplate": "About %{x:.3~g}: %{y:.1%}<extra></extra>",
        }
        for (name, distances), colour, pattern in zip(
            series.items(), [theme.SELECTED, theme.CANDIDATE], ["", "/"], strict=False
        )
    ]
    line = {"color": theme.EMPHASIS, "width": 2}
    mark = {"type": "line", "x0": cutoff, "x1": cutoff, "yref": "paper", "y0": 0, "y1": 1, "line": line}
    layout = {
        "height": 270,
        "barmode": "overlay",
        "bargap": 0.04,
        "shapes": [mark | {"name": "Cutoff", "showlegend": True}],
        "showlegend": True,
        "xaxis": {"title": {"text": title}},
        "yaxis": {"title": {"text": f"Share of {counted}"}, "tickformat": ".0%"},
    }
    return theme.prechecked_figure(traces, layout)

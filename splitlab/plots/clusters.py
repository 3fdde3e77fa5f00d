"""Clusters, and the cohorts or folds made of them."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go

from splitlab.clustering import Clustering
from splitlab.plots import theme
from splitlab.plots.outline import outlines
from splitlab.plots.scene import Scene

MOST_OUTLINES = 400


def cluster_figure(
    scene: Scene,
    clusters: Clustering,
    *,
    shape: np.ndarray | None = None,
    parts: np.ndarray | None = None,
    part_names: Sequence[str] = (),
) -> go.Figure:
    """Rows coloured by cluster, with the centres marked.

    Args:
        shape: the exclusion outline round the origin, in the scene's units. Of many clusters, the largest get it.
        parts, part_names: a code for each row, such as its fold, to colour by in place of the cluster.
    """
    rows, counts, labels = scene.drawn, clusters.counts, clusters.labels
    webgl = len(rows) > theme.SVG_POINTS / 2
    size = float(np.interp(np.log10(len(rows)), [1.5, 2.7, 4.3], [10, 7, 3.5]))
    by_size = np.argsort(-counts, kind="stable")
    traces: list[dict[str, Any]] = []

    def add(name: str, chosen: np.ndarray, detail: str, **marker: Any) -> None:
        if len(chosen):
            trace = scene.markers(chosen, webgl, detail, labels[chosen] + 1)
            traces.append(trace | {"name": name, "marker": {"size": size, "opacity": 0.85, **marker}})

    def add_series(name: str, code: int, chosen: np.ndarray, detail: str) -> None:
        colour, symbol = theme.SERIES[code % len(theme.SERIES)], theme.SYMBOLS[code % len(theme.SYMBOLS)]
        add(name, chosen, detail, color=colour, symbol=symbol)

    if parts is not None:
        for code, name in enumerate(part_names):
            add_series(name, code, rows[parts[rows] == code], f"{name}, cluster {{}}")
    elif len(counts) <= len(theme.SERIES):
        for code in range(len(counts)):
            add_series(f"Cluster {code + 1} ({counts[code]:,})", code, rows[labels[rows] == code], "Cluster {}")
    else:
        alone, last = counts[labels[rows]] == 1, len(theme.SERIES) - 1
        add("Alone", rows[alone], "Alone in cluster {}", color=theme.CANDIDATE, size=size * 0.75)
        colours = np.argsort(by_size)[labels[rows[~alone]]] % len(theme.SERIES)
        steps = [[place / last, colour] for place, colour in enumerate(theme.SERIES)]
        add("Clusters (colours repeat)", rows[~alone], "Cluster {}", color=colours, colorscale=steps, cmin=0, cmax=last)
    if shape is not None:
        x, y = outlines(scene.points[clusters.centers[by_size[:MOST_OUTLINES]]], shape).T
        line = {"color": f"rgba(138,148,160,{0.85 if len(counts) <= 30 else 0.45})", "width": 1}
        kind = "scattergl" if webgl else "scatter"
        traces.append(
            {"type": kind, "mode": "lines", "x": x, "y": y, "line": line, "hoverinfo": "skip", "name": "Radius"}
        )
    if not clusters.connected:
        marked = by_size[:MOST_OUTLINES]
        marked = marked if len(counts) <= 30 else marked[counts[marked] > 1]
        crowded = len(marked) > 100  # Crosses would then hide the clusters that they mark.
        grown = -1 if crowded else 5 if len(marked) <= 10 else 2
        edge = {"color": "#FFFFFF", "width": 0.3 if crowded else 1}
        add(
            "Centre",
            clusters.centers[marked],
            "Centre of cluster {}",
            color="#1D2733",
            symbol="circle" if crowded else "x",
            size=size + grown,
            line=edge,
        )
    y_axis = scene.axis(1)
    if shape is not None:
        across, up = np.ptp(shape, axis=0)
        y_axis |= {"scaleanchor": "x", "scaleratio": across / up if up else 1}  # So that a circle looks round.
    return theme.prechecked_figure(traces, {"height": 470, "xaxis": scene.axis(0), "yaxis": y_axis, "showlegend": True})

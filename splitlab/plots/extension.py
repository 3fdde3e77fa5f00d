"""The samples already measured, and those to measure next."""

import numpy as np
import plotly.graph_objects as go

from splitlab.plots import theme
from splitlab.plots.scene import Scene


def extension_figure(scene: Scene, measured: np.ndarray, ranked: np.ndarray) -> go.Figure:
    """Measured rows, the ranked rows on top, and the other candidates behind."""
    webgl = len(scene.drawn) > theme.SVG_POINTS / 2
    size = 4 if webgl else 6
    others = np.setdiff1d(scene.drawn, np.concatenate([measured, ranked]))
    traces = [
        scene.markers(others, webgl, "Not measured")
        | {"name": "Candidate", "marker": {"color": theme.CANDIDATE, "size": size, "opacity": 0.7}},
        scene.markers(np.intersect1d(measured, scene.drawn), webgl, "Measured")
        | {"name": "Measured", "marker": {"color": theme.TEST, "size": size, "symbol": "square", "opacity": 0.55}},
        scene.markers(ranked, webgl, "Measure next: rank {}", np.arange(1, len(ranked) + 1))
        | {
            "name": "Measure next",
            "marker": {"color": theme.SELECTED, "size": size + 4, "line": {"color": "white", "width": 1}},
        },
    ]
    return theme.prechecked_figure(
        traces, {"height": 520, "xaxis": scene.axis(0), "yaxis": scene.axis(1), "showlegend": True}
    )

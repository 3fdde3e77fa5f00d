"""One look for every figure: a colour-blind-safe palette (Okabe and Ito's) that reads on light and on dark."""

import html
from typing import Any

import plotly.graph_objects as go

SELECTED = "#0072B2"
CANDIDATE = "#9AA4AF"
VALIDATION = "#009E73"
TEST = "#E69F00"
"""Held-out rows, where they are the subject rather than the background."""
EMPHASIS = "#D55E00"
"""The starting pair, a winner, the current radius."""
SWAPPED_IN = "#009E73"
SWAPPED_OUT = "#CC79A7"
BASELINE = "rgba(138,148,160,0.28)"
"""The range that random splits give."""
SERIES = ("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00", "#8C6BB1", "#B8A000", "#7F7F7F", "#8C510A")
"""Strategies, classes, clusters or folds, in turn."""
SYMBOLS = ("circle", "square", "diamond", "triangle-up", "triangle-down", "cross", "x", "star", "pentagon")

SVG_POINTS = 6_000
"""Figures with more points than this are drawn with WebGL."""

CONFIG: dict[str, Any] = {"displaylogo": False, "showSendToCloud": False}
"""Plotly's settings for every page and file. No button uploads the chart."""


def plain(text: object) -> str:
    """Users' text, made safe for titles, legends and hover labels, which read HTML, LaTeX and templates."""
    return html.escape(str(text), quote=False).replace("$", "&#36;").replace("%{", "&#37;{")


def template() -> dict[str, Any]:
    """The layout template. Figures carry their own, because Streamlit replaces Plotly's default."""
    ink, paper = "#1D2733", "#FFFFFF"
    grid, frame = "rgba(138,148,160,0.14)", "rgba(138,148,160,0.6)"
    axis = {
        "gridcolor": grid,
        "linecolor": frame,
        "tickcolor": frame,
        "showline": True,
        "zeroline": False,
        "ticks": "outside",
        "ticklen": 3,
        "automargin": True,
        "title": {"standoff": 6, "font": {"size": 14}},
    }
    layout = {
        "font": {"family": "'Source Sans', 'Source Sans Pro', Helvetica, Arial, sans-serif", "size": 13, "color": ink},
        "paper_bgcolor": paper,
        "plot_bgcolor": paper,
        "colorway": SERIES,
        "xaxis": axis,
        "yaxis": axis,
        "hovermode": "closest",
        "hoverlabel": {"bgcolor": paper, "bordercolor": frame, "font": {"color": ink}, "align": "left"},
        "legend": {"orientation": "h", "x": 0, "y": 1.02, "yanchor": "bottom", "itemsizing": "constant"},
        "margin": {"l": 56, "r": 16, "t": 40, "b": 48},
        "modebar": {"bgcolor": "rgba(0,0,0,0)", "color": frame, "activecolor": ink},
    }
    return {"layout": layout}


def figure(traces: Any = (), **layout: Any) -> go.Figure:
    """A figure in the light template. In the app, its text and background follow the page."""
    return go.Figure(list(traces), {"template": template(), **layout})


def prechecked_figure(traces: list[dict[str, Any]], layout: dict[str, Any]) -> go.Figure:
    """The same from plain dictionaries, without Plotly's checks, which take longer than a selection does."""
    result = go.Figure({"data": traces, "layout": {"template": template(), **layout}}, _validate=False)
    result._validate = result.layout._validate = True
    return result

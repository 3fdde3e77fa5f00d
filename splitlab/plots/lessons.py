"""Figures for teaching: few marks, and type large enough to project."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go

from splitlab.clustering import Clustering
from splitlab.plots import theme
from splitlab.plots.outline import outlines, unit_outline

TYPE_SIZE = 16
AXES = ("x1", "x2")
SHADES = ((0, "rgba(154,164,175,0.45)"), (1, "rgba(190,24,205,1)"))
"""From faint to strong on both light and dark, and nowhere like the blue of the picks."""


def slide(traces: Sequence[Any], title: str, axes: Sequence[str], **layout: Any) -> go.Figure:
    """A figure with a title above it and its legend below."""
    figure = theme.figure(
        traces,
        title={"text": title, "x": 0.5, "y": 1, "yanchor": "top", "pad": {"t": 8}, "font": {"size": TYPE_SIZE + 2}},
        legend={"x": 0.5, "xanchor": "center", "y": 0, "yanchor": "bottom", "yref": "container"},
        showlegend=True,
        margin={"l": 48, "r": 8, "t": 34, "b": 76},
        xaxis={"title": {"text": axes[0]}},
        yaxis={"title": {"text": axes[1]}},
    )
    return in_large_type(figure.update_layout(layout))


def in_large_type(figure: go.Figure) -> go.Figure:
    """The figure, readable from the back of a room."""
    large = {"font": {"size": TYPE_SIZE}}
    return figure.update_layout(large, xaxis={"title": large}, yaxis={"title": large})


def plane(points: np.ndarray) -> dict[str, Any]:
    """Axes that hold these points at one scale, so that a circle is round, and that stay put as marks change."""
    low, high = points.min(axis=0), points.max(axis=0)
    margin = 0.07 * ((high - low).max() or 1.0)
    across, up = np.column_stack([low - margin, high + margin]).tolist()
    return {"xaxis": {"range": across}, "yaxis": {"range": up, "scaleanchor": "x"}}


def dots(points: np.ndarray, name: str | None, colour: Any, size: int, **marker: Any) -> dict[str, Any]:
    """A trace of points. Without a name, it stays out of the legend."""
    return _trace(points, name) | {"mode": "markers", "marker": {"color": colour, "size": size, **marker}}


def path(points: np.ndarray, name: str | None, colour: str, width: float = 2, dash: str = "solid") -> dict[str, Any]:
    """A trace of a line, which NaN interrupts."""
    return _trace(points, name) | {"mode": "lines", "line": {"color": colour, "width": width, "dash": dash}}


def _trace(points: np.ndarray, name: str | None) -> dict[str, Any]:
    across, up = np.reshape(points, (-1, 2)).T
    return {"type": "scatter", "x": across, "y": up, "name": name, "showlegend": bool(name), "hoverinfo": "skip"}


def picked(points: np.ndarray, name: str = "Picked") -> dict[str, Any]:
    """The trace of the picks."""
    return dots(points, name, theme.SELECTED, 13, symbol="diamond", line={"color": "white", "width": 1})


def ringed(points: np.ndarray, name: str, colour: str = theme.EMPHASIS) -> dict[str, Any]:
    """A trace that draws a ring round each point."""
    return dots(points, name, colour, 20, symbol="circle-open", line={"width": 2.5})


def circle() -> np.ndarray:
    """The unit circle."""
    return np.asarray(unit_outline("euclidean"))


def ellipse(points: np.ndarray) -> dict[str, Any]:
    """The trace of the covariance ellipse at two standard deviations."""
    variances, directions = np.linalg.eigh(np.cov(points.T))
    outline = points.mean(axis=0) + 2 * circle() * np.sqrt(variances.clip(0)) @ directions.T
    return path(outline, "Covariance", theme.VALIDATION, 2.5, "dash")


def hole_marks(centre: np.ndarray, shape: np.ndarray) -> list[dict[str, Any]]:
    """Traces for the sample farthest from every pick, and the empty space round it."""
    area = path(centre + shape, "Widest hole", theme.EMPHASIS) | {"fill": "toself", "fillcolor": "rgba(213,94,0,0.12)"}
    return [area, dots(centre, None, theme.EMPHASIS, 12, symbol="x")]


def selection_figure(
    points: np.ndarray,
    picks: np.ndarray,
    title: str,
    marks: Sequence[dict[str, Any]] = (),
    *,
    axes: Sequence[str] = AXES,
    shades: np.ndarray | None = None,
) -> go.Figure:
    """Points in a plane, with the picks on top. The first trace has every point, in order.

    Args:
        marks: more traces, drawn between the points and the picks.
        shades: a y for each point, shown as its colour.
    """
    everyone = dots(points, None, theme.CANDIDATE, 8)
    if shades is not None:
        bar = {"title": {"text": "y"}, "thickness": 10, "outlinewidth": 0}
        everyone = dots(points, None, shades, 8, colorscale=SHADES, colorbar=bar)
    return slide([everyone, *marks, picked(points[picks])], title, axes, **plane(points))


def holdout_figure(points: np.ndarray, train: np.ndarray, test: np.ndarray, title: str) -> go.Figure:
    """A training set and its test set."""
    traces = [
        dots(points[train], "Train", theme.SELECTED, 7),
        dots(points[test], "Test", theme.TEST, 9, symbol="square"),
    ]
    return slide(traces, title, AXES, **plane(points))


def spheres_figure(points: np.ndarray, clusters: Clustering, title: str) -> go.Figure:
    """Points in the colour and shape of their Euclidean cluster, and the sphere of each."""
    spheres = outlines(points[clusters.centers], clusters.cutoff * circle())
    colours, symbols = (np.take(each, clusters.labels, mode="wrap").tolist() for each in (theme.SERIES, theme.SYMBOLS))
    traces = [path(spheres, "Spheres", theme.CANDIDATE, 1), dots(points, None, colours, 8, symbol=symbols)]
    return slide(traces, title, AXES, **plane(points))


def strips_figure(values: Mapping[str, np.ndarray], title: str, axis: str) -> go.Figure:
    """A column of dashes for each named set of values. The first set is the background for the others."""
    traces = [
        dots(
            np.column_stack([np.full(len(column), place), column]),
            None,
            theme.SELECTED if place else theme.CANDIDATE,
            44,
            symbol="line-ew-open",
            line={"width": 2.5 if place else 1},
        )
        for place, column in enumerate(values.values())
    ]
    names = {"tickvals": list(range(len(values))), "ticktext": list(values), "range": [-0.6, len(values) - 0.4]}
    return slide(traces, title, ("", axis), xaxis=names)


def bars_figure(
    places: Sequence[Any], heights: Any, marked: Any, title: str, axes: Sequence[str], name: str
) -> go.Figure:
    """Bars, of which the `marked` ones are hatched and go by `name`."""
    bar = {"type": "bar", "x": list(places), "hovertemplate": "%{y:.3g}<extra></extra>"}
    stressed = {"color": theme.EMPHASIS, "pattern": {"shape": "/", "fillmode": "overlay"}}
    traces = [
        bar | {"y": np.where(marked, np.nan, heights), "showlegend": False, "marker": {"color": theme.SELECTED}},
        bar | {"y": np.where(marked, heights, np.nan), "name": name, "marker": stressed},
    ]
    return slide(traces, title, axes, barmode="overlay")


def spread_figure(
    settings: Sequence[float], draws: np.ndarray, chosen: int, level: tuple[str, float], title: str, axes: Sequence[str]
) -> go.Figure:
    """A row of `draws` at each setting, their mean, a ring at the `chosen` place, and a named level to compare."""
    means = np.column_stack([settings, draws.mean(axis=1)])
    traces = [
        dots(np.column_stack([np.repeat(settings, draws.shape[1]), draws.ravel()]), "One seed", theme.CANDIDATE, 5),
        path(np.array([[settings[0], level[1]], [settings[-1], level[1]]]), level[0], theme.TEST, 2.5, "dash"),
        path(means, "Mean", theme.SELECTED, 3),
        ringed(means[chosen], "Your setting"),
    ]
    return slide(traces, title, axes)


def prediction_figure(truth: np.ndarray, predicted: np.ndarray, span: np.ndarray, title: str, colour: str) -> go.Figure:
    """Predicted against measured y, on axes that hold the values in `span`."""
    ends = [float(span.min()), float(span.max())]
    traces = [
        dots(np.column_stack([truth, predicted]), None, colour, 6, opacity=0.7),
        path(np.column_stack([ends, ends]), "Perfect prediction", theme.SELECTED, 1.5, "dash"),
    ]
    return slide(traces, title, ("Measured y", "Predicted y"), xaxis={"range": ends}, yaxis={"range": ends})

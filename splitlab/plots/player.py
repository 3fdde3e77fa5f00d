"""A `Trace` as Plotly frames: one animation of the samples, and one of the covering radius so far."""

from collections.abc import Sequence
from importlib.resources import files
from typing import Any, Literal, NamedTuple

import numpy as np
import plotly.graph_objects as go
from plotly.io.json import to_json_plotly

from splitlab.diagnostics.trace import Step, Trace
from splitlab.plots import theme
from splitlab.plots.lessons import SHADES, dots, ellipse, in_large_type, path, picked, plane
from splitlab.plots.scene import Scene

Kind = Literal["picks", "swaps", "spheres"]

_LEVELS = 99  # Shades travel as whole numbers, which keeps a hundred frames small.
_NOWHERE = np.empty((0, 2))
_COUNTED = {"picks": "Picks", "swaps": "Swaps", "spheres": "Spheres"}


class Animation(NamedTuple):
    """A figure at its first step, and a Plotly frame for each step."""

    figure: go.Figure
    frames: list[dict[str, Any]]


def _animation(frames: list[list[dict[str, Any]]], first: list[dict[str, Any]], layout: dict[str, Any]) -> Animation:
    legend = {"traceorder": "normal", "itemclick": False, "itemdoubleclick": False}
    margin = {"l": 56, "r": 12, "t": 10, "b": 50}
    figure = in_large_type(theme.figure(first, margin=margin, legend=legend, **layout))
    return Animation(
        figure, [{"name": str(at), "data": data, "traces": list(range(len(data)))} for at, data in enumerate(frames)]
    )


def animate_samples(
    trace: Trace, scene: Scene, kind: Kind, reaches: Sequence[np.ndarray] = (), covariance: bool = False
) -> Animation:
    """The samples, shaded by their distance to the nearest pick, under each step's marks.

    Args:
        reaches: for each step, a closed line round the origin, which is drawn round the step's row.
        covariance: whether to draw the covariance ellipse.
    """
    frames = [
        [
            _shading(trace, at, kind),
            path(scene.points[step.row] + reaches[at] if reaches else _NOWHERE, None, theme.EMPHASIS, 1.5, "dot"),
            *_step_marks(step, scene.points, trace.shown, kind),
        ]
        for at, step in enumerate(trace.steps)
    ]
    first = [_candidates(trace, scene, frames[0][0]), *frames[0][1:], *([ellipse(scene.points)] if covariance else [])]
    axes = plane(scene.points[trace.shown])
    return _animation(frames, first, {name: axes[name] | scene.axis(index) for index, name in enumerate(axes)})


def animate_radius(steps: Sequence[Step], kind: Kind) -> Animation:
    """The covering radius up to each step; in a joint space, with the X and y part of each winning distance."""
    counts = range(len(steps)) if kind == "swaps" else [len(step.picks) + 1 for step in steps]
    curve = np.column_stack([counts, [step.radius for step in steps]])
    frames = [_curve_marks(steps[: at + 1], curve[: at + 1]) for at in range(len(steps))]
    joint = len(steps[0].parts) == 2
    top = 1.08 * max(curve[:, 1].max(), steps[0].distance if joint else 0) or 1
    across = {"range": [counts[0] - 0.7 - joint, counts[-1] + 0.7], "dtick": 1 if len(steps) < 9 else None}
    layout = {
        "barmode": "stack",
        "xaxis": across | {"title": {"text": _COUNTED[kind]}, "fixedrange": True},
        "yaxis": {"range": [0, top], "title": {"text": "Covering radius"}, "fixedrange": True},
    }
    return _animation(frames, frames[0], layout)


def player_html(samples: Animation, radius: Animation, sentences: Sequence[str], note: str) -> str:
    """Both pictures with their controls and plain-text sentences, for the body of a page that has loaded Plotly."""
    animations = {"samples": samples._asdict(), "radius": radius._asdict()}
    content = {"animations": animations, "sentences": sentences, "note": note, "config": theme.CONFIG}
    markup = files("splitlab.plots").joinpath("player.html").read_text(encoding="utf-8")
    # Plotly's JSON spells out < and >, so no text can end the script.
    return f"{markup}<script>startPlayer({to_json_plotly(content)})</script>"


def _shading(trace: Trace, at: int, kind: Kind) -> dict[str, Any]:
    """Each candidate's distance to its nearest pick, as a share of the largest."""
    gaps = np.nan_to_num(trace.steps[at].gaps, posinf=0)
    marker = {"color": np.rint(gaps / (gaps.max() or 1) * _LEVELS).astype(int)}
    if kind == "spheres":
        taken = np.concatenate([[-1], *(step.members for step in trace.steps[:at])])
        marker["opacity"] = np.where(np.isin(trace.shown, taken), 0.2, 1)
    return {"marker": marker}


def _candidates(trace: Trace, scene: Scene, shading: dict[str, Any]) -> dict[str, Any]:
    bar = {
        "title": {"text": "Distance to the nearest pick", "side": "right"},
        "tickvals": [0, _LEVELS],
        "ticktext": ["0", "far"],
        "thickness": 12,
        "outlinewidth": 0,
    }
    marker: dict[str, Any] = {
        "size": 10 if len(trace.shown) < 600 else 6,
        "line": {"color": theme.CANDIDATE, "width": 0.7},
    }
    marker |= {"colorscale": SHADES, "cmin": 0, "cmax": _LEVELS, "colorbar": bar}
    return scene.markers(trace.shown, webgl=False) | {"marker": marker | shading["marker"], "showlegend": False}


def _step_marks(step: Step, points: np.ndarray, shown: np.ndarray, kind: Kind) -> list[dict[str, Any]]:
    row, partner = (_NOWHERE if each is None else points[[each]] for each in (step.row, step.partner))
    star: dict[str, Any] = {"size": 22, "symbol": "star", "line": {"color": "white", "width": 1}}
    if kind == "swaps":
        return [
            picked(points[step.picks]),
            dots(partner, "Swapped out", theme.TEST, 20, symbol="x", line=star["line"]),
            dots(row, "Swapped in", theme.SWAPPED_IN, **star),
        ]
    if kind == "spheres":
        members = points[np.intersect1d(step.members, shown)]
        spokes = np.stack(np.broadcast_arrays(row, members, np.nan), axis=1)
        line = path(spokes, "Taken by this sphere", theme.EMPHASIS, 1)
        return [line, picked(points[step.picks], "Centres"), dots(row, "New centre", theme.EMPHASIS, **star)]
    line = path(np.vstack([row, partner]), "To its nearest pick", theme.EMPHASIS, 3)
    return [line, picked(points[step.picks]), dots(row, "Winner", theme.EMPHASIS, **star)]


def _curve_marks(steps: Sequence[Step], curve: np.ndarray) -> list[dict[str, Any]]:
    marks = [path(curve, None, theme.SELECTED, 3), dots(curve[-1], None, theme.EMPHASIS, 13)]
    if len(steps[-1].parts) == 2:
        # A winner's distance is the covering radius of the picks before it, so these bars reach the curve.
        counts = [len(step.picks) for step in steps]
        bars = zip(
            ("X part", "y part"), (theme.CANDIDATE, theme.TEST), np.array([s.parts for s in steps]).T, strict=True
        )
        marks += [
            {"type": "bar", "x": counts, "y": parts, "name": name, "marker": {"color": colour}, "hoverinfo": "y"}
            for name, colour, parts in bars
        ]
    return marks

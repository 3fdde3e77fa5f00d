"""Several selections of the same rows, side by side."""

from collections.abc import Iterator, Sequence
from typing import Any, Literal

import numpy as np
import plotly.graph_objects as go

from splitlab.plots import theme
from splitlab.plots.grid import Grid, Outcome
from splitlab.plots.scene import Scene, label
from splitlab.splitting import Split

Colour = Literal["cohort", "order", "target"]

ALWAYS_DRAWN = 1_000
"""In a thinned picture, this many of each strategy's first picks are drawn all the same."""

_Trace = dict[str, Any]


def comparison_figure(
    scene: Scene,
    outcomes: Sequence[Outcome],
    *,
    colour: Colour = "cohort",
    highlighted: Sequence[int] | np.ndarray = (),
    columns: int | None = None,
) -> go.Figure:
    """One figure with a panel for each outcome and linked axes. Each trace's `meta` is its panel's title.

    Args:
        colour: what the colour says. Size and shape always show the cohort.
        highlighted: rows to ring in every panel.
        columns: panels in a row.
    """
    grid = Grid(outcomes, columns)
    colour = "cohort" if colour == "target" and scene.target is None else colour
    style = _Style(scene, colour, sum(outcome.split is not None for outcome in outcomes))
    traces = [
        trace | grid.axes(place) | {"meta": theme.plain(outcome.title)}
        for place, outcome in enumerate(outcomes)
        if outcome.split is not None
        for trace in style.panel(outcome.split, np.asarray(highlighted, dtype=int))
    ]
    layout = grid.layout(scene.axis(0), scene.axis(1))
    traces = _with_plain_keys(traces)
    if traces and colour == "target" and scene.classes:
        traces += [key | {"xaxis": traces[0]["xaxis"], "yaxis": traces[0]["yaxis"]} for key in style.class_keys()]
    elif colour != "cohort":
        title = "Pick number" if colour == "order" else label(scene.target_title)
        bar = {"title": {"text": title, "side": "right"}, "thickness": 12, "len": 0.6, "outlinewidth": 0}
        layout["coloraxis"] = {"colorscale": _viridis(), "colorbar": bar}
    return theme.prechecked_figure(one_legend(traces), layout)


def one_legend(traces: list[_Trace]) -> list[_Trace]:
    """Give traces of one name a single legend entry, which hides them in all panels."""
    first = {trace["name"]: trace for trace in reversed(traces)}
    return [{"legendgroup": trace["name"], "showlegend": first[trace["name"]] is trace, **trace} for trace in traces]


def _with_plain_keys(traces: list[_Trace]) -> list[_Trace]:
    """Put a grey key in front for each cohort whose dots have many colours; Plotly would borrow one of them."""
    painted = {trace["name"]: trace for trace in traces if not isinstance(trace["marker"]["color"], str)}
    keys = []
    for trace in painted.values():
        marker = {key: value for key, value in trace["marker"].items() if key in ("symbol", "opacity", "line")}
        key = {name: trace[name] for name in ("name", "legendrank", "xaxis", "yaxis")}
        keys.append(key | _legend_key("#6B7682" if trace["name"] == "Selected" else theme.CANDIDATE, **marker))
    return keys + traces


def _legend_key(colour: str, **marker: Any) -> _Trace:
    return {"type": "scatter", "mode": "markers", "x": [None], "y": [None], "marker": {"color": colour, **marker}}


def _viridis() -> list[list[Any]]:
    """Viridis without its darkest and lightest ends, which vanish on a dark or a light page."""
    from plotly.colors import sequential

    colours = sequential.Viridis[1:-1]
    return [[place / (len(colours) - 1), colour] for place, colour in enumerate(colours)]


class _Style:
    def __init__(self, scene: Scene, colour: Colour, panels: int) -> None:
        self._scene, self._colour = scene, colour
        self._webgl = len(scene.drawn) * panels > theme.SVG_POINTS
        self._size = float(np.interp(np.log10(max(len(scene.drawn), 1)), [1.5, 2.7, 4.3], [9, 6.5, 3.2]))

    def panel(self, split: Split, highlighted: np.ndarray) -> Iterator[_Trace]:
        shown = np.zeros(split.n_rows, bool)
        shown[self._scene.drawn] = shown[split.train[:ALWAYS_DRAWN]] = True
        order, size = split.pick_order, self._size

        def trace(name: str, rank: int, rows: np.ndarray, marker: dict[str, Any], detail: str) -> Iterator[_Trace]:
            if len(rows := rows[shown[rows]]):
                markers = self._scene.markers(rows, self._webgl, detail, order[rows] if "{}" in detail else None)
                if not detail:  # A mere ring leaves the hover label to the dot inside it, which has the pick number.
                    markers = {key: markers[key] for key in ("type", "mode", "x", "y")} | {"hoverinfo": "skip"}
                yield markers | {
                    "name": name,
                    "legendrank": rank,
                    "marker": marker,
                    "unselected": {"marker": {"opacity": 0.6}},
                }

        def dots(rows: np.ndarray, colour: str, picked: bool, **marker: Any) -> dict[str, Any]:
            return self._paint(rows[shown[rows]], colour, order if picked else None) | marker

        def ring(colour: str, symbol: str, grown: float, width: float = 1.6) -> dict[str, Any]:
            return {"color": colour, "symbol": symbol, "size": size + grown, "line": {"width": width, "color": colour}}

        def mark(rows: np.ndarray, symbol: str, grown: float) -> dict[str, Any]:
            """The ring for rows that the user chose. Many bold ones would hide the dots."""
            return ring(theme.TEST, symbol, grown) if len(rows) <= 20 else ring(theme.TEST, symbol, grown / 2, 0.6)

        alike = self._colour == "target"  # Both cohorts then have the same colours, and must differ more otherwise.
        left = dots(split.test, theme.CANDIDATE, False, size=size * 0.7, opacity=0.35 if alike else 0.6)
        yield from trace("Candidate", 2, split.test, left, "Candidate")
        held = dots(split.validation, theme.VALIDATION, False, size=size * 0.8, symbol="square", opacity=0.8)
        yield from trace("Validation", 3, split.validation, held, "Validation")
        edge = {"width": 0 if self._webgl else 0.5, "color": "#1D2733" if alike else "rgba(255,255,255,0.8)"}
        picked = dots(split.train, theme.SELECTED, True, size=size, opacity=0.95, line=edge)
        numbered = "Selected: pick {}"
        yield from trace("Selected", 1, split.train, picked, numbered)
        few = len(split.swapped_in) <= 100
        swapped = ring(theme.SWAPPED_IN, "triangle-up-open", 6 if few else 2, 1.6 if few else 0.8)
        yield from trace("Swapped in", 6, split.swapped_in, swapped, "Swapped in: pick {}")
        swapped = ring(theme.SWAPPED_OUT, "triangle-down-open", 6 if few else 2, 1.6 if few else 0.8)
        yield from trace("Swapped out", 7, split.swapped_out, swapped, "Swapped out")
        if split.constraints.include is not None:
            forced = mark(split.constraints.include, "square-open", 4)
            yield from trace("Forced", 5, split.constraints.include, forced, "")
        shown[split.starting_rows] = True
        yield from trace("Starting pair", 4, split.starting_rows, ring(theme.EMPHASIS, "circle-open", 9), "")
        yield from trace("Highlighted", 8, highlighted, mark(highlighted, "diamond-open", 7), "")

    def _paint(self, rows: np.ndarray, colour: str, order: np.ndarray | None) -> dict[str, Any]:
        target, count = self._scene.target, len(theme.SERIES)
        if self._colour == "order" and order is not None:
            return {"color": order[rows].astype(np.int32), "coloraxis": "coloraxis"}
        if self._colour != "target" or target is None:
            return {"color": colour}
        if not self._scene.classes:
            return {"color": target[rows], "coloraxis": "coloraxis"}
        steps = [[place / (count - 1), each] for place, each in enumerate(theme.SERIES)]
        return {"color": target[rows] % count, "colorscale": steps, "cmin": 0, "cmax": count - 1}

    def class_keys(self) -> Iterator[_Trace]:
        """Legend entries that say which colour is which class."""
        for name, colour in zip(self._scene.classes, theme.SERIES, strict=False):
            yield _legend_key(colour) | {"name": label(name) + " ", "legendrank": 20}

"""What the figures that compare strategies share: panels, marks, and a value drawn over those of random splits."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import plotly.graph_objects as go
from plotly.subplots import make_subplots

from splitlab.diagnostics.statistics import Range
from splitlab.diagnostics.verdicts import number, span
from splitlab.plots.theme import BASELINE, CANDIDATE, SERIES, SYMBOLS, figure, plain, template

_ROW_HEIGHT = 26
# Translucent, so that the page's own ink reads on every tile, in light and in dark.
_TILE_SCALE = [[0, "rgba(0,114,178,0.14)"], [1, "rgba(0,114,178,0.62)"]]


class Spread(NamedTuple):
    """One panel: by split, its value, the values of random splits like it, and perhaps its own interval."""

    title: str
    values: Mapping[str, float]
    random: Mapping[str, Any]
    intervals: Mapping[str, Range] | None = None
    tick_format: str | None = None


def look(place: int) -> dict[str, str]:
    """The colour and symbol of the strategy at this place in a list."""
    return {"color": SERIES[place % len(SERIES)], "symbol": SYMBOLS[place % len(SYMBOLS)]}


def small_multiples(titles: Sequence[str], most_columns: int, panel_height: int) -> go.Figure:
    """An empty grid of titled panels, with rows as even as they can be. `cell` finds the place of each."""
    rows = -(-len(titles) // most_columns)
    columns, height = -(-len(titles) // rows), rows * (panel_height + 84)
    grid = make_subplots(
        rows,
        columns,
        subplot_titles=[plain(title) for title in titles],
        specs=[[{} if row * columns + each < len(titles) else None for each in range(columns)] for row in range(rows)],
        horizontal_spacing=0.03,
        vertical_spacing=84 / (height - 84) if rows > 1 else 0,
        figure=figure(height=height, showlegend=False, meta={"columns": columns}),
        shared_yaxes=True,
    )
    return grid.update_annotations(font_size=13, yshift=3)


def cell(grid: go.Figure, place: int) -> dict[str, int]:
    """The `row` and `col` of a panel in `small_multiples`."""
    row, column = divmod(place, grid.layout.meta["columns"])
    return {"row": row + 1, "col": column + 1}


def spread_figure(panels: Sequence[Spread], columns: int | None = None, row_height: int = _ROW_HEIGHT) -> go.Figure:
    """A panel for each figure and a row for each split. Grey is the middle 90% of random splits, dotted above."""
    labels = list(panels[0].values)
    grid = small_multiples([panel.title for panel in panels], columns or 4, row_height * (len(labels) + 1))
    for place, panel in enumerate(panels):
        where = cell(grid, place)
        grid.add_traces([*_random_traces(panel, labels), _own_trace(panel, labels)], where["row"], where["col"])
        grid.update_xaxes(tickformat=panel.tick_format, **where)
        if not np.any([*panel.values.values(), *np.concatenate(list(panel.random.values()))]):
            grid.update_xaxes(range=[-0.1, 1], tickvals=[0], **where)
    names = [f"{len(panels[0].random[labels[0]]):,} random splits", *map(plain, labels)]
    grid.update_yaxes(tickvals=list(range(-1, len(labels))), ticktext=names, range=[len(labels) - 0.5, -1.5], ticks="")
    return grid.update_yaxes(showgrid=False, fixedrange=True).update_xaxes(nticks=5)


def _random_traces(panel: Spread, labels: list[str]) -> list[Any]:
    low, median, high = np.transpose([Range.of(np.asarray(panel.random[label], dtype=float)) for label in labels])
    values, rows = np.asarray(panel.random[labels[0]], dtype=float), np.arange(len(labels))
    band = go.Bar(
        x=high - low,
        base=low,
        y=rows,
        width=1,
        orientation="h",
        marker={"color": BASELINE, "line_width": 0},
        hovertext=[f"Random splits, 5–95%: {span(*ends)}" for ends in zip(low, high, strict=True)],
        hoverinfo="text",
    )
    middle = go.Scatter(
        x=np.repeat(median, 2),
        y=np.add.outer(rows, [-0.5, 0.5]).ravel(),
        mode="lines",
        line={"color": CANDIDATE, "width": 1.5},
        hoverinfo="skip",
    )
    dots = go.Scatter(
        x=values,
        y=np.linspace(-1.3, -0.7, len(values)),
        mode="markers",
        marker={"color": CANDIDATE, "size": 4.5, "opacity": 0.8},
        hovertemplate="A random split: %{x:.3g}<extra></extra>",
    )
    return [band, middle, dots]


def _own_trace(panel: Spread, labels: list[str]) -> go.Scatter:
    values, looks = np.array([panel.values[label] for label in labels]), [look(place) for place in range(len(labels))]
    bars = None
    if panel.intervals:
        low, _, high = np.transpose([panel.intervals[label] for label in labels])
        bars = {"array": (high - values).clip(0), "arrayminus": (values - low).clip(0), "width": 0, "color": "#7F8A96"}
    return go.Scatter(
        x=values,
        y=np.arange(len(labels)),
        mode="markers",
        marker={"size": 11, **{key: [each[key] for each in looks] for key in looks[0]}},
        error_x=bars,
        cliponaxis=False,
        hovertext=[f"{plain(label)}: {number(value)}" for label, value in zip(labels, values, strict=True)],
        hoverinfo="text",
    )


def curve(x: Any, y: Any, label: str, place: int, **style: Any) -> go.Scatter:
    """A strategy's line, in its colour and with its symbol."""
    line = {"color": look(place)["color"], "width": 1.8}
    marker = {"size": 6, "maxdisplayed": 12, **look(place)}
    return go.Scatter(x=x, y=y, name=plain(label), mode="lines+markers", line=line, marker=marker, **style)


def tiles(values: np.ndarray, x: list[str], y: list[str], text: Any, hover: str, **style: Any) -> go.Heatmap:
    """A table of tiles, stronger for larger values and absent for NaN."""
    shades = {"colorscale": _TILE_SCALE, "showscale": False, "xgap": 2, "ygap": 2}
    labels = {"text": text, "texttemplate": "%{text}", "hovertemplate": f"{hover}<extra></extra>"}
    return go.Heatmap(
        z=values, x=x, y=y, hoverongaps=False, textfont=template()["layout"]["font"], **shades, **labels, **style
    )

"""Figures of what splits do to the data, before any model is fitted."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from splitlab.diagnostics import Coverage, CoveringCurves, GeometryBenchmark
from splitlab.plots.spread import Spread, curve, look, spread_figure, tiles
from splitlab.plots.theme import BASELINE, CANDIDATE, SELECTED, SERIES, TEST, VALIDATION, figure, plain
from splitlab.splitting import Split

FIGURE_NAMES = {
    "covering_radius": "Covering radius",
    "mean_distance": "Mean distance to a pick",
    "smallest_gap": "Smallest gap between picks",
    "energy_distance": "Energy distance",
    "outside_x": "Left over outside train's X",
    "outside_y": "Left over outside train's y",
    "duplicates": "Left-over duplicates of a pick",
}
SHARES = ("outside_x", "outside_y")

_COHORTS = {"train": SELECTED, "validation": VALIDATION, "test": TEST}
_HEIGHT = 360


def geometry_figure(benchmark: GeometryBenchmark, columns: int | None = None) -> go.Figure:
    """Every geometric figure of every split, over the range of random splits."""
    return spread_figure(
        [
            Spread(
                FIGURE_NAMES[str(name)],
                values.to_dict(),
                {label: table[name] for label, table in benchmark.random_figures.items()},
                tick_format=".1~%" if name in SHARES else None,
            )
            for name, values in benchmark.figures.items()
        ],
        columns,
    )


def distances_figure(coverages: Mapping[str, Coverage]) -> go.Figure:
    """For each split, a box of the distances from left-over rows to their nearest pick."""
    boxes = [
        _boxes([measured.distances], look(place)["color"], y=[plain(label)], name=plain(label), orientation="h")
        for place, (label, measured) in enumerate(coverages.items())
    ]
    return figure(
        boxes,
        height=_list_height(len(boxes)),
        showlegend=False,
        margin_t=16,
        xaxis={"title": "Distance to the nearest pick", "rangemode": "tozero"},
        yaxis={"type": "category", "autorange": "reversed", "ticks": ""},
    )


def _boxes(samples: Iterable[Any], colour: str, **style: Any) -> go.Box:
    """Boxes from five numbers each, so that the figure stays small whatever the number of rows."""
    quartiles = np.transpose([np.quantile(sample, [0, 0.25, 0.5, 0.75, 1]) for sample in samples])
    fences = dict(zip(("lowerfence", "q1", "median", "q3", "upperfence"), quartiles, strict=True))
    return go.Box(**fences, marker_color=colour, line_width=1.3, **style)


def _list_height(count: int) -> int:
    return max(270, 36 * count)


def target_figure(splits: Mapping[str, Split], y: pd.Series) -> go.Figure:
    """The known targets in each cohort of each split: boxes with the full range, or the share of each class."""
    known = y.notna().to_numpy()
    cohorts = {(label, cohort): getattr(split, cohort) for label, split in splits.items() for cohort in _COHORTS}
    parts = {key: y.iloc[rows[known[rows]]] for key, rows in cohorts.items() if known[rows].any()}
    return _boxes_figure(parts, plain(y.name)) if y.dtype.kind in "iuf" else _classes_figure(parts, y)


def _boxes_figure(parts: Mapping[tuple[str, str], pd.Series], name: str) -> go.Figure:
    boxes = []
    for cohort, colour in _COHORTS.items():
        if own := {label: part for (label, each), part in parts.items() if each == cohort}:
            boxes.append(_boxes(own.values(), colour, x=[plain(label) for label in own], name=cohort.capitalize()))
    return figure(boxes, height=_HEIGHT, boxmode="group", xaxis_type="category", yaxis_title=name)


def _classes_figure(parts: Mapping[tuple[str, str], pd.Series], y: pd.Series) -> go.Figure:
    """The commonest classes each get a colour, and the rest share one."""
    classes = y.value_counts().index
    shares = pd.DataFrame([part.value_counts(normalize=True) for part in parts.values()], columns=classes).fillna(0)
    shown = classes if len(classes) <= len(SERIES) else classes[: len(SERIES) - 1]
    stacks = [(plain(label), shares[label]) for label in sorted(shown, key=str)]
    stacks += [("All others", shares.drop(columns=shown).sum(axis=1))] * (len(shown) < len(classes))
    places = [f"{plain(label)}, {cohort}" for label, cohort in parts]
    return figure(
        [go.Bar(x=share, y=places, name=label, orientation="h") for label, share in stacks],
        height=max(_HEIGHT, 22 * len(places) + 100),
        barmode="stack",
        showlegend=True,
        legend_traceorder="normal",
        xaxis={"title": f"Share of each {plain(y.name)}", "tickformat": ".0%", "range": [0, 1]},
        yaxis={"autorange": "reversed", "ticks": ""},
    )


def agreement_figure(shares: pd.DataFrame) -> go.Figure:
    """The share of picks that each pair of splits has in common."""
    labels = [plain(label) for label in shares.index]
    below = np.where(np.tri(len(shares), k=-1, dtype=bool), shares, np.nan)[1:, :-1]
    text = [["" if np.isnan(share) else f"{share:.0%}" for share in row] for row in below]
    heatmap = tiles(below, labels[:-1], labels[1:], text, "%{x} and %{y}: %{z:.1%}")
    axis = {"type": "category", "showgrid": False, "showline": False, "ticks": ""}
    return figure(
        [heatmap], height=_list_height(len(labels)), margin_t=16, xaxis=axis, yaxis={**axis, "autorange": "reversed"}
    )


def covering_figure(result: CoveringCurves, current: int) -> go.Figure:
    """The covering radius against the number of picks, with the `current` number marked."""
    random = result.random
    outline = pd.concat([random["low"], random["high"][::-1]])
    area = {"mode": "lines", "fill": "toself", "fillcolor": BASELINE, "line_width": 0, "hoverinfo": "skip"}
    traces = [go.Scatter(x=outline.index, y=outline, name="Random picks, 5–95%", **area)]
    for place, (label, radii) in enumerate(result.curves.items()):
        traces.append(curve(radii.index, radii, label, place, hovertemplate="%{x:,} picks: radius %{y:.3g}"))
    drawn = figure(
        traces,
        height=460,
        xaxis={"title": "Samples picked", "type": "log", "dtick": "D2", "minorloglabels": "complete"},
        yaxis={"title": "Covering radius", "rangemode": "tozero"},
    )
    drawn.add_vline(current, line={"color": CANDIDATE, "dash": "dot", "width": 1.5})
    mark = {"text": f"Now: {current:,}", "showarrow": False, "xanchor": "right", "yanchor": "top", "xshift": -3}
    return drawn.add_annotation(x=np.log10(current), y=1, yref="paper", **mark)

"""Figures of a model's errors."""

from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go

from splitlab.diagnostics import LearningCurves, TargetEvaluation
from splitlab.diagnostics.sampling import at_most
from splitlab.diagnostics.statistics import NAMES
from splitlab.plots.spread import Spread, cell, curve, look, small_multiples, spread_figure, tiles
from splitlab.plots.theme import CANDIDATE, figure, plain

MOST_POINTS = 1_000
"""The most test rows drawn for one split."""

_MOST_COUNTS_SHOWN = 10


def error_figure(result: TargetEvaluation, columns: int | None = None) -> go.Figure:
    """Each split's test statistics, with their intervals, over those of random splits."""
    shown = ("rmse", "r2", "spread") if result.classes is None else ("accuracy", "balanced_accuracy")
    panels = [
        Spread(
            NAMES[name],
            result.scores[name].to_dict(),
            {label: table[name] for label, table in result.random_scores.items()},
            {label: each[name].interval for label, each in result.verdicts.items() if name in each},
        )
        for name in shown
    ]
    return spread_figure(panels, columns, row_height=34)


def predictions_figure(
    result: TargetEvaluation, ids: Sequence[str] | np.ndarray | None = None, columns: int | None = None
) -> go.Figure:
    """Predicted against measured on each split's test rows, on common axes; for classes, confusion matrices."""
    grid = small_multiples(list(result.predictions), columns or 5, 200)
    if result.classes is None:
        _add_points(grid, result, ids)
    else:
        _add_confusions(grid, result, result.classes)
    grid.update_xaxes(
        title_font_size=13, title_text=f"{'Measured' if result.classes is None else 'True'} {plain(result.name)}"
    )
    return grid.update_yaxes(title_font_size=13, title_text="Predicted", col=1)


def _add_points(grid: go.Figure, result: TargetEvaluation, ids: Sequence[str] | np.ndarray | None) -> None:
    every = np.concatenate([values for each in result.predictions.values() for values in each[1:]])
    margin = 0.05 * (np.ptp(every) or 1)
    ends = [every.min() - margin, every.max() + margin]
    for place, (rows, measured, predicted) in enumerate(result.predictions.values()):
        drawn = at_most(np.arange(len(rows)), MOST_POINTS, seed=0)
        diagonal = go.Scatter(x=ends, y=ends, mode="lines", line={"color": CANDIDATE, "width": 1}, hoverinfo="skip")
        points = go.Scatter(
            x=measured[drawn],
            y=predicted[drawn],
            mode="markers",
            marker={"size": 5, "opacity": 0.75, **look(place)},
            text=[f"Row {row + 1}" if ids is None else plain(ids[row]) for row in rows[drawn]],
            hovertemplate="%{text}<br>Measured %{x:.4g}<br>Predicted %{y:.4g}<extra></extra>",
        )
        grid.add_trace(diagonal, **cell(grid, place)).add_trace(points, **cell(grid, place))
    grid.update_xaxes(range=ends).update_yaxes(range=ends)


def _add_confusions(grid: go.Figure, result: TargetEvaluation, classes: np.ndarray) -> None:
    every = np.concatenate([values for each in result.predictions.values() for values in each[1:]]).astype(int)
    names = [plain(label) for label in classes]
    seen = sorted(set(every[every >= 0].tolist()), key=names.__getitem__)
    shown = [names[code] for code in seen]
    for place, (_, measured, predicted) in enumerate(result.predictions.values()):
        counts = np.equal.outer(seen, predicted).astype(float) @ np.equal.outer(measured, seen)
        text = np.where((counts > 0) & (len(seen) <= _MOST_COUNTS_SHOWN), counts.astype(int).astype(str), "")
        hover = "%{z} of class %{x} predicted as %{y}"
        matrix = tiles(np.where(counts > 0, counts, np.nan), shown, shown, text, hover, zmin=0, zmax=counts.max())
        grid.add_trace(matrix, **cell(grid, place))
    axis = {"type": "category", "showgrid": False, "ticks": ""}
    grid.update_xaxes(**axis).update_yaxes(**axis)


def learning_figure(result: LearningCurves, target: str) -> go.Figure:
    """Each strategy's mean error on the common test sets, with its 95% interval, against the training size."""
    table, lines, labels = result.table(target), [], list(result.errors[target])
    step = (result.sizes[-1] / result.sizes[0]) ** (min(0.008, 0.06 / len(labels)))  # Keeps the bars apart.
    for place, label in enumerate(labels):
        own = table[table["strategy"] == label]
        bars = {"array": own["high"] - own["mean"], "arrayminus": own["mean"] - own["low"].clip(0)}
        style = {"error_y": bars | {"width": 0, "thickness": 1.2}, "hovertemplate": "%{customdata:,} samples: %{y:.3g}"}
        shifted = own["size"] * step ** (place - (len(labels) - 1) / 2)
        lines.append(curve(shifted, own["mean"], label, place, customdata=own["size"], **style))
    return figure(
        lines,
        height=440,
        xaxis={"title": "Training samples", "type": "log", "tickvals": result.sizes, "tickformat": ","},
        yaxis_title=f"{NAMES[result.statistic]} of {plain(target)} on the common test set",
    )

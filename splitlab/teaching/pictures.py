"""The picture that most lessons share."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import plotly.graph_objects as go

from splitlab.diagnostics.trace import widest_hole
from splitlab.distances import Mahalanobis, Space
from splitlab.plots.lessons import AXES, circle, hole_marks, selection_figure
from splitlab.plots.outline import unit_outline
from splitlab.teaching.words import number


def unit_sphere(space: Space) -> np.ndarray | None:
    """The closed line at distance 1 from a point, for an X of two columns; None if its metric draws none."""
    measured = space.terms[0].rows
    if not isinstance(space.metric, Mahalanobis) or measured.shape[1] != 2:
        return unit_outline(space.metric)
    points = space.matrix.floats
    unwhitening = np.linalg.lstsq(measured, points - points.mean(axis=0))[0]
    return circle() @ unwhitening


class Cover(NamedTuple):
    """A selection's picture and the covering radius that it shows."""

    figure: go.Figure
    radius: float


def cover(space: Space, picks: np.ndarray, name: str, axes: Sequence[str] = AXES) -> Cover:
    """Picks in a space of two columns, with their widest hole."""
    points, hole = space.matrix.floats, widest_hole(space, picks)
    shape = unit_sphere(space)
    assert shape is not None
    marks = hole_marks(points[hole.row], hole.radius * shape)
    return Cover(
        selection_figure(points, picks, f"{name}: radius {number(hole.radius)}", marks, axes=axes), hole.radius
    )

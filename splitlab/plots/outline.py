"""The shape of a sphere under a metric."""

import numpy as np

from splitlab.distances import Metric, Minkowski, resolve_metric

_POWERS = {"euclidean": 2.0, "cityblock": 1.0, "chebyshev": np.inf}


def unit_outline(metric: Metric, corners: int = 48) -> np.ndarray | None:
    """A closed path at distance 1 round the origin of a plane: circle, diamond or square. None if it has none."""
    metric = resolve_metric(metric)
    power = metric.p if isinstance(metric, Minkowski) else _POWERS.get(metric) if isinstance(metric, str) else None
    if power is None:
        return None
    angles = np.linspace(0, 2 * np.pi, (8 if power in (1, np.inf) else corners) + 1)
    path = np.column_stack([np.cos(angles), np.sin(angles)])
    return path / np.linalg.norm(path, power, axis=1, keepdims=True)


def outlines(centres: np.ndarray, shape: np.ndarray) -> np.ndarray:
    """One path that draws a shape round every centre, with NaN between the copies."""
    return (centres[:, None] + np.vstack([shape, [np.nan, np.nan]])).reshape(-1, 2)

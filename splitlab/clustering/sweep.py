"""How the clusters change with the radius and with the order of the rows."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from splitlab.clustering.exclusion import Order, SphereExclusion, check_reach
from splitlab.distances import Metric, Space, as_seed, whole_number
from splitlab.errors import SplitlabError

if TYPE_CHECKING:
    import pandas as pd

RADIUS_BANDS = {"small": (0.05, 0.15), "medium": (0.2, 0.4), "large": (0.5, 1.0)}
"""The usual advice: many tight clusters, a place to start, and a few uneven clusters."""


def radius_sweep(
    X: Any,
    radii: Any = 50,
    *,
    metric: Metric = "euclidean",
    order: Order = "rows",
    connected: bool = False,
    random_state: Any = None,
) -> pd.DataFrame:
    """Cluster at many radii; one row for each, rising.

    The columns are radius, cutoff, n_clusters, singleton_share (of rows that are alone in their cluster)
    and largest_share (of rows in the largest cluster). The count need not fall as the radius rises.

    Args:
        radii: a list, or how many to space on a log scale from where nearly all rows are alone up to 1.
    """
    import pandas as pd

    method = SphereExclusion(X, metric, order, connected, random_state)
    count = len(method.space)
    if not count:
        raise SplitlabError("X has no rows, so there is nothing to sweep.")
    if np.ndim(radii):
        for radius in radii:
            check_reach(radius, None)
        grid = np.sort(np.array(radii, dtype=float))
    else:
        spaced = log_grid(method.space, whole_number(radii, "radii (unless a list)", 2))
        grid = np.array([float(f"{radius:.4g}") for radius in spaced])
    sizes = map(np.bincount, method.centres_at(grid))
    found = np.array([(np.count_nonzero(size), np.count_nonzero(size == 1), size.max()) for size in sizes])
    clusters, singletons, largest = found.reshape(-1, 3).T
    return pd.DataFrame(
        {
            "radius": grid,
            "cutoff": grid * method.space.diameter,
            "n_clusters": clusters,
            "singleton_share": singletons / count,
            "largest_share": largest / count,
        }
    )


def log_grid(space: Space, count: int) -> np.ndarray:
    """Radii on a log scale from `lowest_radius` to 1."""
    return np.geomspace(lowest_radius(space), 1, count)


def lowest_radius(space: Space) -> float:
    """A radius at which about 95% of the distinct rows are alone, and which is below the usual bands."""

    def gaps_among(rows: np.ndarray) -> np.ndarray:
        sample = np.sort(np.random.default_rng(0).choice(rows, min(len(rows), 128), replace=False))
        gaps = space.nearest(sample, rows)
        return gaps[(gaps > 0) & np.isfinite(gaps)]

    def find() -> float:
        gaps = gaps_among(space.rows)
        if len(gaps) < min(64, len(space)):
            gaps = gaps_among(np.unique(space.matrix.twins))
        typical = np.quantile(gaps, 0.05, method="lower") / space.diameter if len(gaps) else 1.0
        return float(np.clip(0.9 * typical, 1e-12, 0.04))

    return space.memo.get("lowest radius", find)


class PairwiseDistances(NamedTuple):
    """The distances between all pairs of `rows_used` rows; `sampled` if those are not all the rows."""

    distances: np.ndarray
    rows_used: int
    sampled: bool


def pairwise_distances(X: Any, *, metric: Metric = "euclidean", most_rows: int = 1000) -> PairwiseDistances:
    """The distances between pairs of rows, in the metric's units; on large data, between a sample of rows."""
    space = SphereExclusion(X, metric).space
    most_rows = min(most_rows, max(200, int((2e8 / space.terms[0].rows.shape[1]) ** 0.5)))
    rows = np.random.default_rng(0).permutation(len(space))[:most_rows]
    distances = space.between(rows, rows)[np.triu_indices(len(rows), 1)]
    return PairwiseDistances(distances, len(rows), len(rows) < len(space))


class OrderDependence(NamedTuple):
    """For each shuffle of the rows: its number of clusters, and its agreement with the clustering in hand.

    Agreement is the adjusted Rand index: 1 for the same clusters, about 0 for unrelated ones.
    """

    n_clusters: np.ndarray
    agreement: np.ndarray


def order_dependence(
    X: Any,
    radius: float | None = None,
    *,
    cutoff: float | None = None,
    metric: Metric = "euclidean",
    order: Order = "rows",
    connected: bool = False,
    repeats: int = 10,
    random_state: Any = 0,
) -> OrderDependence:
    """How much the clusters would change if the same rows came in another order.

    The "density" and "maximin" orders depend on row order only through ties, and connected groups not at all.
    """
    from sklearn.metrics import adjusted_rand_score

    seed = as_seed(random_state)
    method = SphereExclusion(X, metric, order, connected, seed)
    space, own = method.space, method.clustering(radius, cutoff)
    generator = np.random.default_rng([seed, 1])
    found = []
    for _ in range(whole_number(repeats, "repeats", 1)):
        shuffle = generator.permutation(len(space))
        other = SphereExclusion(space.reordered(shuffle), metric, order, connected, seed).clustering(None, own.cutoff)
        found.append((other.n_clusters, adjusted_rand_score(own.labels[shuffle], other.labels)))
    counts, agreement = np.array(found).T
    return OrderDependence(counts.astype(int), agreement)

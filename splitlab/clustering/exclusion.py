"""Sphere exclusion at one radius or many."""

from collections.abc import Iterator
from typing import Any, Literal, get_args

import numpy as np

from splitlab.clustering.clustering import Clustering
from splitlab.distances import Metric, Study, as_seed, as_space, share
from splitlab.distances.matrix import is_number
from splitlab.engine import CUTOFFS_PER_PASS, rounded, row_blocks
from splitlab.errors import SplitlabError

Order = Literal["rows", "random", "density", "maximin"]
ORDERS: tuple[Order, ...] = get_args(Order)

DEFAULT_RADIUS = 0.3
_CELLS_PER_PASS = 20_000_000


def sphere_exclusion(
    X: Any,
    radius: float | None = None,
    *,
    cutoff: float | None = None,
    metric: Metric = "euclidean",
    order: Order = "rows",
    connected: bool = False,
    random_state: Any = None,
    algorithm: str = "auto",
) -> Clustering:
    """Cluster rows: the first unassigned row becomes a centre and takes all unassigned rows within the radius.

    Only centres are kept apart. Rows of different clusters may lie close together, unless `connected` is set.

    Args:
        X: an array or DataFrame, used as given; or a `Study`.
        radius: from 0 to 1, as a share of the largest distance between two rows. The default is 0.3.
        cutoff: in place of `radius`, the distance in the metric's own units. For Tanimoto, 1 − similarity.
        order: who is first: "rows", "random", "density" (most neighbours; Taylor–Butina) or "maximin".
        connected: group all rows that steps within the radius link, which guarantees a gap between groups.

    >>> sphere_exclusion([[0], [1], [10], [11]], radius=0.2).labels.tolist()
    [0, 0, 1, 1]
    """
    method = SphereExclusion(X, metric, order, connected, random_state, algorithm)
    return method.clustering(radius, cutoff)


def check_reach(radius: Any, cutoff: Any) -> None:
    """Refuse a radius or cutoff that cannot be used; None stands for not given."""
    if radius is not None and cutoff is not None:
        raise SplitlabError(f"Both radius={radius!r} and cutoff={cutoff!r} were given. Give only one of them.")
    if radius is not None:
        share(radius, "radius (a share of the largest distance; use cutoff for a distance itself)")
    if cutoff is not None and not (is_number(cutoff) and 0 <= cutoff < np.inf):
        raise SplitlabError(f"cutoff must be a distance of 0 or more, but is {cutoff!r}.")


def check_order(order: Any) -> None:
    """Refuse a name that is no order."""
    if order not in ORDERS:
        raise SplitlabError(f"There is no order {order!r}. Use one of {', '.join(ORDERS)}.")


class SphereExclusion:
    """Everything about a clustering except its radius."""

    def __init__(
        self,
        X: Any,
        metric: Metric = "euclidean",
        order: Order = "rows",
        connected: bool = False,
        random_state: Any = None,
        algorithm: str = "auto",
    ) -> None:
        check_order(order)
        self.space = X.space(metric, algorithm) if isinstance(X, Study) else as_space(X, metric, algorithm)
        self.order, self.connected = order, bool(connected)
        self.seed = as_seed(random_state) if order == "random" else None

    @property
    def key(self) -> tuple[str, bool, int | None]:
        """What, besides the space, decides the clusters."""
        return self.order, self.connected, self.seed

    def clustering(self, radius: float | None = None, cutoff: float | None = None) -> Clustering:
        """The clusters at a radius, or at a cutoff."""
        check_reach(radius, cutoff)
        diameter = self.space.diameter
        if cutoff is None:
            radius = DEFAULT_RADIUS if radius is None else float(radius)
            cutoff = radius * diameter
        else:
            radius = min(cutoff / diameter, 1.0) if diameter else 1.0
        labels = centers = self.space.rows
        if len(self.space):
            reach = rounded(np.array([min(float(cutoff), diameter)]))
            order = self._order(reach[0])
            assigned = self._assign(reach, order)[0]
            centers = order[assigned[order] == order]
            numbers = np.empty(len(order), np.int64)
            numbers[centers] = np.arange(len(centers))
            labels = numbers[assigned]
        settings = self.space.metric, self.order, self.connected, self.seed, self.space.notes
        return Clustering(labels, centers, radius, float(cutoff), diameter, *settings)

    def centres_at(self, radii: np.ndarray) -> Iterator[np.ndarray]:
        """For each of the rising radii, the centre row of every row."""
        cutoffs = rounded(np.asarray(radii, dtype=float) * self.space.diameter)
        per_pass = min(CUTOFFS_PER_PASS, max(1, _CELLS_PER_PASS // len(self.space)))
        for block in row_blocks(len(cutoffs), 1, per_pass):
            part = cutoffs[block]
            if self.order == "density" and not self.connected:
                for cutoff, counts in zip(part, self.space.scan.neighbour_counts(part), strict=True):
                    yield self._assign(np.array([cutoff]), _most_first(counts))[0]
            else:
                yield from np.ascontiguousarray(self._assign(part, self._order(part[0])))

    def _assign(self, cutoffs: np.ndarray, order: np.ndarray) -> np.ndarray:
        if not self.connected:
            return self.space.scan.leaders(order, cutoffs)
        groups = np.zeros((len(cutoffs), len(order)), np.int32)
        for level, cutoff in enumerate(cutoffs):
            groups[level] = self.space.scan.components(cutoff)
            if not groups[level].any():
                break  # One group, as at every larger cutoff.
        return groups

    def _order(self, cutoff: float) -> np.ndarray:
        """The order of visits, good for this cutoff and, unless it goes by density, for any larger one."""
        rows = self.space.rows
        if self.order == "rows" or self.connected:
            return rows
        if self.order == "random":
            return np.random.default_rng(self.seed).permutation(rows)
        if self.order == "density":
            return _most_first(self.space.scan.neighbour_counts(np.array([cutoff]))[0])
        # Once a pick lies within the cutoff of an earlier one, so does every other row: no centre follows.
        picks, distances = self.space.maximin().first(2)
        while len(picks) < len(rows) and distances[-1] > cutoff:
            picks, distances = self.space.maximin().first(2 * len(picks))
        return np.concatenate([picks, np.setdiff1d(rows, picks, assume_unique=True)])


def _most_first(counts: np.ndarray) -> np.ndarray:
    return np.argsort(-counts, kind="stable")

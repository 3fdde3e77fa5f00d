"""Finding the radius for a goal. The count is not monotone in the radius, so there is no bisection."""

from dataclasses import replace
from typing import Any

import numpy as np

from splitlab.clustering.clustering import Clustering
from splitlab.clustering.exclusion import Order, SphereExclusion
from splitlab.clustering.sweep import log_grid, lowest_radius
from splitlab.distances import Metric, digest, whole_number
from splitlab.engine import CUTOFFS_PER_PASS, Groups
from splitlab.errors import SplitlabError

_SMALL = 3_000  # Up to this many rows, a count is called unreachable only after a complete search.
_REFINEMENTS = 5
_STEPS_PER_DECADE = 32


def tune_radius(
    X: Any,
    n_clusters: int,
    *,
    metric: Metric = "euclidean",
    order: Order = "rows",
    connected: bool = False,
    random_state: Any = None,
) -> Clustering:
    """The clustering that comes nearest to `n_clusters`; its notes say if it missed.

    The radius is from the middle of the longest stretch found to give that count, so a little more or
    less gives the same.

    >>> tune_radius([[0], [1], [10], [11]], n_clusters=2).n_clusters
    2
    """
    goal = whole_number(n_clusters, "n_clusters", 1)
    method = SphereExclusion(X, metric, order, connected, random_state)
    if not len(method.space):
        raise SplitlabError("X has no rows, so there is no radius to tune.")
    search = _Search(method, min(goal, len(method.space) + 1))
    search.probe(np.append(0, log_grid(method.space, CUTOFFS_PER_PASS - 1)))
    for _ in range(_REFINEMENTS):
        if search.best != goal:
            search.refine()
    if search.best != goal and len(method.space) <= _SMALL and goal < search.counts[0]:
        search.exhaust()
    search.widen()
    clustering = search.middle()
    if clustering.n_clusters == goal:
        return clustering
    if goal > search.counts[0]:
        reason = f"{goal:,} clusters cannot be reached with {search.counts[0]:,} distinct rows"
    else:
        reason = f"No radius was found that gives exactly {goal:,} clusters: the count jumps past it"
    return replace(clustering, notes=(*clustering.notes, f"{reason}. The nearest is {clustering.n_clusters:,}."))


class _Search:
    """The radii tried so far, rising, and the count at each."""

    def __init__(self, method: SphereExclusion, goal: int) -> None:
        self._method, self._goal = method, goal
        self.radii, self.counts = np.empty(0), np.empty(0, int)

    @property
    def best(self) -> int:
        """The count nearest the goal; of two, the larger, which still fills that many folds."""
        return int(min(set(self.counts), key=lambda count: (abs(count - self._goal), -count)))

    def probe(self, radii: np.ndarray) -> None:
        radii, rows = np.setdiff1d(radii, self.radii), self._method.space.rows
        self._record(radii, [np.count_nonzero(centres == rows) for centres in self._method.centres_at(radii)])

    def _record(self, radii: Any, counts: Any) -> None:
        self.radii, first = np.unique(np.append(self.radii, radii), return_index=True)
        self.counts = np.append(self.counts, counts).astype(int)[first]

    def _divide(self, intervals: np.ndarray) -> None:
        inside = np.linspace(self.radii[intervals], self.radii[intervals + 1], CUTOFFS_PER_PASS // len(intervals) + 2)
        self.probe(inside[1:-1].ravel())

    def refine(self) -> None:
        """Look closer where the count crosses the goal, and then where it comes near."""
        below, above = self.counts[:-1] - self._goal, self.counts[1:] - self._goal
        miss = np.where(below * above < 0, 0, np.minimum(abs(below), abs(above)))
        self._divide(np.lexsort([-np.diff(self.radii), miss])[:4])

    def exhaust(self) -> None:
        """Try every clustering whose count is anywhere near the goal."""
        if self._method.connected:
            return  # The count only falls, so refining has already closed in on the jump.
        start = self.radii[max(int(np.argmax(self.counts <= 2 * self._goal + 4)) - 1, 0)]
        stop = self.radii[min(np.flatnonzero(self.counts >= self._goal / 2 - 2)[-1] + 1, len(self.radii) - 1)]
        if self._method.order == "density":
            grid = np.concatenate([np.linspace(0, 1, 1000), np.linspace(0, 1, 1001), np.geomspace(1e-3, 1, 1000)])
            self.probe(grid[(start < grid) & (grid < stop)])
            return
        # In a fixed order, the centres stay the same until the radius reaches the gap between the closest two.
        space, radius = self._method.space, float(start)
        found: dict[float, int] = {}
        while radius <= stop and self._goal not in found.values():
            centers = self._method.clustering(radius).centers
            gap = space.nearest(np.sort(centers), centers).min() / space.diameter
            found[radius] = found[(radius + min(gap, 1.0)) / 2] = len(centers)
            radius = max(float(gap), radius * (1 + 2.0**-38))
        self._record(list(found), list(found.values()))

    def _longest_stretch(self) -> tuple[int, int]:
        edges = np.flatnonzero(np.diff(np.concatenate([[0], self.counts == self.best, [0]])))
        firsts, lasts = edges[::2], edges[1::2] - 1
        longest = np.argmax(self.radii[lasts] - self.radii[firsts])
        return int(firsts[longest]), int(lasts[longest])

    def widen(self) -> None:
        """Find the ends of the longest stretch, and any break in it."""
        for _ in range(2):
            first, last = self._longest_stretch()
            ends = self.radii[max(first - 1, 0)], self.radii[min(last + 1, len(self.radii) - 1)]
            self.probe(np.linspace(*ends, CUTOFFS_PER_PASS + 2)[1:-1])

    def middle(self) -> Clustering:
        """The clustering mid-stretch, at a radius with few digits if there is one."""
        first, last = self._longest_stretch()
        centre, width = (self.radii[first] + self.radii[last]) / 2, self.radii[last] - self.radii[first]
        short = (float(f"{centre:.{digits}g}") for digits in range(1, 18))
        clustering = self._method.clustering(next(r for r in short if abs(r - centre) <= width / 12))
        if clustering.n_clusters == self.best:
            return clustering
        return self._method.clustering(float(self.radii[(first + last) // 2]))


def balanced_clusters(method: SphereExclusion, most_rows: int, groups: Groups | None = None) -> Clustering:
    """The clustering at the largest radius on a log grid whose biggest cluster has at most `most_rows` rows.

    Clusters that share one of the `groups` count as one.
    """
    space = method.space
    tied = None if groups is None or groups.trivial else groups

    def biggest(centres: np.ndarray) -> int:
        return int(np.bincount(centres).max() if tied is None else tied.joined(centres).sizes.max())

    def find() -> Clustering:
        decade = 0
        while not decade or 10.0**-decade > lowest_radius(space) / 10:
            exponents = decade + np.arange(_STEPS_PER_DECADE)[::-1] / _STEPS_PER_DECADE
            radii = np.array([float(f"{radius:.3g}") for radius in 10.0**-exponents])
            fits = [biggest(centres) <= most_rows for centres in method.centres_at(radii)]
            if any(fits):
                return method.clustering(float(radii[fits][-1]))
            decade += 1
        clustering = method.clustering(0.0)
        note = f"Even at radius 0, more than {most_rows:,} rows stay together, so the sizes cannot be balanced."
        fitting = biggest(clustering.labels) <= most_rows
        return clustering if fitting else replace(clustering, notes=(*clustering.notes, note))

    return space.memo.get(("balanced", method.key, most_rows, tied and digest(tied.codes)), find)

"""How well the picked rows cover the others, and how alike the two cohorts are."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from splitlab.diagnostics.sampling import at_most
from splitlab.distances import Metric, Space, Study, Target, as_space, as_target
from splitlab.engine import row_blocks
from splitlab.errors import SplitlabError
from splitlab.splitting import Split

ENERGY_EXACT_ROWS = 2_000
"""The most rows for which the energy distance uses every pair."""
ENERGY_SAMPLE = 400
"""Above that, the rows drawn from each cohort."""
_FEW_ROWS = 48


@dataclass(frozen=True, eq=False)
class Coverage:
    """The geometry of one split. Each figure is worked out when it is first asked for.

    Picks are the training rows. Left-over rows are the test and validation rows.
    """

    space: Space
    split: Split
    target: Target | None = None

    @cached_property
    def left_over(self) -> np.ndarray:
        """The test and validation rows, rising."""
        return np.sort(np.concatenate([self.split.test, self.split.validation]))

    @cached_property
    def distances(self) -> np.ndarray:
        """For each left-over row, the distance to its nearest pick."""
        return self.space.nearest(self.left_over, self.split.train)

    @property
    def covering_radius(self) -> float:
        """The largest distance from a left-over row to its nearest pick."""
        return float(self.distances.max())

    @property
    def mean_distance(self) -> float:
        """The mean distance from a left-over row to its nearest pick."""
        return float(self.distances.mean())

    @cached_property
    def smallest_gap(self) -> float:
        """The smallest distance between two picks, a group counting as one pick; NaN if there is only one."""
        train, groups = self.split.train, self.split.constraints.groups
        codes = train if groups is None else groups[train]
        alone = np.bincount(codes)[codes] == 1
        gap = self.space.nearest(train[alone], train).min(initial=np.inf)
        by_group = np.argsort(codes[~alone], kind="stable")
        gap = min(gap, _gap_between_groups(self.space, train[~alone][by_group], codes[~alone][by_group]))
        return float(gap) if np.isfinite(gap) else np.nan

    @property
    def energy_is_estimated(self) -> bool:
        """Whether `energy_distance` comes from a sample of the rows."""
        return len(self.space) > ENERGY_EXACT_ROWS

    @cached_property
    def energy_distance(self) -> float:
        """Twice the mean distance between the cohorts, less the mean distance within each. 0 if they are alike."""
        cohorts = (self.split.train, self.left_over)
        if not self.energy_is_estimated:
            weights = np.empty(len(self.space))
            weights[cohorts[0]], weights[cohorts[1]] = 1 / len(cohorts[0]), -1 / len(cohorts[1])
            rows = self.space.rows
            return float(-weights @ self.space.memo.get("all pairs", lambda: self.space.between(rows, rows)) @ weights)
        samples = [at_most(cohort, ENERGY_SAMPLE, seed=0) for cohort in cohorts]
        within = sum(map(self._mean_within, samples, map(len, cohorts)))
        return max(float(2 * self.space.between(*samples).mean() - within), 0.0)

    def _mean_within(self, sample: np.ndarray, size: int) -> float:
        """An unbiased estimate of the mean over a cohort's pairs, of which `size` pair a row with itself."""
        pairs = max(len(sample) * (len(sample) - 1), 1)
        return float(self.space.between(sample, sample).sum()) / pairs * (1 - 1 / size)

    @cached_property
    def outside_x(self) -> float:
        """The share of left-over rows beyond the picks' range in any column; NaN for precomputed distances."""
        if self.space.metric == "precomputed":
            return np.nan
        return _share_outside(self.space.matrix.values, self.split.train, self.left_over)

    @cached_property
    def outside_y(self) -> float:
        """The share of left-over rows beyond the picks' range of y, or of a class they lack; NaN without y."""
        if self.target is None:
            return np.nan
        values = self.target.matrix.values
        if self.target.classes is not None:
            return float(np.isin(values[self.left_over], values[self.split.train], invert=True).mean())
        return _share_outside(values, self.split.train, self.left_over)

    @cached_property
    def duplicates(self) -> int:
        """The number of left-over rows with the same X as a pick."""
        twins = self.space.matrix.twins
        return int(np.isin(twins[self.left_over], twins[self.split.train]).sum())

    def __repr__(self) -> str:
        return f"Coverage(covering_radius={self.covering_radius:.4g}, mean_distance={self.mean_distance:.4g})"


def coverage(X: Any, split: Split, metric: Metric = "euclidean", *, y: Any = None) -> Coverage:
    """Measure how a split's training rows cover the rest.

    Args:
        X: the rows that were split, used as given; or a `Study` or `Space` of them, to reuse its searches.
        metric: as for `KennardStone`. A `Space` brings its own.
        y: the target, needed only for `outside_y`. A `Study` brings its own.

    >>> from splitlab import partition
    >>> X = [[0], [1], [3], [10]]
    >>> coverage(X, partition(X, "ks", train_size=2)).covering_radius
    3.0
    """
    space, target = measured_in(X, metric, y)
    check_split(split, len(space))
    return Coverage(space, split, target)


def measured_in(X: Any, metric: Metric, y: Any) -> tuple[Space, Target | None]:
    """The space and the checked target, from arrays, a `Study` or a `Space`."""
    space = X.space(metric) if isinstance(X, Study) else as_space(X, metric)
    if y is not None:
        return space, as_target(y, space.matrix)
    return space, X.target if isinstance(X, Study) and X.y is not None else None


def check_split(split: Any, count: int) -> None:
    """Refuse what is no split of `count` rows."""
    if not isinstance(split, Split):
        raise SplitlabError(f"A split is needed, but {type(split).__name__} was given. Pass what partition returns.")
    if split.n_rows != count:
        raise SplitlabError(
            f"The split was made of {split.n_rows:,} rows, but X has {count:,}. Pass the rows that were split."
        )


def _gap_between_groups(space: Space, rows: np.ndarray, codes: np.ndarray) -> float:
    """The smallest distance between rows whose rising `codes` differ. Halving meets each such pair once."""
    borders = np.flatnonzero(np.diff(codes)) + 1
    if not len(borders):
        return np.inf
    if len(rows) <= _FEW_ROWS:
        return float(space.between(rows, rows)[codes[:, None] != codes].min())
    cut = borders[len(borders) // 2]
    halves = (_gap_between_groups(space, rows[half], codes[half]) for half in (slice(cut), slice(cut, None)))
    return min(float(space.nearest(rows[:cut], rows[cut:]).min()), *halves)


def _share_outside(values: np.ndarray, train: np.ndarray, others: np.ndarray) -> float:
    low = high = values[train[0]]
    for block in row_blocks(len(train), values.shape[1]):
        part = values[train[block]]
        low, high = np.minimum(low, part.min(axis=0)), np.maximum(high, part.max(axis=0))
    parts = (values[others[block]] for block in row_blocks(len(others), values.shape[1]))
    return sum(int(((part < low) | (part > high)).any(axis=1).sum()) for part in parts) / len(others)

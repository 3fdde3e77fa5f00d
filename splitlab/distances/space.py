"""Rows under one distance, with what has already been worked out about them."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from splitlab.distances.matrix import Matrix, as_matrix
from splitlab.distances.maximin import MaximinOrder
from splitlab.distances.memo import Memo, digest
from splitlab.distances.metrics import Metric, metric_name, resolve_metric
from splitlab.distances.preparation import prepare_term
from splitlab.engine import Groups, Scan, Term, between, choose_scan, rounded
from splitlab.errors import SplitlabError

ALGORITHMS = ("auto", "full", "lazy")
_PROBES = 8


class Space:
    """Rows and the distance between them. Distances come back rounded by the tie rule.

    Attributes:
        matrix: the checked X.
        metric: the metric on X.
        terms: what the engine measures; two for a joint X–y space.
        notes: what fitting the metric had to decide.
        memo: searches already made in this space.
    """

    def __init__(
        self, matrix: Matrix, metric: Metric, terms: Sequence[Term], notes: Sequence[str], algorithm: str
    ) -> None:
        self.matrix, self.metric, self.terms, self.notes = matrix, metric, tuple(terms), tuple(notes)
        self.rows = np.arange(len(matrix))
        self.memo = Memo(32)
        self._algorithm = algorithm
        self._orders = Memo(max(2, min(64, 2_000_000 // max(terms[0].rows.size, 1))))

    def __len__(self) -> int:
        return len(self.rows)

    @cached_property
    def scan(self) -> Scan:
        """The engine's searches over these rows."""
        return choose_scan(self.terms, self._algorithm)

    def reordered(self, order: np.ndarray) -> "Space":
        """The same space, with its fitted metric, for the rows in another order."""
        matrix = replace(self.matrix, values=self.matrix.values[order], index=None, ids=None)
        return Space(matrix, self.metric, [term.reordered(order) for term in self.terms], (), self._algorithm)

    def between(self, firsts: Any, seconds: Any) -> np.ndarray:
        """The matrix of distances between two lists of rows."""
        return rounded(between(self.terms, _numbers(firsts), _numbers(seconds)))

    def nearest(self, rows: Any, sources: Any) -> np.ndarray:
        """The distance from each of the distinct `rows` to the nearest source other than itself."""
        return self.scan.nearest(_numbers(rows), _numbers(sources))

    def farthest_pair(self, rows: np.ndarray | None = None) -> tuple[int, int]:
        """The lowest of the pairs farthest apart, among all rows or two or more rising `rows`."""
        if rows is None or len(rows) == len(self):
            return self._whole_pair
        return self.memo.get(("pair", digest(rows)), lambda: self.scan.farthest_pair(rows))

    @cached_property
    def _whole_pair(self) -> tuple[int, int]:
        first, second = self.scan.farthest_pair(self.rows)
        if not self.between([first], [second]).any() and self.matrix.twins.any() and self.metric != "precomputed":
            raise SplitlabError(
                f"The {metric_name(self.metric)} metric puts all rows of {self.matrix.name} at distance 0 although "
                "they differ, so it cannot choose between them. Choose another metric, such as euclidean."
            )
        return first, second

    @cached_property
    def diameter(self) -> float:
        """The largest distance between two rows, not rounded."""
        if len(self) < 2:
            return 0.0
        pair = _numbers(self.farthest_pair())
        return float(between(self.terms, pair[:1], pair[1:])[0, 0])

    def maximin(
        self, rows: np.ndarray | None = None, groups: Groups | None = None, include: np.ndarray | None = None
    ) -> MaximinOrder:
        """The Kennard–Stone order of the rising `rows`, from `include` or else from their farthest pair."""
        pool = self.rows if rows is None else rows
        units = Groups.singletons(len(self)) if groups is None else groups
        start = self.rows[:0] if include is None else include
        key = digest(pool[: len(pool) % len(self)], units.codes[: 0 if units.trivial else None], start)

        def begin() -> MaximinOrder:
            if len(start) or len(pool) < 2:
                first = start if len(start) else pool
                return MaximinOrder(self.scan, pool, units, first, np.full(len(first), np.nan))
            return MaximinOrder(self.scan, pool, units, *self.starting_rows(pool, units))

        return self._orders.get(key, begin)

    def starting_rows(self, rows: np.ndarray, groups: Groups) -> tuple[np.ndarray, np.ndarray]:
        """The farthest pair, each followed by its group, and their pick distances: the pair's, or NaN."""
        pair = self.farthest_pair(rows)
        leaders = pair[:1] if groups.codes[pair[0]] == groups.codes[pair[1]] else pair
        start = np.concatenate([groups.led_by(row) for row in leaders])
        return start, np.where(np.isin(start, leaders), self.between(pair[:1], pair[1:])[0, 0], np.nan)


def as_space(X: Any, metric: Metric = "euclidean", algorithm: str = "auto") -> Space:
    """Check X and fit the metric on it. A `Space` is returned as it is."""
    if isinstance(X, Space):
        return X
    matrix, metric = as_matrix(X), resolve_metric(metric)
    term, notes = prepare_term(matrix, metric)
    space = Space(matrix, metric, [term], notes, checked_algorithm(algorithm))
    # Not every search needs the farthest pair, which is what refuses a metric that tells no rows apart.
    if len(space) > 1 and not space.between([0], np.linspace(1, len(space) - 1, _PROBES)).any():
        space.farthest_pair()
    return space


def joint_space(features: Space, target: Space, algorithm: str) -> Space:
    """SPXY's space: each of the two distances over its own largest value."""
    parts = {"X": features, "y": target}
    terms = [replace(part.terms[0], scale=part.diameter) for part in parts.values() if part.diameter]
    notes = [*features.notes, *target.notes]
    notes += [
        f"All rows have the same {name}, so {name} was left out of the distance."
        for name, part in parts.items()
        if not part.diameter
    ]
    return Space(features.matrix, features.metric, terms or features.terms, notes, algorithm)


def checked_algorithm(algorithm: str) -> str:
    """Refuse a name that is no algorithm."""
    if algorithm not in ALGORITHMS:
        raise SplitlabError(f"There is no algorithm {algorithm!r}. Use 'auto', 'full' or 'lazy'.")
    return algorithm


def _numbers(rows: Any) -> np.ndarray:
    return np.array(rows, dtype=np.int64)

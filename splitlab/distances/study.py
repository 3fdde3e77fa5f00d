"""One X and y, and the spaces made from them."""

from collections.abc import Hashable, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from splitlab.distances.matrix import as_matrix
from splitlab.distances.memo import Memo
from splitlab.distances.metrics import Metric, resolve_metric
from splitlab.distances.preparation import prepare_target_term
from splitlab.distances.space import Space, as_space, joint_space
from splitlab.distances.target import Target, as_target, rows_like
from splitlab.errors import SplitlabError


class Study:
    """X and y, checked once, with every space and pick order worked out from them so far.

    Pass a Study to `partition` in place of X to try several sizes, seeds or strategies without repeating
    a search. It keeps a reference to X, which must not change meanwhile.

    Args:
        ids: the names of the rows, for messages.
    """

    def __init__(self, X: Any, y: Any = None, *, ids: Sequence[str] | np.ndarray | None = None) -> None:
        self.X = as_matrix(X, ids=ids)
        self.y = y
        if y is not None:
            rows_like(y, self.X, "y")
        self._spaces = Memo(8)

    def __len__(self) -> int:
        return len(self.X)

    @cached_property
    def target(self) -> Target:
        """The checked y."""
        return as_target(self.y, self.X)

    def space(self, metric: Metric = "euclidean", algorithm: str = "auto") -> Space:
        """X under a metric."""
        metric = resolve_metric(metric)
        return self._spaces.get(("X", _key(metric), algorithm), lambda: as_space(self.X, metric, algorithm))

    def target_space(self, metric: Metric = "euclidean", algorithm: str = "auto") -> Space:
        """y under a metric."""
        metric = resolve_metric(metric)

        def make() -> Space:
            term, notes = prepare_target_term(self.target, metric)
            return Space(self.target.matrix, metric, [term], notes, algorithm)

        return self._spaces.get(("y", _key(metric), algorithm), make)

    def joint_space(self, metric: Metric, y_metric: Metric, algorithm: str = "auto") -> Space:
        """X and y together, as SPXY measures them."""
        key = (_key(resolve_metric(metric)), _key(resolve_metric(y_metric)), algorithm, "joint")

        def make() -> Space:
            target = self.target_space(y_metric, algorithm)
            return joint_space(self.space(metric, algorithm), target, algorithm)

        return self._spaces.get(key, make)


def as_study(X: Any, y: Any = None) -> Study:
    """A Study of X and y, unless X already is one."""
    if not isinstance(X, Study):
        return Study(X, y)
    if y is not None and y is not X.y:
        raise SplitlabError("A Study brings its own y. Pass y to Study(X, y) and leave it out here.")
    return X


def _key(metric: Metric) -> Hashable:
    return metric if isinstance(metric, Hashable) else id(metric)

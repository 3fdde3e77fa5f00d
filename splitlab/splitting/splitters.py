"""Splits and folds for scikit-learn."""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from typing import Any, Self

import numpy as np
from sklearn.model_selection import BaseCrossValidator
from sklearn.utils import _safe_indexing, indexable

from splitlab.clustering import Order
from splitlab.distances import Metric, Study, as_seed, whole_number
from splitlab.errors import SplitlabError
from splitlab.splitting.folds import cluster_folds, maximin_folds
from splitlab.splitting.partition import partition
from splitlab.splitting.sizes import Size
from splitlab.splitting.strategies import SPXY, ClusterShuffle, KennardStone, as_strategy
from splitlab.splitting.strategy import Strategy

Rows = Iterator[tuple[np.ndarray, np.ndarray]]


def train_test_split(
    *arrays: Any,
    test_size: Size = None,
    train_size: Size = None,
    strategy: Strategy | str = "ks",
    groups: Any = None,
    stratify: Any = None,
    include: Any = None,
    random_state: Any = None,
) -> list[Any]:
    """Like scikit-learn's: a train and a test part of each array, keeping its type and index.

    The first array is X and the second, if any, y. The rest is as for `partition`.

    >>> train_test_split([[0], [1], [3], [10]], list("abcd"), test_size=1)[2:]
    [['a', 'd', 'c'], ['b']]
    """
    if not arrays:
        raise SplitlabError("train_test_split needs at least one array. Pass X, or X and y.")
    needs_y = as_strategy(strategy).needs_y and len(arrays) > 1
    study = Study(arrays[0], arrays[1] if needs_y else None)
    for place, array in enumerate(arrays[1:], start=2):
        if not (getattr(array, "shape", None) or (isinstance(array, Sequence) and not isinstance(array, str))):
            raise SplitlabError(f"Array {place} is {type(array).__name__}, not an array or list. Leave it out.")
        if (count := array.shape[0] if hasattr(array, "shape") else len(array)) != len(study):
            raise SplitlabError(f"Array {place} has {count:,} rows but X has {len(study):,}. They must match.")
    split = partition(
        study,
        strategy,
        train_size=train_size,
        test_size=test_size,
        groups=groups,
        stratify=stratify,
        include=include,
        random_state=random_state,
    )
    return [_safe_indexing(array, rows) for array in indexable(*arrays) for rows in (split.train, split.test)]


class _Splitter(BaseCrossValidator):
    n_splits: int
    # Asks scikit-learn's metadata routing for `groups`; the name has to be mangled like its own splitters'.
    __metadata_request__split = {"groups": True}  # noqa: RUF012

    def __sklearn_clone__(self) -> Self:
        return deepcopy(self)

    def get_n_splits(self, X: Any = None, y: Any = None, groups: Any = None) -> int:
        """The number of train–test pairs."""
        return self.n_splits

    def _pairs(self, folds: np.ndarray) -> Rows:
        return ((np.flatnonzero(folds != fold), np.flatnonzero(folds == fold)) for fold in range(self.n_splits))


class SplitCV(_Splitter):
    """A strategy's split as a cross-validator.

    Args:
        n_splits: how many splits, with seeds counting up from `random_state`. More than one needs a
            strategy that uses a seed.
        stratify: True to stratify by y.
    """

    def __init__(
        self,
        strategy: Strategy | str = "ks",
        n_splits: int = 1,
        *,
        train_size: Size = None,
        test_size: Size = None,
        stratify: Any = None,
        include: Any = None,
        random_state: Any = None,
    ) -> None:
        self.strategy, self.n_splits = as_strategy(strategy), whole_number(n_splits, "n_splits", 1)
        self.train_size, self.test_size = train_size, test_size
        self.stratify, self.include, self.random_state = stratify, include, random_state
        if n_splits > 1 and not self.strategy.needs_seed:
            raise SplitlabError(
                f"{self.strategy.label} gives the same split every time, so n_splits={n_splits} would only repeat "
                "it. Use n_splits=1, or KennardStoneKFold."
            )

    def split(self, X: Any, y: Any = None, groups: Any = None) -> Rows:
        """Yield the train and test positions of each split."""
        if self.stratify is True and y is None:
            raise SplitlabError("stratify=True stratifies by y, but y is None. Pass y.")
        study, seed = Study(X, y), as_seed(self.random_state)
        for repeat in range(self.n_splits):
            split = partition(
                study,
                self.strategy,
                train_size=self.train_size,
                test_size=self.test_size,
                groups=groups,
                stratify=y if self.stratify is True else None if self.stratify is False else self.stratify,
                include=self.include,
                random_state=seed + repeat,
            )
            yield split.train, split.test


class KennardStoneKFold(_Splitter):
    """K folds that each span the data: the maximin order is dealt round them.

    Every test row then has close training rows, so the error tends to be lower than on new samples.

    Args:
        use_y: order the rows by X and y together, as SPXY does.
    """

    def __init__(
        self,
        n_splits: int = 5,
        *,
        metric: Metric = "euclidean",
        use_y: bool = False,
        y_metric: Metric = "euclidean",
    ) -> None:
        self.n_splits = whole_number(n_splits, "n_splits", 2)
        self.metric, self.use_y, self.y_metric = metric, use_y, y_metric

    def split(self, X: Any, y: Any = None, groups: Any = None) -> Rows:
        """Yield the train and test positions of each fold."""
        if self.use_y and y is None:
            raise SplitlabError("use_y=True needs a target, but y is None. Pass y, or leave use_y out.")
        strategy = SPXY(self.metric, self.y_metric) if self.use_y else KennardStone(self.metric)
        return self._pairs(maximin_folds(strategy.space(Study(X, y)), self.n_splits, groups))


class ClusterKFold(_Splitter):
    """K folds of whole sphere-exclusion clusters, as equal as those allow. Arguments are `ClusterShuffle`'s.

    The automatic radius is the largest whose biggest cluster fits in one fold.
    """

    def __init__(
        self,
        n_splits: int = 5,
        *,
        radius: float | str = "auto",
        cutoff: float | None = None,
        metric: Metric = "euclidean",
        order: Order = "rows",
        connected: bool = False,
        random_state: Any = 0,
    ) -> None:
        self.n_splits = whole_number(n_splits, "n_splits", 2)
        self.radius, self.cutoff, self.metric = radius, cutoff, metric
        self.order, self.connected, self.random_state = order, connected, random_state
        self._strategy()

    def _strategy(self) -> ClusterShuffle:
        return ClusterShuffle(self.radius, self.cutoff, self.metric, self.order, self.connected)

    def split(self, X: Any, y: Any = None, groups: Any = None) -> Rows:
        """Yield the train and test positions of each fold."""
        seed = as_seed(self.random_state)
        return self._pairs(cluster_folds(Study(X), self.n_splits, self._strategy(), groups, seed)[0])

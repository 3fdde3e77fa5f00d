"""A fold for every row."""

import heapq
from typing import Any

import numpy as np

from splitlab.clustering import Clustering
from splitlab.distances import Matrix, Space, whole_number
from splitlab.engine import Groups
from splitlab.errors import SplitlabError
from splitlab.splitting.constraints import as_groups
from splitlab.splitting.strategies import ClusterShuffle


def maximin_folds(space: Space, n_splits: int, groups: Any = None) -> np.ndarray:
    """Deal the Kennard–Stone order round the folds, so that each spans the data. Folds count from 0."""
    units = as_groups(groups, space.matrix)
    _check_enough(units, n_splits, "row" if groups is None else "group", "Use fewer folds.")
    order = space.maximin(groups=units).first(len(space))[0]
    return _deal(units, units.among(order), n_splits)


def cluster_folds(
    study: Any, n_splits: int, strategy: ClusterShuffle, groups: Any = None, seed: int = 0
) -> tuple[np.ndarray, Clustering]:
    """Put whole clusters, largest first, into the smallest fold so far. Also returns the clusters."""
    given = as_groups(groups, study.X)
    _check_enough(given, n_splits, "row" if groups is None else "group", "Use fewer folds.")
    clusters = strategy.clusters(study, given, -(-len(study) // n_splits), seed)
    units = given.joined(clusters.labels)
    remedy = f"Use a radius below {clusters.radius:.3g}, the automatic radius, or fewer folds."
    if len(units.sizes) < clusters.n_clusters:
        remedy = f"Groups of replicates tie the {clusters.n_clusters:,} clusters together. {remedy}"
    _check_enough(units, n_splits, "cluster", remedy)
    return _deal(units, np.argsort(-units.sizes, kind="stable"), n_splits), clusters


def random_folds(X: Matrix, n_splits: int, groups: Any, seed: int) -> np.ndarray:
    """Folds of whole groups at random: the baseline for the others."""
    units = as_groups(groups, X)
    return _deal(units, np.random.default_rng(seed).permutation(len(units.sizes)), n_splits)


def _check_enough(units: Groups, n_splits: int, unit: str, remedy: str) -> None:
    count = len(units.sizes)
    if count < whole_number(n_splits, "The number of folds (n_splits)", 2):
        found = f"is only 1 {unit}" if count == 1 else f"are only {count:,} {unit}s"
        raise SplitlabError(f"There {found}, fewer than the {n_splits:,} folds. {remedy}")


def _deal(units: Groups, order: np.ndarray, n_splits: int) -> np.ndarray:
    """Each group in turn goes to the smallest fold; for single rows, that is round and round."""
    folds = np.empty(len(order), np.int64)
    filled = [(0, fold) for fold in range(n_splits)]
    for group, size in zip(order.tolist(), units.sizes[order].tolist(), strict=True):
        rows, folds[group] = filled[0]
        heapq.heapreplace(filled, (rows + size, filled[0][1]))
    return folds[units.codes]

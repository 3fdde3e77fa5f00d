"""Næs (1987)."""

import warnings
from dataclasses import dataclass

import numpy as np

from splitlab.distances import as_space
from splitlab.engine import first_twins, one_blas_thread
from splitlab.splitting.strategy import Picks, Strategy, Task, nearest_stop

# Rows × centres × columns. Beyond this, k-means++ and convergence take far longer than they gain.
_LARGE = 3e8
_LARGE_ITERATIONS = 10


@dataclass(frozen=True)
class KMeansSampling(Strategy):
    """The smaller cohort gets a row from the middle of each k-means cluster: typical rows, not extreme ones."""

    name, label, needs_seed = "kmeans", "K-means", True
    citation = "Næs, 1987"

    def select(self, task: Task) -> Picks:
        free = task.without(task.include)
        for_train = task.size <= len(task.rows) - task.size
        size = task.size - len(task.include) if for_train else len(task.rows) - task.size
        chosen = _typical_rows(task, free, size) if size else free[:0]
        if for_train:
            return task.cut(np.concatenate([task.include, chosen]))
        stops = task.stops(chosen)[1 if size else 0 :]
        test = chosen[: nearest_stop(stops[stops < len(task.rows)], size)]
        rest = np.setdiff1d(free, test, assume_unique=True)
        return Picks(np.concatenate([task.include, task.groups.rows_of(task.groups.among(rest))]))


def _typical_rows(task: Task, free: np.ndarray, size: int) -> np.ndarray:
    """At least `size` of the free rows, in whole groups: for each centre in turn, the nearest not yet taken."""
    count = max(1, round(size * len(task.groups.among(free)) / len(free)))
    X = task.study.X.floats
    # The centres follow the rows in one matrix, so that the engine can measure between them.
    stacked = np.empty((len(free) + count, X.shape[1]))
    np.take(X, free, axis=0, out=stacked[: len(free)], mode="clip")
    stacked[: len(free)] -= X.mean(axis=0)
    centres = _fit_centres(stacked, count, task.generator)
    scan, waiting = as_space(stacked).scan, centres
    taken = np.zeros(len(task.study), bool)
    chosen: list[int] = []
    while len(chosen) < size:
        missed = []
        for centre, row in zip(waiting, free[scan.closest(waiting, np.flatnonzero(~taken[free]))], strict=True):
            if taken[row]:
                missed.append(centre)
            else:
                taken[group := task.groups.led_by(row)] = True
                chosen.extend(group)
        if len(missed) > max(len(waiting) * 0.9, 8):
            # Centres on top of one another, as duplicates leave them, would get one row a round.
            rest = task.shuffled(free[~taken[free]])
            return np.concatenate([chosen, rest])
        waiting = np.array(missed) if missed else centres
    return np.array(chosen)


def _fit_centres(stacked: np.ndarray, count: int, generator: np.random.Generator) -> np.ndarray:
    """Fill in the last `count` rows with centres of the others, and list them, largest cluster first."""
    points, centres = stacked[:-count], stacked[-count:]
    if points.size * count > _LARGE:
        labels = _lloyd(stacked, count, generator)
    else:
        from sklearn.cluster import KMeans
        from sklearn.exceptions import ConvergenceWarning

        with warnings.catch_warnings(), one_blas_thread():
            warnings.simplefilter("ignore", ConvergenceWarning)  # Duplicates leave fewer distinct centres.
            model = KMeans(count, n_init=1, random_state=int(generator.integers(2**31))).fit(points)
        centres[:], labels = model.cluster_centers_, model.labels_
    return len(points) + np.argsort(-np.bincount(labels, minlength=count), kind="stable")


def _lloyd(stacked: np.ndarray, count: int, generator: np.random.Generator) -> np.ndarray:
    """K-means from random rows. With thousands of centres the engine finds the nearest far sooner than a full scan."""
    from scipy.sparse import csr_array

    points, centres = stacked[:-count], stacked[-count:]
    rows = np.arange(len(points))
    shuffled = generator.permutation(rows)
    repeats = first_twins(points)[shuffled] != shuffled
    centres[:] = points[shuffled[np.argsort(repeats, kind="stable")[:count]]]
    for _ in range(_LARGE_ITERATIONS):
        labels = as_space(stacked).scan.closest(rows, len(points) + np.arange(count)) - len(points)
        sizes = np.bincount(labels, minlength=count)
        means = csr_array((1 / sizes[labels], (labels, rows)), shape=(count, len(points))) @ points
        centres[sizes > 0] = means[sizes > 0]
    return labels

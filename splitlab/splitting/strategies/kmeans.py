"""Næs (1987)."""

import warnings
from dataclasses import dataclass
from itertools import cycle

import numpy as np

from splitlab.engine import advance, rounded
from splitlab.splitting.strategy import Picks, Strategy, Task, nearest_stop

# Rows × centres × columns. Beyond this, k-means++ and running to convergence take far longer than they gain.
_LARGE = 2e8
_LARGE_ITERATIONS = 10
_SHORTLIST = 8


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
    from sklearn.neighbors import NearestNeighbors

    count = max(1, round(size * len(task.groups.among(free)) / len(free)))
    points = task.study.X.floats[free]
    points -= points.mean(axis=0)
    points, centres = _centres(points, count, int(task.generator.integers(2**31)))
    search = NearestNeighbors(n_neighbors=min(_SHORTLIST, len(free))).fit(points)
    shortlists = np.sort(search.kneighbors(centres, return_distance=False), axis=1)
    taken = np.zeros(len(task.study), bool)
    chosen: list[int] = []
    for centre, shortlist in cycle(zip(centres, shortlists, strict=True)):
        if len(chosen) >= size:
            break
        places = shortlist[~taken[free[shortlist]]]
        places = places if len(places) else np.flatnonzero(~taken[free])
        nearest = places[rounded(np.linalg.norm(points[places] - centre, axis=1)).argmin()]
        group = task.groups.led_by(free[nearest])
        taken[group] = True
        chosen.extend(group)
    return np.array(chosen)


def _centres(points: np.ndarray, count: int, seed: int) -> tuple[np.ndarray, np.ndarray]:
    """The points, perhaps in fewer dimensions, and the centres among them, largest cluster first."""
    from sklearn.cluster import KMeans
    from sklearn.decomposition import PCA
    from sklearn.exceptions import ConvergenceWarning

    model = KMeans(count, n_init=1, random_state=seed)
    if points.size * count > _LARGE:
        model.set_params(init="random", max_iter=_LARGE_ITERATIONS)
        if points.shape[1] > 32 and points.any():
            points = PCA(0.9999).fit_transform(points)
    advance()
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)  # Duplicates leave fewer distinct centres.
        model.fit(points)
    sizes = np.bincount(model.labels_, minlength=count)
    return points, model.cluster_centers_[np.argsort(-sizes, kind="stable")]

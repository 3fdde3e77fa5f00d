"""The data that lessons work on, and the model that they fit."""

from functools import cache

import numpy as np
from scipy.spatial import KDTree

from splitlab.data import SAMPLES, load_sample
from splitlab.diagnostics.trace import widest_hole
from splitlab.distances import Metric, Study
from splitlab.splitting import partition
from splitlab.splitting.strategies import KennardStone, Random

TEACHING_SETS = {name: SAMPLES[name].title for name in ("blobs", "correlated", "outliers", "moons", "ring", "uniform")}
RANDOM_DRAWS = 100


@cache
def teaching_set(name: str) -> Study:
    """One of `TEACHING_SETS`. Every visitor shares it, with the searches made in it."""
    data = load_sample(name)
    return Study(data.X.to_numpy(), np.asarray(data.y))


def points_of(study: Study) -> np.ndarray:
    """Its X."""
    return study.X.floats


def kennard_stone(study: Study, picks: int, metric: Metric = "euclidean") -> np.ndarray:
    """Kennard–Stone's first picks."""
    return partition(study, KennardStone(metric), train_size=picks).train


def at_random(study: Study, picks: int, draw: int) -> np.ndarray:
    """As many picks at random."""
    return partition(study, Random(), train_size=picks, random_state=draw).train


@cache
def random_radii(name: str, picks: int) -> np.ndarray:
    """The covering radius that draws 1 to `RANDOM_DRAWS` reach on a teaching set."""
    study = teaching_set(name)
    draws = (at_random(study, picks, draw + 1) for draw in range(RANDOM_DRAWS))
    return np.array([widest_hole(study.space(), rows).radius for rows in draws])


@cache
def survey(noise: float) -> tuple[Study, Study]:
    """300 samples in hand and 1,000 fresh ones from the same source, which show a model's real error."""
    generator = np.random.default_rng(0)
    X = generator.normal(size=(1_300, 2))
    y = 2 * X[:, 0] + X[:, 1] ** 2 + noise * generator.normal(size=len(X))
    return Study(X[:300], y[:300]), Study(X[300:], y[300:])


def predict(study: Study, train: np.ndarray, points: np.ndarray) -> np.ndarray:
    """The mean y of the three nearest training samples: a model that a student can follow in the picture."""
    neighbours = KDTree(points_of(study)[train]).query(points, k=min(3, len(train)))[1]
    return study.y[train][neighbours.reshape(len(points), -1)].mean(axis=1)


def rmse(study: Study, train: np.ndarray, points: np.ndarray, truth: np.ndarray) -> float:
    """That model's root mean squared error at these points."""
    return float(np.sqrt(np.mean((predict(study, train, points) - truth) ** 2)))

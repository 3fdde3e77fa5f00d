"""How far the test rows really are from the training rows."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from splitlab.distances import Metric, as_space
from splitlab.engine import rounded
from splitlab.errors import SplitlabError


@dataclass(frozen=True, eq=False)
class Separation:
    """The gap between two sets of rows.

    Attributes:
        distances: for each test row, in the order given, the distance to its nearest training row.
        closest_pair: the training row and the test row that lie closest; the lowest rows among equals.
        closest_distance: the distance between those two.
        share_within: the share of test rows with a training row at or within the cutoff.
    """

    distances: np.ndarray
    closest_pair: tuple[int, int]
    closest_distance: float
    share_within: float


def separation(X: Any, train: Any, test: Any, cutoff: float, metric: Metric = "euclidean") -> Separation:
    """Measure the gap between training and test rows of X, or of a `Space`. `cutoff` is in the metric's units."""
    space = as_space(X, metric)
    train, test = np.sort(train), np.asarray(test)
    if not len(train) or not len(test):
        raise SplitlabError("A gap needs at least one training row and one test row. Change the sizes.")
    distances = space.nearest(test, train)
    closest = float(distances.min())
    test_row = int(test[distances == closest].min())
    train_row = int(train[space.between([test_row], train)[0].argmin()])
    return Separation(distances, (train_row, test_row), closest, float((distances <= rounded(cutoff)).mean()))

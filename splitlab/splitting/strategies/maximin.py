"""What the Kennard–Stone family shares."""

from abc import abstractmethod
from dataclasses import dataclass
from typing import Any

from splitlab.distances import Space, Study
from splitlab.splitting.strategy import Picks, Strategy, Task, parameter


def metric_parameter() -> Any:
    """The `metric` field of a strategy."""
    return parameter("euclidean", "Metric for X", "How the distance between two samples is measured.")


def y_metric_parameter() -> Any:
    """The `y_metric` field of a strategy."""
    return parameter("euclidean", "Metric for y", "How the distance between two targets is measured.")


@dataclass(frozen=True)
class Maximin(Strategy):
    """The farthest pair, then always the row farthest from its nearest pick, in a subclass's space."""

    ranks = True

    @abstractmethod
    def space(self, study: Study) -> Space: ...

    def select(self, task: Task) -> Picks:
        order = self.space(task.study).maximin(task.rows, task.groups, task.include)
        return task.with_start(task.cut(*order.first(task.size)))

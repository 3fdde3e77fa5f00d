"""Snee (1977)."""

from dataclasses import dataclass

import numpy as np

from splitlab.distances import Metric, Space, Study
from splitlab.engine import advance
from splitlab.splitting.strategies.maximin import metric_parameter
from splitlab.splitting.strategy import Picks, Strategy, Task


@dataclass(frozen=True)
class Duplex(Strategy):
    """Train and test each start from a farthest pair and take turns at maximin, so both span the data."""

    name, label = "duplex", "Duplex"
    citation = "Snee, 1977"

    metric: Metric = metric_parameter()
    algorithm: str = "auto"

    def space(self, study: Study) -> Space:
        return study.space(self.metric, self.algorithm)

    def select(self, task: Task) -> Picks:
        space = self.space(task.study)
        train, test = _Cohort(space, task, task.size), _Cohort(space, task, len(task.rows) - task.size)
        if len(task.include):
            train.take(task.include, np.nan, test)
        else:
            train.start(task.rows, test)
        if test.size and not train.full:
            test.start(task.without(train.all_rows()), train)
        while test.size and not (train.full or test.full):
            train.turn(test)
            if not train.full:
                test.turn(train)
        if not train.full:
            rows, distances = train.frontier.take(len(task.rows), task.groups)
            train.rows.append(rows)
            train.distances.extend(distances)
        return task.with_start(Picks(train.all_rows(), np.array(train.distances)))


class _Cohort:
    def __init__(self, space: Space, task: Task, size: int) -> None:
        self._space, self._task, self.size = space, task, size
        self.frontier = space.scan.frontier(task.rows)
        self.rows: list[np.ndarray] = []
        self.distances: list[float] = []
        self.full = False

    def all_rows(self) -> np.ndarray:
        return np.concatenate(self.rows)

    def start(self, pool: np.ndarray, other: "_Cohort") -> None:
        first, second = self._space.farthest_pair(pool) if len(pool) > 1 else (pool[0], pool[0])
        distance = self._space.between([first], [second])[0, 0]
        self._offer(first, distance, other)
        if self._task.groups.codes[first] != self._task.groups.codes[second] and not self.full:
            self._offer(second, distance, other)

    def turn(self, other: "_Cohort") -> None:
        self._offer(*self.frontier.farthest(), other)

    def _offer(self, row: int, distance: float, other: "_Cohort") -> None:
        """Take the row's group if that brings the cohort closer to its size and leaves the other some rows."""
        group, count = self._task.groups.led_by(row), len(self.distances)
        closer = abs(count + len(group) - self.size) < abs(count - self.size)
        if count and (not closer or (other.size and count + len(group) == len(self._task.rows))):
            self.full = True
        else:
            self.take(group, distance, other)

    def take(self, group: np.ndarray, distance: float, other: "_Cohort") -> None:
        self.frontier.add(group)
        other.frontier.discard(group)
        self.rows.append(group)
        self.distances += [distance] + [np.nan] * (len(group) - 1)
        count = len(self.distances)
        self.full = count >= self.size or count + len(other.distances) == len(self._task.rows)
        if len(self.rows) % 512 == 0:
            advance(256)

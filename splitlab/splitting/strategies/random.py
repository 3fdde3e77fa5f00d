"""Random selection."""

from dataclasses import dataclass

import numpy as np

from splitlab.splitting.strategy import Picks, Strategy, Task


@dataclass(frozen=True)
class Random(Strategy):
    """A seeded permutation: the baseline, and the only strategy whose left-over rows are a fair test."""

    name, label, needs_seed = "random", "Random", True

    def select(self, task: Task) -> Picks:
        others = task.groups.rows_of(task.shuffled(task.without(task.include)))
        return task.cut(np.concatenate([task.include, others]))

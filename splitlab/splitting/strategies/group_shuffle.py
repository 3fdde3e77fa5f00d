"""Whole groups at random."""

from dataclasses import dataclass

import numpy as np

from splitlab.splitting.strategy import Picks, Strategy, Task


@dataclass(frozen=True)
class GroupShuffle(Strategy):
    """Whole groups in random order, each taken only if it brings train closer to the requested rows."""

    name, label = "group", "Group shuffle"
    needs_groups = needs_seed = holds_out_itself = True

    def select(self, task: Task) -> Picks:
        codes = task.shuffled(task.without(task.include))
        sizes = task.groups.sizes[codes]
        taken, missing = np.zeros(len(codes), bool), task.size - len(task.include)
        for place, size in enumerate(sizes.tolist()):
            if size < 2 * missing:
                taken[place], missing = True, missing - size
        if taken.all() and task.size < len(task.rows):
            taken[sizes.argmin()] = False
        if not taken.any() and not len(task.include):
            taken[sizes.argmin()] = True
        return Picks(np.concatenate([task.include, task.groups.rows_of(codes[taken])]))

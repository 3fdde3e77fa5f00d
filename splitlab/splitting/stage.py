"""One division of a pool in two, class by class if it is stratified."""

from dataclasses import replace

import numpy as np

from splitlab.splitting.sizes import share_out
from splitlab.splitting.strategy import Picks, Strategy, Task


def divide(strategy: Strategy, task: Task, classes: np.ndarray | None) -> Picks:
    """The rows that the strategy keeps, each with a distance or NaN."""
    if classes is None:
        return strategy.revised([task], [_select(strategy, task)])[0]
    by_class = np.argsort(classes[task.rows], kind="stable")
    present, starts, sizes = np.unique(classes[task.rows][by_class], return_index=True, return_counts=True)
    pools = np.split(task.rows[by_class], starts[1:])
    forced = [task.include[classes[task.include] == code] for code in present]
    least = [len(pool) if _one_group(task, pool) else len(rows) for pool, rows in zip(pools, forced, strict=True)]
    quotas = share_out(task.size, sizes, np.array(least))
    tasks, parts, owed = [], [], 0
    for pool, quota, rows in zip(pools, quotas, forced, strict=True):
        # Whole groups round each class's size. The next class makes up for that, by at most half a group.
        most = len(pool) // len(task.groups.among(pool)) // 2
        size = int(np.clip(quota + np.clip(owed, -most, most), min(quota, 1), max(quota, len(pool) - 1)))
        tasks.append(replace(task, rows=pool, size=size, include=rows))
        parts.append(_select(strategy, tasks[-1]))
        owed += quota - len(parts[-1].rows)
    return _interleaved(task, strategy.revised(tasks, parts))


def _one_group(task: Task, rows: np.ndarray) -> bool:
    return bool((task.groups.codes[rows] == task.groups.codes[rows[0]]).all())


def _select(strategy: Strategy, task: Task) -> Picks:
    if len(task.include) >= task.size:
        picks = Picks(task.include)
    elif _one_group(task, task.rows):
        picks = Picks(task.rows)
    else:
        picks = strategy.select(task)
    return picks if picks.distances is not None else picks._replace(distances=np.full(len(picks.rows), np.nan))


def _interleaved(task: Task, parts: list[Picks]) -> Picks:
    """One order in which the classes advance in step: forced rows first, swapped-in rows last."""
    places = []
    for part in parts:
        stops = task.stops(part.rows)
        place = np.repeat(stops[:-1], np.diff(stops)) / max(len(part.rows), 1)
        places.append(place + np.isin(part.rows, part.swapped_in))
    rows, distances, swapped_in, *others = (np.concatenate(column) for column in zip(*parts, strict=True))
    rank = np.zeros(len(task.study))
    rank[rows] = np.concatenate(places)
    rank[task.include] = np.arange(-len(task.include), 0)
    order = np.argsort(rank[rows], kind="stable")
    rows = rows[order]
    return Picks(rows, distances[order], rows[len(rows) - len(swapped_in) :], *others)

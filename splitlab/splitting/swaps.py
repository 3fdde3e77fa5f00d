"""Random exchanges between train and the rest, in an order that does not depend on how many are made."""

from collections import defaultdict, deque
from typing import NamedTuple

import numpy as np

from splitlab.splitting.strategy import Picks, Task


class Swaps(NamedTuple):
    """One pool's possible swaps. The first k replace `leaving[: left[k]]` with `joining[: joined[k]]`."""

    leaving: np.ndarray
    joining: np.ndarray
    left: np.ndarray
    joined: np.ndarray

    def applied(self, picks: Picks, count: int) -> Picks:
        """The picks after the first `count` swaps."""
        assert picks.distances is not None
        leaving, joining = self.leaving[: self.left[count]], self.joining[: self.joined[count]]
        stays = ~np.isin(picks.rows, leaving)
        distances = np.concatenate([picks.distances[stays], np.full(len(joining), np.nan)])
        return Picks(np.concatenate([picks.rows[stays], joining]), distances, joining, leaving, picks.starting_rows)


def possible_swaps(task: Task, train: np.ndarray, enough: int) -> Swaps:
    """Swaps until `enough` rows have left. A group changes places with as many rows, or as nearly as groups allow."""
    groups = task.groups
    leaving, joining = task.shuffled(train[len(task.include) :]), task.shuffled(task.without(train))
    if groups.trivial:
        stops = np.arange(min(len(leaving), len(joining)) + 1)
        return Swaps(groups.rows_of(leaving), groups.rows_of(joining), stops, stops)
    sizes = groups.sizes
    waiting: dict[int, deque[int]] = defaultdict(deque)
    for code, size in zip(joining.tolist(), sizes[joining].tolist(), strict=True):
        waiting[size].append(code)
    tolerance = len(task.rows) / len(groups.among(task.rows)) / 2
    gone, come, left, joined = [], [], [0], [0]
    for code, size in zip(leaving.tolist(), sizes[leaving].tolist(), strict=True):
        if left[-1] >= enough:
            break
        missing = left[-1] + size - joined[-1]
        partners = _sizes_nearest(missing, {size: len(codes) for size, codes in waiting.items()})
        if partners and abs(missing - sum(partners)) <= tolerance:
            gone.append(code)
            come += [waiting[partner].popleft() for partner in partners]
            left.append(left[-1] + size)
            joined.append(joined[-1] + sum(partners))
    rows = [groups.rows_of(np.array(codes, np.int64)) for codes in (gone, come)]
    return Swaps(rows[0], rows[1], np.array(left), np.array(joined))


def _sizes_nearest(rows: int, stock: dict[int, int]) -> list[int]:
    """Sizes from the stock, each the nearest to what is still missing, for as long as that brings the sum closer."""
    chosen = []
    while useful := [(abs(size - rows), size) for size, count in stock.items() if count and size < 2 * rows]:
        size = min(useful)[1]
        chosen.append(size)
        stock[size] -= 1
        rows -= size
    return chosen


def share_swaps(wanted: int, pools: list[Swaps], weights: list[int]) -> np.ndarray:
    """How many swaps each pool makes, so that about `wanted` rows leave in all, in proportion to the weights.

    This is Sainte-Laguë's rule. Unlike largest remainders, it never gives a pool fewer when more are wanted.
    """
    owners = np.repeat(np.arange(len(pools)), [len(pool.left) - 1 for pool in pools])
    midpoints = np.concatenate([pool.left[1:] + pool.left[:-1] for pool in pools])
    order = np.argsort(midpoints / np.array(weights)[owners], kind="stable")
    totals = np.cumsum([0, *np.concatenate([np.diff(pool.left) for pool in pools])[order]])
    return np.bincount(owners[order[: np.abs(totals - wanted).argmin()]], minlength=len(pools))

"""Systematic sampling along the target."""

from dataclasses import dataclass

import numpy as np

from splitlab.errors import SplitlabError
from splitlab.splitting.strategy import Picks, Strategy, Task


@dataclass(frozen=True)
class SortedTarget(Strategy):
    """Sort by y and take evenly spaced ranks for test. Both extremes stay in train; groups go by their mean."""

    name, label, needs_y = "sorted", "Sorted target", True

    def select(self, task: Task) -> Picks:
        target, groups = task.study.target, task.groups
        if target.classes is not None or target.matrix.values.shape[1] > 1:
            found = "class labels" if target.classes is not None else "several columns"
            raise SplitlabError(f"Sorted target needs one numeric target, but y has {found}. Choose one, or use SPXY.")
        y, sizes = target.matrix.floats[:, 0], groups.sizes
        ranked = task.rows[np.argsort(y[task.rows], kind="stable")]
        codes = groups.among(ranked)
        codes = codes[np.argsort((np.bincount(groups.codes, y) / sizes)[codes], kind="stable")]
        movable = codes[~np.isin(codes, groups.codes[task.include])]
        inner = movable[~np.isin(movable, groups.codes[ranked[[0, -1]]])]
        wanted = len(task.rows) - task.size
        if wanted and (not len(inner) or (groups.trivial and wanted > len(inner))):
            task.notes.append("Train is too small to keep both the lowest and the highest target.")
            inner = movable if len(task.include) else movable[1:]
        test = _evenly(inner, sizes, wanted) if wanted else inner[:0]
        return Picks(np.concatenate([task.include, groups.rows_of(movable[~np.isin(movable, test)])]))


def _evenly(codes: np.ndarray, sizes: np.ndarray, rows: int) -> np.ndarray:
    """Evenly spaced groups, as many as bring their rows nearest to `rows`."""
    estimate = round(rows / sizes[codes].mean())
    counts = np.unique(np.clip(np.arange(estimate - 10, estimate + 11), 1, len(codes)))
    choices = [codes[(2 * np.arange(count) + 1) * len(codes) // (2 * count)] for count in counts]
    return min(choices, key=lambda choice: abs(sizes[choice].sum() - rows))

"""How the covering radius falls as more rows are picked."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from splitlab.diagnostics.baseline import labelled
from splitlab.diagnostics.parallel import heartbeat
from splitlab.diagnostics.sampling import log_sizes, seeds_from
from splitlab.diagnostics.statistics import Range
from splitlab.distances import Metric, Space, Study, as_seed, as_study, whole_number
from splitlab.engine import Progress, advance, reporting
from splitlab.errors import SplitlabError
from splitlab.splitting import Split, Strategy, partition
from splitlab.splitting.strategies import Random

_SIZES = 24
_SIZES_BEYOND = 2_000  # How far past a small training size the curves go on.


@dataclass(frozen=True, eq=False)
class CoveringCurves:
    """The covering radius against the number of picks.

    Attributes:
        curves: for each split, its strategy's radius, indexed by the number of picks reached.
        random: the low, median and high radius of random picks, indexed by the number asked for.
    """

    curves: dict[str, pd.Series]
    random: pd.DataFrame

    def picks_needed(self, label: str, radius: float) -> int | None:
        """The fewest picks tried with which this strategy covers every row within `radius`."""
        curve = self.curves[label]
        return int(curve.index[curve <= radius].min()) if (curve <= radius).any() else None


def covering_curves(
    X: Any,
    splits: Mapping[str, Split] | Split,
    metric: Metric | Space = "euclidean",
    *,
    y: Any = None,
    studies: Mapping[str, Study] | None = None,
    repeats: int = 20,
    random_state: Any = 0,
    progress: Progress | None = None,
) -> CoveringCurves:
    """Run each split's strategy again at many sizes, with its seed and constraints, and measure the cover.

    Args:
        X: the rows that were split, or a `Study` of them, in which nested picks are not made twice.
        metric: what the radius is measured in; a metric or a `Space`.
        y: the target, for strategies that need one.
        studies: by name, for splits that were made of the same rows prepared in another way.
        repeats: the number of random orders, which have the first split's constraints.
    """
    study = as_study(X, y)
    space = metric if isinstance(metric, Space) else study.space(metric)
    splits = labelled(splits, len(study))
    first = next(iter(splits.values()))
    sizes = _sizes(first)
    seeds = seeds_from(as_seed(random_state), whole_number(repeats, "repeats", 2))
    curves = {}
    with reporting(progress, (len(splits) + len(seeds)) * len(sizes)):
        for label, split in splits.items():
            own = (studies or {}).get(label, study)
            points = _radii(space, _resized(own, split, split.strategy, split.random_state, sizes))
            curves[label] = pd.Series({picks: radius for picks, radius in points if picks}, dtype=float).sort_index()
        random = [[radius for _, radius in _radii(space, _resized(study, first, Random(), s, sizes))] for s in seeds]
    return CoveringCurves(curves, pd.DataFrame(map(Range.of, np.transpose(random)), sizes).dropna())


def _sizes(split: Split) -> list[int]:
    include, chosen = split.constraints.include, len(split.train)
    pool = split.n_rows - (len(split.test) if len(split.validation) else 0)
    least = max(2, 0 if include is None else len(include))
    most = max(chosen, min(int(0.95 * pool), _SIZES_BEYOND))
    return sorted({chosen, *log_sizes(min(least, most), most, _SIZES)})


def _resized(
    study: Study, split: Split, strategy: Strategy, seed: int | None, sizes: list[int]
) -> Iterator[np.ndarray | None]:
    """The training rows at each size, or None where the constraints leave no such split."""
    for size in sizes:
        arguments: dict[str, Any] = split.baseline_arguments() | {"train_size": size}
        if len(split.validation):
            arguments["validation_size"] = len(study) - len(split.test) - size
            arguments["test_strategy"] = split.test_strategy if strategy is split.strategy else None
        try:
            train = partition(study, strategy, random_state=seed, progress=heartbeat(), **arguments).train
        except SplitlabError:
            train = None
        yield train


def _radii(space: Space, selections: Iterator[np.ndarray | None]) -> Iterator[tuple[int, float]]:
    """The size and covering radius of each selection. One that extends the last costs only its new rows."""
    frontier, picked = space.scan.frontier(space.rows), np.zeros(len(space), bool)
    for train in selections:
        advance(1)
        if train is None:
            yield 0, np.nan
            continue
        if picked[train].sum() < picked.sum():
            frontier, picked = space.scan.frontier(space.rows), np.zeros(len(space), bool)
        if len(new := train[~picked[train]]):
            frontier.add(new)
            picked[new] = True
        yield len(train), frontier.farthest()[1]

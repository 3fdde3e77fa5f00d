"""Each geometric figure of each split, beside the range that random splits give."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from splitlab.diagnostics.baseline import baseline_owners, labelled, random_like
from splitlab.diagnostics.geometry import Coverage, measured_in
from splitlab.diagnostics.sampling import seeds_from
from splitlab.distances import Metric, as_seed, whole_number
from splitlab.engine import Progress, advance, reporting
from splitlab.splitting import Split

FIGURES = (
    "covering_radius",
    "mean_distance",
    "smallest_gap",
    "energy_distance",
    "outside_x",
    "outside_y",
    "duplicates",
)


@dataclass(frozen=True, eq=False)
class GeometryBenchmark:
    """The figures of `Coverage`, for several splits and for random ones.

    Attributes:
        figures: a row for each split, and a column for each figure that is defined.
        random_figures: for each split, the same columns for random splits like it, a row for each.
        coverages: each split's own `Coverage`.
    """

    figures: pd.DataFrame
    random_figures: dict[str, pd.DataFrame]
    coverages: dict[str, Coverage]


def benchmark_geometry(
    X: Any,
    splits: Mapping[str, Split] | Split,
    metric: Metric = "euclidean",
    *,
    y: Any = None,
    repeats: int = 50,
    random_state: Any = 0,
    progress: Progress | None = None,
) -> GeometryBenchmark:
    """Measure named splits, and `repeats` random splits of the same size and constraints, as `coverage` does."""
    space, target = measured_in(X, metric, y)
    splits = labelled(splits, len(space))
    owners = baseline_owners(splits)
    seeds = seeds_from(as_seed(random_state), whole_number(repeats, "repeats", 2))
    coverages = {label: Coverage(space, split, target) for label, split in splits.items()}
    with reporting(progress, len(splits) + len(set(owners.values())) * len(seeds)):
        figures = pd.DataFrame(map(_figures, coverages.values()), list(splits)).dropna(axis=1, how="all")
        random = {
            owner: pd.DataFrame(_figures(Coverage(space, random_like(splits[owner], seed), target)) for seed in seeds)
            for owner in dict.fromkeys(owners.values())
        }
    return GeometryBenchmark(figures, {label: random[owners[label]][figures.columns] for label in splits}, coverages)


def agreement(splits: Mapping[str, Split]) -> pd.DataFrame:
    """For each pair of splits, the share of picks that they have in common, out of the smaller training set."""
    picked = np.array([split.pick_order > 0 for split in splits.values()], dtype=float)
    sizes = picked.sum(axis=1)
    return pd.DataFrame(picked @ picked.T / np.minimum.outer(sizes, sizes), list(splits), list(splits))


def _figures(measured: Coverage) -> dict[str, float]:
    figures = {name: getattr(measured, name) for name in FIGURES}
    advance(1)
    return figures

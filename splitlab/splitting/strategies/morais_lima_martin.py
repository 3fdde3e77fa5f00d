"""Morais, Santos, Lima and Martin (2019)."""

from dataclasses import dataclass

import numpy as np

from splitlab.distances import Metric, Space, Study, share
from splitlab.splitting.strategies.maximin import Maximin, metric_parameter
from splitlab.splitting.strategy import Picks, Task, nearest_stop, parameter


@dataclass(frozen=True)
class MoraisLimaMartin(Maximin):
    """Kennard–Stone, after which `round(swap_frac × the smaller cohort)` random rows of each change sides.

    For one seed, the swaps at a smaller fraction are among those at a larger one.
    """

    name, label, needs_seed, ranks = "mlm", "Morais–Lima–Martin", True, False
    citation = "Morais et al., 2019"

    swap_frac: float = parameter(
        0.1,
        "swap_frac",
        "Share of the smaller set that changes sides at random; 0 is Kennard–Stone.",
        "share",
    )
    metric: Metric = metric_parameter()
    algorithm: str = "auto"

    def __post_init__(self) -> None:
        super().__post_init__()
        share(self.swap_frac, "swap_frac")

    def space(self, study: Study) -> Space:
        return study.space(self.metric, self.algorithm)

    def select(self, task: Task) -> Picks:
        train, distances, *_, start = super().select(task)
        assert distances is not None
        leaving, joining = task.shuffled(train[len(task.include) :]), task.shuffled(task.without(train))
        wanted = round(self.swap_frac * min(len(train), len(joining)))
        if wanted > len(leaving):
            task.notes.append(f"Only {len(leaving):,} of {wanted:,} swaps were made, as forced rows stay in train.")
        leaving = leaving[: nearest_stop(task.stops(leaving), wanted)]
        stops = task.stops(joining)
        joining = joining[: nearest_stop(stops[1:] if len(leaving) else stops, len(leaving))]
        stays = ~np.isin(train, leaving)
        distances = np.concatenate([distances[stays], np.full(len(joining), np.nan)])
        return Picks(np.concatenate([train[stays], joining]), distances, joining, leaving, start)

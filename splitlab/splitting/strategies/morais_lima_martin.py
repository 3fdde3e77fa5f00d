"""Morais, Santos, Lima and Martin (2019)."""

from dataclasses import dataclass

from splitlab.distances import Metric, Space, Study, share
from splitlab.splitting.strategies.maximin import Maximin, metric_parameter
from splitlab.splitting.strategy import Picks, Task, parameter
from splitlab.splitting.swaps import possible_swaps, share_swaps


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

    def revised(self, tasks: list[Task], parts: list[Picks]) -> list[Picks]:
        sizes = [(len(part.rows), len(task.rows) - len(part.rows)) for task, part in zip(tasks, parts, strict=True)]
        wanted = round(self.swap_frac * min(map(sum, zip(*sizes, strict=True))))
        pools = [possible_swaps(task, part.rows, wanted) for task, part in zip(tasks, parts, strict=True)]
        counts = share_swaps(wanted, pools, [min(pair) for pair in sizes])
        parts = [pool.applied(part, count) for pool, part, count in zip(pools, parts, counts, strict=True)]
        made = sum(len(part.swapped_out) for part in parts)
        if made < wanted and made in (0, sum(pool.left[-1] for pool in pools)):
            limits = {
                "forced rows stay in train": any(len(task.include) for task in tasks),
                "groups stay whole": not tasks[0].groups.trivial,
                "each class keeps its share": len(tasks) > 1,
            }
            reasons = " and ".join(reason for reason, applies in limits.items() if applies)
            tasks[0].notes.append(f"Only {made:,} of {wanted:,} swaps were made, as {reasons}.")
        return parts

"""Clark (1997)."""

from dataclasses import dataclass

import numpy as np

from splitlab.clustering.exclusion import check_reach
from splitlab.distances import Metric, Space, Study, whole_number
from splitlab.engine import Frontier, advance, rounded
from splitlab.splitting.strategies.maximin import metric_parameter
from splitlab.splitting.strategy import Picks, Strategy, Task, parameter


@dataclass(frozen=True)
class OptiSim(Strategy):
    """From a random first row, keep taking the farthest of a few random candidates.

    Args:
        subsample: candidates for each pick. 1 is random selection, and all rows is maximin.
        radius: candidates must lie beyond this share of the largest distance from every pick.
        cutoff: the same as a distance, in place of `radius`.
    """

    name, label, needs_seed, ranks = "optisim", "OptiSim", True, True
    citation = "Clark, 1997"

    subsample: int = parameter(10, "OptiSim candidates", "Random candidates for each pick; 1 is random.", "count")
    radius: float = parameter(
        0.0,
        "OptiSim radius",
        "Candidates lie beyond this share of the largest distance from every pick.",
        "share",
    )
    metric: Metric = metric_parameter()
    cutoff: float | None = None
    algorithm: str = "auto"

    def __post_init__(self) -> None:
        super().__post_init__()
        whole_number(self.subsample, "subsample", 1)
        check_reach(self.radius or None, self.cutoff)

    def space(self, study: Study) -> Space:
        return study.space(self.metric, self.algorithm)

    def select(self, task: Task) -> Picks:
        space = self.space(task.study)
        cutoff = rounded(float(self.cutoff or (self.radius and self.radius * space.diameter)))
        start = task.include if len(task.include) else task.groups.led_by(task.generator.choice(task.rows))
        frontier = space.scan.frontier(task.rows)
        frontier.add(start)
        rows, distances = list(start), [np.nan] * len(start)
        urn = _Urn(task, start)
        while len(rows) < task.size and (winner := urn.farthest_of(self.subsample, frontier, cutoff)):
            group = task.groups.led_by(winner[0])
            frontier.add(group)
            urn.available[group] = False
            rows.extend(group)
            distances += [winner[1]] + [np.nan] * (len(group) - 1)
            if len(rows) % 256 == 0:
                advance(256)
        if len(rows) < task.size:
            task.notes.append(
                f"OptiSim ran out of candidates beyond its radius after {len(rows):,} picks, and filled up by maximin."
            )
            more, more_distances = frontier.take(task.size - len(rows), task.groups)
            rows.extend(more)
            distances.extend(more_distances)
        return task.cut(np.array(rows), np.array(distances))


class _Urn:
    """Rows that may still be drawn. One found within the radius of a pick is out for good."""

    def __init__(self, task: Task, picked: np.ndarray) -> None:
        self._generator = task.generator
        self._rows = task.without(picked).tolist()
        self.available = np.ones(len(task.study), bool)

    def _draw(self, count: int) -> list[int]:
        drawn, rows = [], self._rows
        for share in self._generator.random(min(count, len(rows))).tolist():
            place = int(share * len(rows))
            rows[place], rows[-1] = rows[-1], rows[place]
            drawn.append(rows.pop())
        return [row for row in drawn if self.available[row]]

    def farthest_of(self, count: int, frontier: Frontier, cutoff: float) -> tuple[int, float] | None:
        """The farthest of `count` random rows beyond the cutoff, with its distance. The others go back."""
        found: list[tuple[float, int]] = []
        while len(found) < count and self._rows:
            drawn = self._draw(count - len(found))
            distances = frontier.distances(np.array(drawn, dtype=np.int64)).tolist()
            found += [(-distance, row) for distance, row in zip(distances, drawn, strict=True) if distance > cutoff]
        if not found:
            return None
        negated, winner = min(found)
        self._rows += [row for _, row in found if row != winner]
        return winner, -negated

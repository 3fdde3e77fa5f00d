"""Kennard and Stone (1969)."""

from dataclasses import dataclass

from splitlab.distances import Metric, Space, Study
from splitlab.splitting.strategies.maximin import Maximin, metric_parameter


@dataclass(frozen=True)
class KennardStone(Maximin):
    """Start with the two rows farthest apart, then keep taking the row farthest from its nearest pick.

    Also called CADEX. It picks outliers first, and scaling changes its answer.

    Args:
        metric: a name, `Mahalanobis(...)`, `Minkowski(p)`, a function of two rows, or "precomputed".
        algorithm: "full" stores every distance, "lazy" none, and "auto" chooses. The picks are the same.
    """

    name, label = "ks", "Kennard–Stone"
    citation = "Kennard and Stone, 1969"

    metric: Metric = metric_parameter()
    algorithm: str = "auto"

    def space(self, study: Study) -> Space:
        return study.space(self.metric, self.algorithm)

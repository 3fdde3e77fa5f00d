"""Saptoro et al. (2012)."""

from dataclasses import dataclass

from splitlab.distances import Components, Mahalanobis, Metric, Space, Study
from splitlab.splitting.strategies.maximin import Maximin, y_metric_parameter
from splitlab.splitting.strategy import parameter


@dataclass(frozen=True)
class MDKS(Maximin):
    """SPXY with the Mahalanobis distance for X; `components` is as for `Mahalanobis`."""

    name, label, needs_y = "mdks", "MDKS", True
    citation = "Saptoro et al., 2012"

    components: Components = parameter("auto", "Mahalanobis components", "How many components are whitened.")
    algorithm: str = "auto"
    y_metric: Metric = y_metric_parameter()

    def __post_init__(self) -> None:
        super().__post_init__()
        Mahalanobis(self.components)

    def space(self, study: Study) -> Space:
        return study.joint_space(Mahalanobis(self.components), self.y_metric, self.algorithm)

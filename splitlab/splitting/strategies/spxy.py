"""Galvão et al. (2005)."""

from dataclasses import dataclass

from splitlab.distances import Metric, Space, Study
from splitlab.splitting.strategies.maximin import Maximin, metric_parameter, y_metric_parameter


@dataclass(frozen=True)
class SPXY(Maximin):
    """Kennard–Stone on `dX / max dX + dy / max dy`. It looks at y, so it cannot choose what to measure.

    Several columns of y are standardised first. Class labels are 0 apart if equal and 1 if not.
    """

    name, label, needs_y = "spxy", "SPXY", True
    citation = "Galvão et al., 2005"

    metric: Metric = metric_parameter()
    y_metric: Metric = y_metric_parameter()
    algorithm: str = "auto"

    def space(self, study: Study) -> Space:
        return study.joint_space(self.metric, self.y_metric, self.algorithm)

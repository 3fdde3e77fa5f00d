"""Whole sphere-exclusion clusters at random."""

from dataclasses import dataclass

from splitlab.clustering import ORDERS, Clustering, Order, SphereExclusion, balanced_clusters
from splitlab.clustering.exclusion import check_order, check_reach
from splitlab.distances import Metric, Space, Study
from splitlab.engine import Groups
from splitlab.splitting.strategies.group_shuffle import GroupShuffle
from splitlab.splitting.strategies.maximin import metric_parameter
from splitlab.splitting.strategy import parameter


@dataclass(frozen=True)
class ClusterShuffle(GroupShuffle):
    """Group shuffle on sphere-exclusion clusters: a harder test, on samples unlike the training set.

    Args:
        radius: "auto" is the largest radius whose biggest cluster fits in the smallest cohort.
        cutoff, metric, order, connected: as for `sphere_exclusion`.
    """

    name, label, needs_groups = "cluster", "Cluster shuffle", False

    radius: float | str = parameter("auto", "Cluster radius", "A share of the largest distance between samples.")
    cutoff: float | None = parameter(None, "Cluster cutoff", "The radius as a distance in the data's own units.")
    metric: Metric = metric_parameter()
    order: Order = parameter("rows", "Centre order", "Which unassigned sample is the next centre.", "choice", ORDERS)
    connected: bool = parameter(
        False,
        "Connected groups",
        "Join all samples linked by steps within the radius, for a sure gap.",
        "switch",
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        check_reach(self._radius, self.cutoff)
        check_order(self.order)

    @property
    def _radius(self) -> float | None:
        return None if self.radius == "auto" else self.radius  # type: ignore[return-value]

    def space(self, study: Study) -> Space:
        return study.space(self.metric)

    def clusters(self, study: Study, groups: Groups, most_rows: int, seed: int) -> Clustering:
        space = self.space(study)
        method = SphereExclusion(space, order=self.order, connected=self.connected, random_state=seed)
        if self._radius is None and self.cutoff is None:
            return balanced_clusters(method, most_rows, groups)
        key = ("clusters", method.key, self._radius, self.cutoff)
        return space.memo.get(key, lambda: method.clustering(self._radius, self.cutoff))

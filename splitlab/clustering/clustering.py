"""The result of sphere exclusion."""

from dataclasses import dataclass

import numpy as np

from splitlab.distances import Metric


@dataclass(frozen=True, eq=False)
class Clustering:
    """Clusters of rows, numbered from 0 in the order in which their centres were chosen.

    Attributes:
        labels: the cluster of each row.
        centers: the centre row of each cluster. For connected groups, the group's lowest row.
        radius: the cutoff as a share of `diameter`, the largest distance between two rows.
        cutoff: the same in the metric's own units.
        random_state: the seed, if the order was random.
    """

    labels: np.ndarray
    centers: np.ndarray
    radius: float
    cutoff: float
    diameter: float
    metric: Metric
    order: str = "rows"
    connected: bool = False
    random_state: int | None = None
    notes: tuple[str, ...] = ()

    @property
    def n_clusters(self) -> int:
        """The number of clusters."""
        return len(self.centers)

    @property
    def counts(self) -> np.ndarray:
        """The number of rows in each cluster."""
        return np.bincount(self.labels)

    def __repr__(self) -> str:
        return f"Clustering({self.n_clusters} clusters of {len(self.labels)} rows, radius={self.radius:.4g})"

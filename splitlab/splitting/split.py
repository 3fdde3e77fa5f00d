"""The result of `partition`."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from splitlab.clustering import Clustering
from splitlab.splitting.sizes import Sizes
from splitlab.splitting.strategies.maximin import Maximin
from splitlab.splitting.strategy import Strategy


class Constraints(NamedTuple):
    """What a split had to respect. `partition(X, Random(), **split.constraints._asdict())` respects the same.

    `groups` and `stratify` are codes from 0, and `include` holds row positions.
    """

    groups: np.ndarray | None = None
    stratify: np.ndarray | None = None
    include: np.ndarray | None = None


@dataclass(frozen=True, eq=False)
class Split:
    """Row positions, from 0, in each cohort.

    Attributes:
        train: in pick order.
        test, validation: rising; validation is empty unless it was asked for.
        pick_distances: for each row of `train`, its distance to the nearest earlier pick; both rows of the
            starting pair have the pair's distance. NaN for a row that no distance chose.
        swapped_in, swapped_out: the rows that Morais–Lima–Martin moved into and out of train.
        starting_rows: the farthest pair that the picks began with; one pair for each class if stratified.
        random_state: the seed, also when it was drawn; None if none was given or needed.
        requested: the sizes asked for, which whole groups may not allow.
        clusters: the clusters that were kept together, for `ClusterShuffle`.
        notes: what the user should know about this split.
    """

    train: np.ndarray
    test: np.ndarray
    validation: np.ndarray
    pick_distances: np.ndarray
    swapped_in: np.ndarray
    swapped_out: np.ndarray
    starting_rows: np.ndarray
    strategy: Strategy
    test_strategy: Strategy | None
    random_state: int | None
    requested: Sizes
    constraints: Constraints
    clusters: Clustering | None
    notes: tuple[str, ...]

    @property
    def sizes(self) -> Sizes:
        """The sizes reached."""
        return Sizes(len(self.train), len(self.validation), len(self.test))

    @property
    def n_rows(self) -> int:
        """The number of rows in all."""
        return sum(self.sizes)

    @property
    def labels(self) -> np.ndarray:
        """For each row: "train", "validation" or "test"."""
        labels = np.full(self.n_rows, "test", dtype=object)
        labels[self.train], labels[self.validation] = "train", "validation"
        return labels

    @property
    def pick_order(self) -> np.ndarray:
        """For each row, its place in `train` counted from 1; 0 for the other rows."""
        order = np.zeros(self.n_rows, np.int64)
        order[self.train] = np.arange(1, len(self.train) + 1)
        return order

    @property
    def leaves_inner_rows(self) -> bool:
        """Whether the test rows are what maximin left over, which lie inside the training set."""
        return isinstance(self.test_strategy or self.strategy, Maximin)

    def baseline_arguments(self) -> dict[str, Any]:
        """The arguments with which `partition` makes another split of these sizes and constraints."""
        sizes = {"train_size": len(self.train), "validation_size": len(self.validation) or None}
        return sizes | self.constraints._asdict()

    def __repr__(self) -> str:
        sizes = ", ".join(f"{cohort}={rows}" for cohort, rows in self.sizes._asdict().items() if rows)
        return f"Split({self.strategy.label}: {sizes})"

"""What a strategy is, what it is asked, and what it answers."""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass, field, fields
from typing import Any, ClassVar, Literal, NamedTuple

import numpy as np

from splitlab.clustering import Clustering
from splitlab.distances import Space, Study, checked_algorithm, resolve_metric
from splitlab.engine import Groups

NO_ROWS = np.empty(0, np.int64)


class Picks(NamedTuple):
    """The rows chosen, in order, and the distance that chose each; NaN, or None for all, where none did."""

    rows: np.ndarray
    distances: np.ndarray | None = None
    swapped_in: np.ndarray = NO_ROWS
    swapped_out: np.ndarray = NO_ROWS
    starting_rows: np.ndarray = NO_ROWS


@dataclass(frozen=True, eq=False)
class Task:
    """Choose about `size` of `rows`, in whole `groups`, beginning with `include`.

    Attributes:
        rows: the pool, rising. It has at least two groups, and `include` does not fill `size`.
        notes: a strategy appends what the user should know.
    """

    study: Study
    rows: np.ndarray
    size: int
    groups: Groups
    include: np.ndarray
    generator: np.random.Generator
    notes: list[str]

    def without(self, taken: np.ndarray) -> np.ndarray:
        """The rest of the pool, rising."""
        free = np.ones(len(self.study), bool)
        free[taken] = False
        return self.rows[free[self.rows]]

    def shuffled(self, rows: np.ndarray) -> np.ndarray:
        """The groups of these rows, in a random order."""
        return self.generator.permutation(self.groups.among(rows))

    def stops(self, order: np.ndarray) -> np.ndarray:
        """The lengths, from 0, at which this order of whole groups may be cut."""
        codes = self.groups.codes[order]
        return np.flatnonzero(np.diff(codes, prepend=-1, append=-2))

    def with_start(self, picks: Picks) -> Picks:
        """Mark the farthest pair that these picks began with, unless forced rows replaced it."""
        assert picks.distances is not None
        start = NO_ROWS if len(self.include) else picks.rows[~np.isnan(picks.distances)][:2]
        return picks._replace(starting_rows=start)

    def cut(self, order: np.ndarray, distances: np.ndarray | None = None) -> Picks:
        """Stop an order of whole groups at the size nearest the request, leaving neither side empty."""
        stops = self.stops(order)
        stops = stops[stops >= max(len(self.include), 1)]
        stop = nearest_stop(stops if self.size == len(self.rows) else stops[stops < len(self.rows)], self.size)
        return Picks(order[:stop], None if distances is None else distances[:stop])


def nearest_stop(stops: np.ndarray, size: int) -> int:
    """The stop nearest to `size`; of two, the earlier."""
    return int(stops[np.abs(stops - size).argmin()])


class Parameter(NamedTuple):
    """A setting of a strategy, as the app and the command line offer it."""

    name: str
    default: Any
    title: str
    help: str
    kind: Literal["share", "count", "switch", "choice", "other"]
    choices: tuple[str, ...]


def parameter(default: Any, title: str, help: str, kind: str = "other", choices: tuple[str, ...] = ()) -> Any:
    """Declare a field of a strategy. Those of kind "other" have controls of their own."""
    return field(default=default, metadata={"title": title, "help": help, "kind": kind, "choices": choices})


@dataclass(frozen=True)
class Strategy(ABC):
    """A way to choose the training rows. Subclasses are frozen dataclasses whose fields are their parameters.

    Attributes:
        name: its name on the command line and in recipes.
        label: its name for people.
        citation: authors and year, for a methods paragraph.
        needs_y, needs_groups, needs_seed: what it cannot run without.
        ranks: whether the pick order says which rows matter most.
        holds_out_itself: whether it also chooses the test set of a three-way split, in place of Random.
    """

    name: ClassVar[str]
    label: ClassVar[str]
    citation: ClassVar[str] = ""
    needs_y: ClassVar[bool] = False
    needs_groups: ClassVar[bool] = False
    needs_seed: ClassVar[bool] = False
    ranks: ClassVar[bool] = False
    holds_out_itself: ClassVar[bool] = False

    def __post_init__(self) -> None:
        for name in ("metric", "y_metric"):
            resolve_metric(getattr(self, name, "euclidean"))
        checked_algorithm(getattr(self, "algorithm", "auto"))

    @classmethod
    def parameters(cls) -> list[Parameter]:
        """The settings that users are offered."""
        return [Parameter(each.name, each.default, **each.metadata) for each in fields(cls) if each.metadata]

    def space(self, study: Study) -> Space | None:
        """The space in which it measures, if it does."""
        return None

    def clusters(self, study: Study, groups: Groups, most_rows: int, seed: int) -> Clustering | None:
        """Clusters to keep together besides the groups; none should have more than `most_rows` rows."""
        return None

    @abstractmethod
    def select(self, task: Task) -> Picks:
        """Choose the rows."""

    def revised(self, tasks: list[Task], parts: list[Picks]) -> list[Picks]:
        """A last step that sees every class's picks at once. Without classes there is one of each."""
        return parts

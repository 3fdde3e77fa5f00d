"""A finished selection, retold step by step. Nothing is chosen here: every step follows the order it is given."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from splitlab.clustering import Clustering
from splitlab.distances import Space
from splitlab.engine import advance, between
from splitlab.splitting import Split


@dataclass(frozen=True, eq=False)
class Step:
    """One row joins the selection. Distances are measured on all rows, however few are shown.

    Attributes:
        picks: the rest of the selection.
        row: the row that joins; None for the selection before any swap.
        partner: the pick nearest to that row or, in a swap, the row that leaves.
        distance: from the row to its nearest pick; NaN if there is none, and in a swap.
        parts: that distance term by term: the X part and the y part in a joint space.
        gaps: from each shown row to its nearest pick: before the row joins, but after a swap.
        radius: the covering radius after the step.
        members: the rows that a sphere around the row takes, itself included.
    """

    picks: np.ndarray
    row: int | None
    partner: int | None
    gaps: np.ndarray
    radius: float
    distance: float = np.nan
    parts: tuple[float, ...] = ()
    members: np.ndarray = field(default_factory=lambda: np.empty(0, np.int64))


class Trace(NamedTuple):
    """The steps, and the rising rows that their gaps belong to: those asked for, and the picks."""

    steps: list[Step]
    shown: np.ndarray


def trace_picks(space: Space, order: np.ndarray, drawn: np.ndarray) -> Trace:
    """A step for each row of a pick order, with gaps for the `drawn` rows."""
    shown = np.union1d(drawn, order)
    return Trace(list(_pick_steps(space, order, shown)), shown)


def _pick_steps(space: Space, order: np.ndarray, shown: np.ndarray) -> Iterator[Step]:
    frontier = space.scan.frontier(space.rows)
    gaps = np.full(len(shown), np.inf)
    for place, (row, reach) in enumerate(zip(order.tolist(), space.between(order, shown), strict=True)):
        frontier.add(order[place : place + 1])
        radius = frontier.farthest()[1] if place + 1 < len(space) else 0.0
        step = Step(order[:place], row, None, gaps, radius)
        if place:
            to_picks = reach[np.searchsorted(shown, step.picks)]
            pair = np.array([row]), step.picks[[to_picks.argmin()]]
            parts = tuple(between([term], *pair).item() for term in space.terms)
            step = replace(step, partner=pair[1].item(), distance=float(to_picks.min()), parts=parts)
        yield step
        gaps = np.minimum(gaps, reach)
        advance()


def trace_spheres(space: Space, clusters: Clustering, most_steps: int, drawn: np.ndarray) -> Trace:
    """A step for each of the first clusters of sphere exclusion."""
    steps, shown = trace_picks(space, clusters.centers[:most_steps], drawn)
    return Trace([replace(step, members=np.flatnonzero(clusters.labels == at)) for at, step in enumerate(steps)], shown)


def trace_swaps(space: Space, split: Split, drawn: np.ndarray) -> Trace:
    """The training set before its swaps, then a step for each swap of single rows."""
    picks = np.concatenate([split.train[~np.isin(split.train, split.swapped_in)], split.swapped_out])
    everyone = np.concatenate([picks, split.swapped_in])
    shown = np.union1d(drawn, everyone)
    reach = space.between(everyone, shown)

    def measured(selection: np.ndarray) -> tuple[np.ndarray, float]:
        return reach[np.isin(everyone, selection)].min(axis=0), widest_hole(space, selection).radius

    steps = [Step(picks, None, None, *measured(picks))]
    for leaving, joining in zip(split.swapped_out.tolist(), split.swapped_in.tolist(), strict=True):
        staying = picks[picks != leaving]
        picks = np.append(staying, joining)
        steps.append(Step(staying, joining, leaving, *measured(picks)))
    return Trace(steps, shown)


class Hole(NamedTuple):
    """The row farthest from every pick, and that distance: the covering radius."""

    row: int
    radius: float


def widest_hole(space: Space, picks: np.ndarray) -> Hole:
    """Where these picks, which leave at least one row over, serve the data worst."""
    frontier = space.scan.frontier(space.rows)
    frontier.add(picks)
    return Hole(*frontier.farthest())

"""What to measure next: the unmeasured samples that add most to those already measured."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from splitlab.data import Dataset
from splitlab.data.wording import counted, quoted
from splitlab.engine import Progress
from splitlab.errors import SplitlabError
from splitlab.splitting import STRATEGIES, Strategy, partition
from splitlab.splitting.constraints import coded_groups
from splitlab.splitting.strategies import Random
from splitlab.workflow.labelling import labelled, per_row
from splitlab.workflow.recipe import Recipe
from splitlab.workflow.samples import PreparedSamples, rows_named
from splitlab.workflow.settings import Measured, Panel
from splitlab.workflow.workspace import Workspace

_NOT_MEASURED = {
    "",
    "0",
    "0.0",
    "n",
    "no",
    "f",
    "false",
    "nein",
    "non",
    "not measured",
    "unmeasured",
    "pending",
    "todo",
}


@dataclass(frozen=True, eq=False)
class Extension:
    """Samples to measure next.

    Attributes:
        measured: the samples that count as measured, their replicates included.
        ranked: those to measure, most useful first; one of each group of replicates.
        distances: from each of those to the nearest sample measured or ranked before it.
    """

    samples: PreparedSamples
    measured: np.ndarray
    ranked: np.ndarray
    distances: np.ndarray
    notes: tuple[str, ...]

    def ranking(self) -> pd.DataFrame:
        """The short list: rank, ID, row and distance."""
        usable = self.samples.usable
        columns = {"Rank": np.arange(1, len(self.ranked) + 1), "Sample": usable.ids.iloc[self.ranked].to_numpy()}
        return pd.DataFrame(columns | {"Row": usable.rows[self.ranked] + 1, "Distance": self.distances})

    def table(self) -> pd.DataFrame:
        """The input rows of the ranked samples, in rank order, followed by `rank` and `distance`."""
        usable = self.samples.usable
        ranks, distances = np.zeros(len(self.samples), int), np.full(len(self.samples), np.nan)
        ranks[self.ranked], distances[self.ranked] = np.arange(1, len(self.ranked) + 1), self.distances
        table = labelled(self.samples.dataset, {"rank": per_row(usable, ranks), "distance": per_row(usable, distances)})
        rank = table.columns[-2]
        return table[table[rank].notna()].sort_values(rank, kind="stable")


def why_unusable(strategy: type[Strategy]) -> str | None:
    """Why a strategy cannot choose what to measure, if it cannot."""
    if strategy.needs_y:
        return f"{strategy.label} looks at the target, which unmeasured samples do not have yet."
    if not (strategy.ranks or strategy is Random):
        return f"{strategy.label} divides a set in two, and does not rank samples."
    return None


def choose_next(workspace: Workspace, recipe: Recipe, progress: Progress | None = None) -> Extension:
    """Rank `recipe.measured.count` unmeasured samples. Rows forced into train count as measured."""
    settings = recipe.measured
    if reason := why_unusable(STRATEGIES[settings.strategy]):
        raise SplitlabError(f"{reason} Use Kennard–Stone.")
    marker = _feature_that_marks(workspace.dataset, settings)
    samples = workspace.samples(recipe, without=marker)
    constraints, notes = samples.constraints(recipe.selection)
    if marker:
        notes = [*notes, f"{quoted(marker)} marks the measured samples, so it is not used as a feature."]
    groups = coded_groups(constraints["groups"], len(samples))
    marked = np.concatenate([_measured(samples, settings), samples.of_rows(recipe.selection.include)])
    measured = groups.rows_of(groups.among(pd.unique(marked)))
    open_groups = np.setdiff1d(groups.codes, groups.codes[measured])
    if not len(open_groups):
        raise SplitlabError(
            f"All {len(samples):,} samples count as measured, so none is left to choose. "
            "Mark the measured ones another way."
        )
    count = min(settings.count, len(open_groups))
    if count < settings.count:
        notes = [*notes, f"Only {counted(count, 'unmeasured sample')} left, so all are listed."]
    if replicates := len(measured) - len(np.unique(marked)):
        notes = [*notes, f"{counted(replicates, 'replicate')} of measured samples count as measured too."]

    # The order is nested, so ask for enough rows to hold that many groups, and keep the first.
    enough = len(measured) + int(np.sort(groups.sizes[open_groups])[-count:].sum())
    strategy = recipe.strategy(Panel(strategy=settings.strategy), workspace.dataset)
    options: dict[str, Any] = constraints | {
        "include": measured,
        "random_state": recipe.selection.seed,
        "progress": progress,
    }
    order = np.setdiff1d(np.arange(len(samples)), measured)
    if len(open_groups) > 1:
        split = partition(samples.study, strategy, train_size=min(enough, len(samples) - 1), **options)
        order = np.concatenate([split.train[len(measured) :], split.test])
    ranked = order[np.sort(np.unique(groups.codes[order], return_index=True)[1])][:count]
    space = workspace.space(recipe, samples)
    frontier, distances = space.scan.frontier(space.rows), np.empty(count)
    frontier.add(measured)
    for place, sample in enumerate(ranked):
        distances[place] = frontier.distances(ranked[place : place + 1])[0]
        frontier.add(groups.led_by(sample))
    distances[np.isinf(distances)] = np.nan
    return Extension(samples, measured, ranked, distances, (*samples.usable.notes, *space.notes, *notes))


def _feature_that_marks(data: Dataset, settings: Measured) -> str | None:
    """The column of marks, if it is also a feature: it would move the measured samples away from all others."""
    name = str(data.column(settings.column).name) if settings.by == "column" and settings.column else None
    return name if name in data.X.columns else None


def _measured(samples: PreparedSamples, settings: Measured) -> np.ndarray:
    data = samples.dataset
    if settings.by == "ids":
        return samples.of_rows(rows_named(data, settings.ids))
    if settings.by == "target":
        if data.y is None:
            raise SplitlabError(
                "Without a target, nothing tells which samples are measured. Choose the target, "
                "or mark them by a column or by their IDs."
            )
        return samples.of_rows(np.flatnonzero(pd.DataFrame(data.y).notna().all(axis=1)))
    if settings.column is None:
        raise SplitlabError("No column is chosen to mark the measured samples. Choose one.")
    column = data.column(settings.column)
    # In a column of results, 0 is a result; only among marks does it mean "no".
    marks = column.astype(str).str.strip().str.casefold()
    results = column.dtype.kind == "f" and not column.dropna().isin([0, 1]).all()
    done = column.notna() if results else column.notna() & ~marks.isin(_NOT_MEASURED)
    if done.all() and not results:
        raise SplitlabError(
            f"Every row of {quoted(settings.column)} reads as measured. Leave it empty, or write 0 or no, "
            "for the samples that are not."
        )
    return samples.of_rows(np.flatnonzero(done))

"""Several strategies' splits of the same samples."""

import re
from dataclasses import dataclass
from functools import cached_property, partial
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from splitlab.distances import METRICS, Space
from splitlab.engine import Progress, advance, reporting
from splitlab.errors import SplitlabError
from splitlab.splitting import STRATEGIES, Split
from splitlab.workflow.labelling import labelled, per_row
from splitlab.workflow.samples import PreparedSamples
from splitlab.workflow.settings import Panel

if TYPE_CHECKING:
    import plotly.graph_objects as go

    from splitlab.workflow.recipe import Recipe
    from splitlab.workflow.workspace import Workspace

SCALINGS = {"none": "None", "standard": "Standard", "minmax": "Min–max", "robust": "Robust", "pareto": "Pareto"}


def panel_title(panel: Panel) -> str:
    """The strategy's name, followed by the settings in which the panel is its own."""

    def describe(name: str, value: object) -> str:
        if name == "scaling":
            return "unscaled" if value == "none" else f"{SCALINGS[str(value)].lower()} scaling"
        return METRICS.get(str(value), str(value)).split()[0] if name == "metric" else f"{name} {value}"

    return ", ".join([STRATEGIES[panel.strategy].label, *(describe(*item) for item in panel.departures.items())])


def panel_key(panel: Panel) -> str:
    """The same as part of a column's or a file's name."""
    words = [panel.strategy, *(f"{name}_{value}" for name, value in panel.departures.items())]
    return re.sub(r"[^\w.]+", "_", "_".join(words))


@dataclass(frozen=True, eq=False)
class Result:
    """One panel's split, or else the reason why it has none. `samples` has the panel's own scaling."""

    panel: Panel
    title: str
    key: str
    samples: PreparedSamples
    split: Split | None
    problem: str = ""


@dataclass(frozen=True, eq=False)
class Comparison:
    """What running a recipe gives. Splits count samples; `samples.usable.rows` turns those into rows of the table."""

    workspace: "Workspace"
    recipe: "Recipe"
    samples: PreparedSamples
    results: tuple[Result, ...]
    notes: tuple[str, ...]

    @property
    def splits(self) -> dict[str, Split]:
        """The splits that could be made, by their panels' titles."""
        return {result.title: result.split for result in self.results if result.split}

    @cached_property
    def space(self) -> Space:
        """The common space."""
        return self.workspace.space(self.recipe, self.samples)

    @property
    def split_notes(self) -> list[str]:
        """The splits' notes, each said once, with the panels it applies to unless it applies to all."""
        titles: dict[str, list[str]] = {}
        for title, split in self.splits.items():
            for note in split.notes:
                titles.setdefault(note, []).append(title)
        return [
            note if len(own) == len(self.splits) else f"{' and '.join(own)}: {note}" for note, own in titles.items()
        ]

    def coverage(self, progress: Progress | None = None) -> pd.DataFrame:
        """For each split, its sizes and how far its left-over samples lie from their nearest pick."""
        from splitlab.diagnostics import coverage

        def measure(split: Split) -> tuple[float, float]:
            found = coverage(self.space, split)
            return found.covering_radius, found.mean_distance

        rows = []
        with reporting(progress, len(self.splits)):
            for title, split in self.splits.items():
                rows.append(
                    (title, *split.sizes, *self.samples.splits.get((self.space, split), partial(measure, split)))
                )
                advance(1)
        columns = ["Strategy", "Selected", "Validation", "Left over", "Largest distance", "Mean distance"]
        table = pd.DataFrame(rows, columns=columns)
        return table if table["Validation"].any() else table.drop(columns="Validation")

    def table(self, title: str | None = None) -> pd.DataFrame:
        """Every input row and column, then `split` and `pick_order`: of one panel, or a pair for each of several."""
        added = {}
        for result in self._chosen(title):
            assert result.split is not None
            suffix = f"_{result.key}" if title is None and self.results[1:] else ""
            added[f"split{suffix}"] = per_row(self.samples.usable, result.split.labels)
            added[f"pick_order{suffix}"] = per_row(self.samples.usable, result.split.pick_order)
        return labelled(self.samples.dataset, added)

    def cohort_tables(self, title: str | None = None) -> dict[str, pd.DataFrame]:
        """A panel's labelled table divided by set, as "train", "test" and so on; for several, as "ks_train"."""
        chosen, tables = self._chosen(title), {}
        for result in chosen:
            table = self.table(result.title)
            for cohort, rows in table.groupby(table.columns[-2]):
                tables[f"{result.key}_{cohort}" if chosen[1:] else str(cohort)] = rows
        return tables

    def _chosen(self, title: str | None) -> list[Result]:
        chosen = [result for result in self.results if title in (None, result.title)]
        if not chosen:
            raise SplitlabError(f"There is no panel {title!r}. Choose from {', '.join(map(repr, self.splits))}.")
        if not any(result.split for result in chosen):
            raise SplitlabError(chosen[0].problem)
        return [result for result in chosen if result.split]

    def fates(self, samples: np.ndarray) -> pd.DataFrame:
        """What became of these samples under each strategy."""
        fates = {"Sample": self.samples.usable.ids.iloc[samples].to_numpy()}
        for title, split in self.splits.items():
            order, cohorts = split.pick_order[samples], split.labels[samples]
            fates[title] = np.where(order > 0, np.char.add("pick ", order.astype(str)), cohorts)
        return pd.DataFrame(fates)

    def figure(self) -> "go.Figure":
        """The panels side by side, in the recipe's view."""
        from splitlab.workflow.picture import comparison_picture

        return comparison_picture(self).figure

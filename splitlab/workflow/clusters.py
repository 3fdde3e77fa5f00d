"""Clusters for a recipe, the folds or split made of them, and how hard a test those are."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from splitlab import clustering
from splitlab.clustering import Clustering, SphereExclusion
from splitlab.clustering.sweep import OrderDependence, PairwiseDistances, log_grid
from splitlab.data.wording import counted
from splitlab.engine import rounded
from splitlab.errors import SplitlabError
from splitlab.splitting import cluster_folds, partition, random_folds, resolve_sizes
from splitlab.splitting.constraints import as_groups
from splitlab.splitting.strategies import ClusterShuffle, Random
from splitlab.workflow.labelling import labelled, per_row
from splitlab.workflow.recipe import Recipe
from splitlab.workflow.settings import Panel
from splitlab.workflow.workspace import Workspace

_PANEL = Panel(strategy="cluster")
_MOSTLY_ALONE = 0.8


@dataclass(frozen=True, eq=False)
class Parts:
    """A division of the samples: a code into `names` for each, and the sizes that were asked for."""

    codes: np.ndarray
    names: tuple[str, ...]
    requested: np.ndarray

    def sizes(self) -> pd.DataFrame:
        """Requested against reached."""
        reached = np.bincount(self.codes, minlength=len(self.names))
        return pd.DataFrame({"Set": self.names, "Requested": self.requested, "Reached": reached})


class ClusterPlan:
    """The recipe's clusters. Everything else is worked out when it is first asked for."""

    def __init__(self, workspace: Workspace, recipe: Recipe) -> None:
        self.workspace, self.recipe = workspace, recipe
        self.samples = workspace.samples(recipe)
        self.space = workspace.space(recipe, self.samples)
        strategy = recipe.strategy(_PANEL, workspace.dataset)
        assert isinstance(strategy, ClusterShuffle)
        self.strategy = strategy
        self._options: dict[str, Any] = {"order": strategy.order, "connected": strategy.connected}
        self._options["random_state"] = recipe.selection.seed
        self._method = SphereExclusion(self.space, **self._options)
        self._groups = self.samples.constraints(recipe.selection)[0]["groups"]

    @cached_property
    def _most_rows(self) -> int:
        """The size of the smallest set that a cluster has to fit in."""
        selection, count = self.recipe.selection, len(self.samples)
        if self.recipe.folding.use != "split":
            return -(-count // self.recipe.folding.folds)
        return min(
            filter(None, resolve_sizes(count, selection.train_size, selection.test_size, selection.validation_size))
        )

    def _clusters_by(self, strategy: ClusterShuffle) -> Clustering:
        groups = as_groups(self._groups, self.space.matrix)
        return strategy.clusters(self.samples.study, groups, self._most_rows, self.recipe.selection.seed)

    @cached_property
    def clusters(self) -> Clustering:
        """The clusters."""
        return self._clusters_by(self.strategy)

    @cached_property
    def balanced_radius(self) -> float:
        """The automatic radius for these folds or sizes."""
        automatic = self.recipe.with_parameters("cluster", radius="auto", cutoff=None)
        return ClusterPlan(self.workspace, automatic).clusters.radius

    @property
    def summary(self) -> str:
        """The clusters in one line."""
        counts = self.clusters.counts
        kind = "connected group" if self.clusters.connected else "cluster"
        alone = counted(int((counts == 1).sum()), "singleton")
        return (
            f"{counts.sum():,} samples in {counted(len(counts), kind)}: {alone}, and {counts.max():,} in the largest."
        )

    def radius_steps(self) -> list[float]:
        """Round radii on a log scale for a slider, the present one among them."""
        steps = {float(f"{radius:.2g}") for radius in log_grid(self.space, 240)}
        return sorted({0.0, *steps, self.clusters.radius})

    def tuned(self, n_clusters: int) -> Clustering:
        """The clustering nearest to a number of clusters."""
        return clustering.tune_radius(self.space, n_clusters, **self._options)

    def sweep(self) -> pd.DataFrame:
        """The radius sweep."""
        return self.space.memo.get(
            ("sweep", self._method.key), lambda: clustering.radius_sweep(self.space, **self._options)
        )

    def pairwise_distances(self) -> PairwiseDistances:
        """The distances between pairs of samples, or between those of a sample of them."""
        return self.space.memo.get("pairwise", lambda: clustering.pairwise_distances(self.space))

    def order_dependence(self) -> OrderDependence:
        """How the clusters change when the rows are shuffled."""
        cutoff, seed = self.clusters.cutoff, self.recipe.selection.seed
        key = ("order dependence", self._method.key, cutoff, seed)
        return self.space.memo.get(key, lambda: clustering.order_dependence(self.space, cutoff=cutoff, **self._options))

    @cached_property
    def parts(self) -> Parts:
        """The folds, or the split, of whole clusters."""
        count, folds, selection = len(self.samples), self.recipe.folding.folds, self.recipe.selection
        if self.recipe.folding.use != "split":
            codes = cluster_folds(self.samples.study, folds, self.strategy, self._groups, selection.seed)[0]
            return Parts(
                codes, tuple(f"Fold {fold + 1}" for fold in range(folds)), np.bincount(np.arange(count) % folds)
            )
        split = self.workspace.split(self.recipe, _PANEL, self.samples)
        codes = np.zeros(count, int)
        codes[split.test], codes[split.validation] = 1, 2
        requested = [rows for rows in (split.requested.train, split.requested.test, split.requested.validation) if rows]
        return Parts(codes, ("Train", "Test", "Validation")[: len(requested)], np.array(requested))

    def gaps(self) -> dict[str, np.ndarray]:
        """Each test sample's distance to its nearest training sample: by cluster, and at random."""
        selection, folding = self.recipe.selection, self.recipe.folding
        if folding.use == "split":
            split = self.workspace.split(self.recipe, _PANEL, self.samples)
            baseline = partition(
                self.samples.study, Random(), random_state=selection.seed, **split.baseline_arguments()
            )
            return {
                name: self.space.nearest(each.test, each.train)
                for name, each in (("By cluster", split), ("At random", baseline))
            }

        def across(codes: np.ndarray) -> np.ndarray:
            pairs = ((np.flatnonzero(codes == fold), np.flatnonzero(codes != fold)) for fold in range(folding.folds))
            return np.concatenate([self.space.nearest(test, train) for test, train in pairs])

        def at_random() -> np.ndarray:
            return across(random_folds(self.space.matrix, folding.folds, self._groups, selection.seed))

        key = ("random gaps", folding.folds, selection.seed, selection.keep_together, selection.stratify)
        return {"By cluster": across(self.parts.codes), "At random": self.space.memo.get(key, at_random)}

    def gap_table(self, gaps: dict[str, np.ndarray]) -> pd.DataFrame:
        """The closest test–train pair, the typical gap, and the share of test samples within the radius."""
        cutoff = rounded(self.clusters.cutoff)
        rows = [(name, each.min(), np.median(each), (each <= cutoff).mean()) for name, each in gaps.items()]
        return pd.DataFrame(rows, columns=["Division", "Closest pair", "Median distance", "Within the radius"])

    def advice(self) -> tuple[str, float] | None:
        """A sentence and a radius to try, if these clusters make a poor division."""
        counts, total = self.clusters.counts, len(self.samples)
        alone = np.count_nonzero(counts == 1) / total
        if counts.max() > 1.25 * self._most_rows + 1:
            sentence = (
                f"One cluster holds {counts.max():,} of {total:,} samples, but the smallest set has room for "
                f"{self._most_rows:,}, so the sizes cannot be met."
            )
        elif alone >= _MOSTLY_ALONE:
            sentence = f"{alone:.0%} of the samples are alone in their cluster: this is hardly unlike a random split."
        else:
            return None
        return sentence, self.balanced_radius

    def table(self) -> pd.DataFrame:
        """Every input row and column, then `cluster` from 1; if they are used, `is_centre` and `fold` or `split`."""
        usable, centres = self.samples.usable, np.zeros(len(self.samples), bool)
        centres[self.clusters.centers] = True
        added = {"cluster": per_row(usable, self.clusters.labels + 1), "is_centre": per_row(usable, centres)}
        if self.recipe.folding.use == "none":
            del added["is_centre"]
        elif not self.problem and self.recipe.folding.use == "folds":
            added["fold"] = per_row(usable, self.parts.codes + 1)
        elif not self.problem:
            added["split"] = per_row(
                usable, np.array([name.lower() for name in self.parts.names], object)[self.parts.codes]
            )
        return labelled(self.samples.dataset, added)

    @cached_property
    def problem(self) -> str:
        """Why there are no folds or no split, if there are none."""
        try:
            if self.recipe.folding.use != "none":
                self.parts  # noqa: B018
        except SplitlabError as error:
            return str(error)
        return ""

    @property
    def notes(self) -> list[str]:
        """What the user should know."""
        selection = self.recipe.selection
        notes = [*self.samples.usable.notes, *self.samples.constraints(selection)[1], *self.clusters.notes]
        if self.recipe.folding.use == "folds" and (selection.stratify or selection.include):
            notes.append("Stratification and forced rows apply to a train–test split, not to folds.")
        return notes

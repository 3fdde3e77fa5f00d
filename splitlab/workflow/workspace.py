"""A dataset and everything worked out from it, so that a change of settings redoes only what it must."""

import math
from dataclasses import replace
from functools import cached_property
from typing import Any

from splitlab.data import Dataset, usable
from splitlab.data.wording import quoted
from splitlab.distances import Memo, Space
from splitlab.engine import Progress, part_of
from splitlab.errors import SplitlabError
from splitlab.splitting import STRATEGIES, Split, Strategy, partition
from splitlab.workflow.comparison import Comparison, Result, panel_key, panel_title
from splitlab.workflow.recipe import Recipe
from splitlab.workflow.samples import PreparedSamples
from splitlab.workflow.settings import Panel, Selection


class Workspace:
    """Runs recipes on one dataset. Its memory is bounded: the results least recently used are dropped.

    Attributes:
        memo: for long results, such as an evaluation, keyed by the settings that they depend on.
    """

    def __init__(self, dataset: Dataset) -> None:
        self.dataset = dataset
        self.memo = Memo(24)
        self._usable = Memo(2)
        self._samples = Memo(6 if dataset.X.size < 20_000_000 else 2)

    def samples(
        self, recipe: Recipe, *, needs_target: bool = False, scaling: Any = None, without: str | None = None
    ) -> PreparedSamples:
        """The usable samples, prepared.

        Args:
            needs_target: set aside those without a target.
            without: a feature to leave out.
        """
        data, selection = self.dataset, recipe.selection
        preparation = recipe.preparation.model_copy(update={"scaling": scaling or recipe.scaling(data)})
        # Without gaps in the target the samples are the same either way, and so are all searches on them.
        rows = {"needs_target": needs_target and self._target_has_gaps, "impute": preparation.impute}
        key = (*rows.values(), frozenset(selection.exclude), without)

        def make() -> PreparedSamples:
            kept = self._usable.get(key, lambda: usable(_without(data, without), exclude=selection.exclude, **rows))
            return PreparedSamples(data, kept, preparation)

        return self._samples.get((key, preparation), make)

    @cached_property
    def _target_has_gaps(self) -> bool:
        y = self.dataset.y
        return y is not None and bool((y.isna() | y.isin([-math.inf, math.inf])).to_numpy().any())

    def space(self, recipe: Recipe, samples: PreparedSamples) -> Space:
        """The samples under the recipe's metric: the common space, in which all strategies are measured."""
        return samples.study.space(recipe.distance.named(recipe.metric_name(self.dataset)))

    def compare(self, recipe: Recipe, progress: Progress | None = None, *, needs_target: bool = False) -> Comparison:
        """Run every panel on the same samples. A panel that cannot run says why, and the others still do."""
        selection = recipe.selection
        if not selection.panels:
            raise SplitlabError("No strategy is chosen. Choose at least one.")
        names = [panel.strategy for panel in selection.panels]
        names += [selection.test_strategy] if selection.test_strategy and selection.validation_size else []
        needs_target = needs_target or any(STRATEGIES[name].needs_y for name in names)
        samples = self.samples(recipe, needs_target=needs_target)
        notes = samples.constraints(selection)[1]
        if "kmeans" in names and recipe.metric_name(self.dataset) != "euclidean":
            notes = [*notes, "K-means is always Euclidean; the chosen metric applies to the other strategies."]
        results = []
        for place, panel in enumerate(selection.panels):
            share = progress and part_of(progress, place, len(selection.panels))
            title, key = panel_title(panel), panel_key(panel)
            try:
                own = self.samples(recipe, needs_target=needs_target, scaling=panel.scaling)
                results.append(Result(panel, title, key, own, self.split(recipe, panel, own, share)))
            except SplitlabError as error:
                results.append(Result(panel, title, key, samples, None, str(error)))
        return Comparison(self, recipe, samples, tuple(results), (*samples.usable.notes, *notes))

    def split(self, recipe: Recipe, panel: Panel, samples: PreparedSamples, progress: Progress | None = None) -> Split:
        """One panel's split."""
        selection = recipe.selection
        strategy = recipe.strategy(panel, self.dataset)
        first = None
        if selection.test_strategy:
            first = recipe.strategy(Panel(strategy=selection.test_strategy), self.dataset)
        constraints = samples.constraints(selection)[0]
        for each in filter(None, (strategy, first)):
            _check_needs(each, samples, constraints)
        sizes = {name: getattr(selection, name) for name in ("train_size", "test_size", "validation_size")}
        seeded = strategy.needs_seed or selection.validation_size is not None
        key = (strategy, first, repr(sizes), selection.seed if seeded else None, _constraint_key(selection))
        return samples.splits.get(
            key,
            lambda: partition(
                samples.study,
                strategy,
                test_strategy=first,
                random_state=selection.seed if seeded else None,
                progress=progress,
                **sizes,
                **constraints,
            ),
        )


def _without(data: Dataset, feature: str | None) -> Dataset:
    if feature is None:
        return data
    kept = data.X.columns != feature
    if not kept.any():
        raise SplitlabError(f"Apart from {quoted(feature)} there are no features. Choose some.")
    return replace(
        data, X=data.X.loc[:, kept], wavelengths=None if data.wavelengths is None else data.wavelengths[kept]
    )


def _constraint_key(selection: Selection) -> tuple[Any, ...]:
    return selection.keep_together, selection.stratify, selection.include


def _check_needs(strategy: Strategy, samples: PreparedSamples, constraints: dict[str, Any]) -> None:
    """`partition`'s own refusals, in the words of someone who has a table rather than arguments."""
    if strategy.needs_y and samples.usable.y is None:
        raise SplitlabError(f"{strategy.label} needs a target. Choose a target column, or use Kennard–Stone.")
    if strategy.needs_groups and constraints["groups"] is None:
        raise SplitlabError(f"{strategy.label} needs groups. Choose a groups column, or use Random.")

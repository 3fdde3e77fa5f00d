"""Flags and a file become a recipe and its data."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from splitlab.cli.flags import Flag
from splitlab.data import Source
from splitlab.splitting import STRATEGIES
from splitlab.workflow import Recipe, Workspace
from splitlab.workflow.replay import open_data
from splitlab.workflow.samples import ids_in, rows_named


@dataclass
class Job:
    """A recipe, the workspace to run it in, and the values of the flags that are no setting."""

    recipe: Recipe
    workspace: Workspace
    extras: dict[str, Any]

    def ids(self, flag: str) -> tuple[str, ...]:
        """The IDs given with a flag, typed or in files named after an @."""
        data = self.workspace.dataset
        ids: list[str] = []
        for text in self.extras.get(flag, ()):
            in_file = text.startswith("@") and not data.ids.eq(text).any()
            ids += ids_in(Source.from_path(text[1:]).text() if in_file else text, data)
        return tuple(ids)

    def saved_recipe(self) -> Recipe:
        """The recipe as it is written to a file."""
        targets = self.extras.get("targets")
        origin = {"targets": targets and Path(targets).name, "targets_sheet": self.extras.get("targets_sheet")}
        return self.recipe.completed(self.workspace.dataset, **origin)


def start(file: Path, given: dict[Flag, Any], recipe: Recipe) -> Job:
    """Apply the flags to a command's default recipe, and read the file."""
    parts: dict[str, dict[str, Any]] = {}
    for flag, value in given.items():
        part, _, field = flag.path.partition(".")
        parts.setdefault(part, {})[field or flag.key] = value
    extras, parameters = parts.pop("", {}), parts.pop("parameters", {})
    recipe = _with_parameters(recipe.changed(**parts), parameters)
    targets = Source.from_path(extras["targets"]) if "targets" in extras else None
    data = open_data(recipe, Source.from_path(file), targets, extras.get("targets_sheet"))
    job = Job(recipe, Workspace(data), extras)
    job.recipe = recipe.changed(selection={name: rows_named(data, job.ids(name)) for name in ("include", "exclude")})
    return job


def _with_parameters(recipe: Recipe, parameters: dict[str, Any]) -> Recipe:
    selection = recipe.selection
    chosen: dict[str, list[Any]] = {
        "split": [*(panel.strategy for panel in selection.panels), selection.test_strategy],
        "cluster": ["cluster"],
    }
    strategies = [name for name in chosen.get(recipe.task, [recipe.measured.strategy]) if name]
    for name, value in parameters.items():
        owners = [strategy for strategy in STRATEGIES if name in selection.parameters_of(strategy)]
        for strategy in [each for each in owners if each in strategies] or owners:
            recipe = recipe.with_parameters(strategy, **{name: value})
    return recipe

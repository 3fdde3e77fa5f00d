"""Flags and a file become a recipe and its data."""

import sys
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from splitlab.cli.flags import Flag
from splitlab.data import Source
from splitlab.splitting import STRATEGIES
from splitlab.workflow import Recipe, Workspace
from splitlab.workflow.replay import open_data
from splitlab.workflow.samples import ids_in, rows_named
from splitlab.workflow.snippet import python_snippet


@dataclass
class Job:
    """A recipe, the workspace to run it in, and the values of the flags that are no setting."""

    recipe: Recipe
    workspace: Workspace
    extras: dict[str, Any]
    notes: list[str] = field(default_factory=list)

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

    def snippet(self) -> str:
        """Python code that does the same, from any folder."""
        files = {"name": self.extras["file"], "targets": self.extras.get("targets")}
        paths = {key: str(Path(file).resolve()) for key, file in files.items() if file and Path(file).is_file()}
        return python_snippet(self.saved_recipe(), **paths)


def read_source(file: Path) -> Source:
    """A file, or standard input for a dash."""
    return Source.from_stream(sys.stdin.buffer) if file == Path("-") else Source.from_path(file)


def start(file: Path, given: dict[Flag, Any], recipe: Recipe) -> Job:
    """Apply the flags to a command's default recipe, and read the file."""
    parts: dict[str, dict[str, Any]] = {}
    for flag, value in given.items():
        part, _, name = flag.path.partition(".")
        parts.setdefault(part, {})[name or flag.key] = value
    extras, parameters = parts.pop("", {}), parts.pop("parameters", {})
    recipe = _with_parameters(recipe.changed(**parts), parameters)
    targets = Source.from_path(extras["targets"]) if "targets" in extras else None
    data = open_data(recipe, read_source(file), targets, extras.get("targets_sheet"))
    job = Job(recipe, Workspace(data), extras | {"file": file})
    job.recipe = recipe.changed(selection={name: rows_named(data, job.ids(name)) for name in ("include", "exclude")})
    return job


def _with_parameters(recipe: Recipe, parameters: dict[str, Any]) -> Recipe:
    selection = recipe.selection
    strategies = {panel.strategy for panel in recipe.panels_in_use}
    for name, value in parameters.items():
        owners = [strategy for strategy in STRATEGIES if name in selection.parameters_of(strategy)]
        for strategy in [each for each in owners if each in strategies] or owners:
            recipe = recipe.with_parameters(strategy, **{name: value})
    return recipe

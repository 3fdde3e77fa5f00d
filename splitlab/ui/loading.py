"""The files behind a table, and which settings carry over from one table to the next."""

from contextlib import suppress
from dataclasses import dataclass

from splitlab.data import SAMPLES, Reading, Roles, Source, Table, parse
from splitlab.errors import SplitlabError
from splitlab.workflow import Recipe
from splitlab.workflow.replay import parse_targets


@dataclass(frozen=True)
class Files:
    """A table's file, the name of the sample if it is one, and any second file of targets."""

    source: Source
    sample: str | None = None
    targets: Source | None = None
    targets_sheet: str | None = None


@dataclass(frozen=True)
class Loaded:
    """The files, parsed."""

    files: Files
    table: Table
    second: Table | None

    @classmethod
    def read(cls, files: Files, reading: Reading) -> "Loaded":
        """Parse the files."""
        return cls(files, parse(files.source, reading), parse_targets(files.targets, files.targets_sheet, reading))


@dataclass(frozen=True)
class Refused:
    """A file that could not be used, kept so that the user can say how to read it."""

    files: Files
    reading: Reading
    reason: str
    table: Table | None = None


def read_like(old: Loaded, reading: Reading, files: Files) -> tuple[Reading, Loaded] | None:
    """A file read with the last one's sheet and missing-value codes, if that gives the same columns."""
    kept = Reading(sheet=reading.sheet, missing=reading.missing)
    if kept != Reading() and not files.sample:
        with suppress(SplitlabError):
            if (new := Loaded.read(files, kept)).table.names == old.table.names:
                return kept, new
    return None


def carried_over(recipe: Recipe, id_column: str | None, old: Loaded, new: Loaded) -> Recipe:
    """The settings that still make sense for another table."""
    if old.table.names != new.table.names or old.files.sample != new.files.sample:
        return _for_other_columns(recipe, new)
    # The same columns, so a corrected or extended file. Marked rows stay only if they are the same samples.
    if id_column in old.table.positions:
        position = old.table.positions[id_column]
        same_rows = old.table.text(position).equals(new.table.text(position))
    else:
        same_rows = (len(old.table), old.table.name) == (len(new.table), new.table.name)
    if not same_rows:
        recipe = recipe.changed(selection={"include": (), "exclude": ()})
    old_targets, new_targets = (None if each.second is None else each.second.names for each in (old, new))
    if old_targets != new_targets:
        recipe = recipe.changed(roles={"target": None, "classes": None, "join": None})
    return recipe


def _for_other_columns(recipe: Recipe, new: Loaded) -> Recipe:
    selection = recipe.selection
    sizes = {name: getattr(selection, name) for name in ("train_size", "test_size", "validation_size")}
    if sum(size for size in sizes.values() if isinstance(size, int)) >= len(new.table):
        sizes = {"train_size": 0.2}
    parameters = {name: values for name, values in selection.parameters.items() if name != "cluster"}
    return Recipe(
        roles=SAMPLES[new.files.sample].roles if new.files.sample else Roles(),
        selection={"panels": selection.panels, "seed": selection.seed, "parameters": parameters, **sizes},
        measured={"count": recipe.measured.count},
        folding=recipe.folding,
        evaluation=recipe.evaluation,
    )

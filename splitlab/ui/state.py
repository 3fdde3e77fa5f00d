"""What one visitor has loaded and chosen. Nothing here is shared between visitors."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Any, ClassVar

import streamlit as st

from splitlab.data import SAMPLES, Dataset, Reading, Roles, Source, Table, assign, parse, sample_source
from splitlab.errors import SplitlabError
from splitlab.workflow import Recipe, Workspace
from splitlab.workflow.replay import reopen

_MOST_UNDONE = 100


@dataclass(frozen=True)
class Files:
    """A table's file, the name of the sample if it is one, and any second file of targets."""

    source: Source
    sample: str | None = None
    targets: Source | None = None
    targets_sheet: str | None = None


@dataclass(frozen=True)
class Refused:
    """A file that could not be used, kept so that the user can say how to read it."""

    files: Files
    reading: Reading
    reason: str
    table: Table | None = None


class Session:
    """The data, and one recipe that holds every setting, so that none is lost on a change of page.

    Attributes:
        refused: the last file or reading that failed. The data from before it stay loaded.
        waiting: a recipe that was opened before its data.
        highlighted: rows of the table that were lassoed.
        report: the last HTML report made of these data, and its recipe.
        messages: things to say once, as (is a refusal, text).
    """

    opening_file: ClassVar[Source | None] = None

    def __init__(self) -> None:
        self.recipe = Recipe(selection={"train_size": 0.2})
        self.refused: Refused | None = None
        self.waiting: Recipe | None = None
        self.highlighted: tuple[int, ...] = ()
        self.messages: list[tuple[bool, str]] = []
        self.report: tuple[Recipe, str] | None = None
        self.uploaded: Files | None = None
        self._undone: list[dict[str, tuple[int, ...]]] = []
        self._workspace: Workspace | SplitlabError = SplitlabError("No data are loaded.")
        self.load_sample("boston")
        if self.opening_file:
            self.load(Files(self.opening_file))

    @property
    def workspace(self) -> Workspace:
        """The workspace for the data, or else the refusal that the chosen roles met."""
        if isinstance(self._workspace, SplitlabError):
            raise SplitlabError(str(self._workspace))
        return self._workspace

    @property
    def dataset(self) -> Dataset | None:
        """The data, unless the chosen roles leave none."""
        return None if isinstance(self._workspace, SplitlabError) else self._workspace.dataset

    @property
    def roles(self) -> Roles:
        """The roles, with the guesses filled in if there are any."""
        return self.dataset.roles if self.dataset else self.recipe.roles

    def update(self, **parts: Any) -> None:
        """Change settings, as `Recipe.changed` does. Forcing and excluding rows can be undone."""
        before, self.recipe = self.recipe, self.recipe.changed(**parts)
        rows = {"include": before.selection.include, "exclude": before.selection.exclude}
        if rows != {name: getattr(self.recipe.selection, name) for name in rows}:
            self._undone = [*self._undone[-_MOST_UNDONE:], rows]
        if self.recipe.roles != before.roles:
            self._assign()

    def mark(self, rows: Iterable[int], fate: str | None) -> None:
        """Force rows of the table into train ("include"), leave them out ("exclude"), or free them (None)."""
        marked = dict.fromkeys(int(row) for row in rows)
        lists = {name: getattr(self.recipe.selection, name) for name in ("include", "exclude")}
        lists = {
            name: (*(row for row in old if row not in marked), *(marked if name == fate else ()))
            for name, old in lists.items()
        }
        self.update(selection=lists)
        self.highlighted = ()

    def exclude(self, rows: Iterable[int]) -> None:
        """Leave out rows of the table, counted from 0. `undo` takes it back."""
        self.mark(rows, "exclude")

    @property
    def can_undo(self) -> bool:
        """Whether there is any forcing or excluding to take back."""
        return bool(self._undone)

    def undo(self) -> None:
        """Take back the last forcing or excluding of rows."""
        if self._undone:
            self.recipe = self.recipe.changed(selection=self._undone.pop())

    def recipe_saver(self, task: str) -> Callable[[], Recipe]:
        """A function that gives the present recipe as it is written to a file. That digests all the data."""
        files, recipe, data = self.files, self.recipe, self.workspace.dataset
        origin = {
            "sample": files.sample,
            "targets": files.targets and files.targets.name,
            "targets_sheet": files.targets_sheet,
        }
        return lambda: recipe.changed(task=task).completed(data, **origin)

    def load_sample(self, name: str) -> None:
        """Switch to a built-in sample."""
        self.load(Files(sample_source(name), sample=name))

    def load(self, files: Files, reading: Reading | None = None, *, anyway: bool = False) -> None:
        """Switch to a file, or to another reading of it. With `anyway`, even if it has no features yet."""
        if self.waiting and self._replay(self.waiting, files):
            return
        reading, table = reading or Reading(), None
        try:
            table = parse(files.source, reading)
            second = files.targets and parse(files.targets, Reading(sheet=files.targets_sheet, missing=reading.missing))
            recipe = self._recipe_for(files, table, second).changed(reading=reading)
            if not anyway:
                data = assign(table, recipe.roles, second)
        except SplitlabError as error:
            self.refused = Refused(files, reading, str(error), table)
            return
        self._adopt(files, recipe, table, second)
        self._assign(None if anyway else data)

    def _recipe_for(self, files: Files, table: Table, second: Table | None) -> Recipe:
        """The settings that still make sense for another table."""
        recipe, old = self.recipe, getattr(self, "table", None)
        if old is not None and old.names == table.names and files.sample == self.files.sample:
            # The same columns, so a corrected or extended file. Marked rows stay if they are the same samples.
            position = table.positions.get(self.roles.id or "")
            same_rows = len(old) == len(table) and (
                old.text(position).equals(table.text(position)) if position is not None else old.name == table.name
            )
            recipe = recipe if same_rows else recipe.changed(selection={"include": (), "exclude": ()})
            if (second and second.names) == (self.second and self.second.names):
                return recipe
            return recipe.changed(roles={"target": None, "classes": None, "join": None})
        selection = recipe.selection
        sizes = {name: getattr(selection, name) for name in ("train_size", "test_size", "validation_size")}
        if sum(size for size in sizes.values() if isinstance(size, int)) >= len(table):
            sizes = {"train_size": 0.2, "test_size": None, "validation_size": None}
        parameters = {name: values for name, values in selection.parameters.items() if name != "cluster"}
        kept = {"panels": selection.panels, "seed": selection.seed, "parameters": parameters, **sizes}
        roles = SAMPLES[files.sample].roles if files.sample else Roles()
        return Recipe(roles=roles, selection=kept, folding=recipe.folding, evaluation=recipe.evaluation)

    def _adopt(self, files: Files, recipe: Recipe, table: Table, second: Table | None) -> None:
        if recipe.selection.include + recipe.selection.exclude == ():
            self._undone = []
        self.files, self.recipe, self.table, self.second = files, recipe, table, second
        self.uploaded = self.uploaded if files.sample else files
        self.refused, self.highlighted = None, ()

    def _assign(self, data: Dataset | None = None) -> None:
        self.report = None
        try:
            self._workspace = Workspace(data or assign(self.table, self.recipe.roles, self.second))
        except SplitlabError as error:
            self._workspace = SplitlabError(str(error))

    def open_recipe(self, recipe: Recipe) -> None:
        """Restore a saved recipe, now if its data are at hand, and otherwise once they are uploaded."""
        origin = recipe.origin
        if origin and origin.sample in SAMPLES:
            self._replay(recipe, Files(sample_source(origin.sample), origin.sample))
        elif origin is None or (self.uploaded and self._is_for(recipe, self.uploaded)):
            self._replay(recipe, self.files if origin is None else self.uploaded)  # type: ignore[arg-type]
        else:
            self.waiting = recipe

    @staticmethod
    def _is_for(recipe: Recipe, files: Files) -> bool:
        try:
            return not reopen(recipe, files.source, files.targets)[1]
        except SplitlabError:
            return False

    def apply_waiting(self) -> None:
        """Use the waiting recipe on the data loaded now."""
        if self.waiting:
            self._replay(self.waiting, self.files)

    def _replay(self, recipe: Recipe, files: Files) -> bool:
        origin = recipe.origin
        if files.sample and origin and files.sample != origin.sample and files is not self.files:
            return False
        try:
            data, difference = reopen(recipe, files.source, files.targets)
        except SplitlabError as error:
            self.messages.append((True, f"The recipe was not applied. {error}"))
            return False
        files = replace(files, targets_sheet=origin.targets_sheet if origin else files.targets_sheet)
        second = files.targets and parse(
            files.targets, Reading(sheet=files.targets_sheet, missing=data.reading.missing)
        )
        table = parse(files.source, data.reading) if second else data.parsed
        self._adopt(files, recipe.changed(reading=data.reading, origin=None), table, second)
        self._assign(data)
        self.waiting, self._undone = None, []
        self.messages.append(
            (bool(difference), difference or "The recipe is restored, on the data that it was saved with.")
        )
        return True


def current() -> Session:
    """This visitor's session."""
    if "session" not in st.session_state:
        st.session_state["session"] = Session()
    return st.session_state["session"]

"""What one visitor has loaded and chosen. Nothing here is shared between visitors."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from typing import Any, ClassVar

import streamlit as st

from splitlab.data import SAMPLES, Dataset, Reading, Roles, Source, Table, assign, sample_source
from splitlab.errors import SplitlabError
from splitlab.ui.loading import Files, Loaded, Refused, carried_over, read_like
from splitlab.workflow import Recipe, Workspace
from splitlab.workflow.replay import reopen

_MOST_UNDONE = 100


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
        self.recipe = Recipe(roles=SAMPLES["boston"].roles, selection={"train_size": 0.2})
        self.refused: Refused | None = None
        self.waiting: Recipe | None = None
        self.highlighted: tuple[int, ...] = ()
        self.messages: list[tuple[bool, str]] = []
        self.report: tuple[Recipe, str] | None = None
        self.uploaded: Files | None = None
        self._left_at: Recipe | None = None
        self._undone: list[dict[str, tuple[int, ...]]] = []
        self.loaded = Loaded.read(Files(sample_source("boston"), "boston"), Reading())
        self._workspace: Workspace | SplitlabError
        self._assign()
        if self.opening_file:
            self.load(Files(self.opening_file))

    @property
    def files(self) -> Files:
        """The files in use."""
        return self.loaded.files

    @property
    def table(self) -> Table:
        """Their table, before any column has a role."""
        return self.loaded.table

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

    def return_to_upload(self) -> None:
        """Switch from a sample back to the user's file, with the settings that it was left at."""
        if self.uploaded and self._left_at:
            self._adopt(Loaded.read(self.uploaded, self._left_at.reading), self._left_at, None)

    def load(self, files: Files, reading: Reading | None = None, *, anyway: bool = False) -> None:
        """Switch to a file, or to another reading of it. With `anyway`, even if it has no features yet."""
        if self.waiting and not files.sample and self._replay(self.waiting, files):
            return
        again = None if reading else read_like(self.loaded, self.recipe.reading, files)
        reading, new = again or (reading or Reading(), None)
        try:
            new = new or Loaded.read(files, reading)
            recipe = carried_over(self.recipe, self.roles.id, self.loaded, new).changed(reading=reading)
            data = None if anyway else assign(new.table, recipe.roles, new.second)
        except SplitlabError as error:
            self.refused = Refused(files, reading, str(error), None if new is None else new.table)
            return
        self._adopt(new, recipe, data)

    def _adopt(self, loaded: Loaded, recipe: Recipe, data: Dataset | None) -> None:
        self._left_at = self._left_at if self.files.sample else self.recipe
        self.loaded, self.recipe = loaded, recipe
        self.uploaded = self.uploaded if loaded.files.sample else loaded.files
        self.refused, self.highlighted, self._undone = None, (), []
        self._assign(data)

    def _assign(self, data: Dataset | None = None) -> None:
        self.report = None
        try:
            self._workspace = Workspace(data or assign(self.table, self.recipe.roles, self.loaded.second))
        except SplitlabError as error:
            self._workspace = SplitlabError(str(error))

    def open_recipe(self, recipe: Recipe) -> None:
        """Restore a saved recipe, now if its data are at hand, and otherwise once they are uploaded."""
        origin, self.waiting = recipe.origin, recipe
        if origin is None:
            self.apply_waiting()
        elif origin.sample and origin.sample in SAMPLES:
            self._replay(recipe, Files(sample_source(origin.sample), origin.sample))
        elif self.uploaded:
            with suppress(SplitlabError):
                if not reopen(recipe, self.uploaded.source, self.uploaded.targets)[1]:
                    self._replay(recipe, self.uploaded)

    def apply_waiting(self) -> None:
        """Use the waiting recipe on the data loaded now."""
        if self.waiting:
            self._replay(self.waiting, self.files)

    def _replay(self, recipe: Recipe, files: Files) -> bool:
        try:
            data, difference = reopen(recipe, files.source, files.targets)
        except SplitlabError as error:
            self.messages.append((True, f"The recipe was not applied. {error}"))
            return False
        files = replace(files, targets_sheet=recipe.origin.targets_sheet) if recipe.origin else files
        loaded = Loaded.read(files, data.reading) if files.targets else Loaded(files, data.parsed, None)
        self._adopt(loaded, recipe.changed(reading=data.reading, origin=None), data)
        self.waiting = None
        self.messages.append((bool(difference), difference or "The recipe is restored."))
        return True


def current() -> Session:
    """This visitor's session."""
    if "session" not in st.session_state:
        st.session_state["session"] = Session()
    return st.session_state["session"]

"""The findings of the Evaluate page and of the report, each made once for the settings that it depends on."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any

import pandas as pd

from splitlab.data.wording import counted
from splitlab.distances import Memo
from splitlab.engine import Progress, part_of
from splitlab.errors import SplitlabError
from splitlab.workflow.assessment.finding import Finding
from splitlab.workflow.assessment.geometry import geometry_findings, growth_findings, outlier_finding, target_finding
from splitlab.workflow.assessment.models import error_findings, learning_findings
from splitlab.workflow.comparison import Comparison
from splitlab.workflow.recipe import Recipe
from splitlab.workflow.sections import Section
from splitlab.workflow.workspace import Workspace

_QUICK_ROWS = 3_000


@dataclass(frozen=True)
class Task:
    """Findings that may take a while to make. They are kept, and hold no copy of the data."""

    memo: Memo
    key: Hashable
    make: Callable[[Progress | None], list[Finding]]

    def kept(self) -> list[Finding] | None:
        """The findings, if they were made for these very settings."""
        return self.memo.kept(self.key)

    def run(self, progress: Progress | None = None) -> list[Finding]:
        """The findings, made now unless they are kept. The memo stays open to other threads meanwhile."""
        findings = self.kept() or self.make(progress)
        return self.memo.get(self.key, lambda: findings)


class Assessment:
    """The questions that can be asked of a comparison. It needs at least one split.

    Args:
        columns: the most panels that a figure sets side by side, for a narrow screen.
    """

    def __init__(self, comparison: Comparison, columns: int | None = None) -> None:
        if not comparison.splits:
            raise SplitlabError(comparison.results[0].problem)
        self.comparison, self._recipe, self._columns = comparison, comparison.recipe, columns

    @cached_property
    def targets(self) -> list[str]:
        """The names of the target columns."""
        y = self.comparison.samples.usable.y
        return [] if y is None else list(pd.DataFrame(y).columns)

    @property
    def left_out(self) -> list[str]:
        """Why each strategy that has no split is missing."""
        return [f"{each.title} is left out. {each.problem}" for each in self.comparison.results if not each.split]

    @property
    def is_small(self) -> bool:
        """Whether the findings that need no model come soon enough to be made unasked."""
        return len(self.comparison.samples) <= _QUICK_ROWS

    @property
    def ranking_label(self) -> str:
        """The first strategy whose first picks are the ones that it values most, or else the first of all."""
        splits = self.comparison.splits
        return max(splits, key=lambda label: splits[label].strategy.ranks)

    def geometry(self) -> Task:
        """The geometric figures, the nearest-pick distances and the agreement between strategies."""
        return self._task(
            partial(geometry_findings, self.comparison, columns=self._columns), "geometry", settings={"repeats"}
        )

    def growth(self) -> Task:
        """The covering radius against the number picked."""
        return self._task(partial(growth_findings, self.comparison), "growth", settings={"repeats"})

    def target(self, name: str) -> Finding:
        """A target's distribution in each cohort."""
        return target_finding(self.comparison, name)

    def outliers(self, label: str) -> Finding:
        """The extreme samples among one strategy's early picks."""
        return outlier_finding(self.comparison, label)

    def error(self) -> Task:
        """The error that a model of each target reports on each split."""
        return self._model_task(partial(error_findings, columns=self._columns), "error", "repeats")

    def learning(self) -> Task:
        """Which strategy trains the better model of each target."""
        return self._model_task(learning_findings, "learning", "rounds")

    def _model_task(
        self, find: Callable[[Comparison, Progress | None], list[Finding]], name: str, repeats: str
    ) -> Task:
        def make(progress: Progress | None) -> list[Finding]:
            known = Assessment(self.comparison.workspace.compare(self._recipe, progress, needs_target=True)).comparison
            findings, dropped = find(known, progress), len(self.comparison.samples) - len(known.samples)
            notes = [f"The splits were made again without the {counted(dropped, 'sample')} with no target."] * bool(
                dropped
            )
            return [replace(each, notes=[*notes, *each.notes]) if each.claims else each for each in findings]

        if not self.targets:
            raise SplitlabError("Fitting a model needs a target. Choose a target column.")
        own = {"pls": "pls_components", "knn": "neighbours"}.get(self._recipe.evaluation.model, "model")
        return self._task(make, name, settings={"model", own, "fit_rows", repeats})

    def _task(self, make: Callable[[Progress | None], list[Finding]], name: str, settings: set[str]) -> Task:
        parts: dict[str, Any] = {"preparation": True, "distance": True, "selection": True, "evaluation": settings}
        # Saving a recipe writes its defaults out, which must not make it another recipe.
        spelled_out = self._recipe.completed(self.comparison.workspace.dataset)
        return Task(
            self.comparison.workspace.memo, (name, self._columns, spelled_out.model_dump_json(include=parts)), make
        )


def report_sections(workspace: Workspace, recipe: Recipe, progress: Progress | None = None) -> list[Section]:
    """Every finding, for every target. One that cannot be made says why, and the others are still made."""
    assessment = Assessment(workspace.compare(recipe))
    parts: list[tuple[str, Callable[[Progress | None], list[Finding]]]] = [
        ("Geometry", assessment.geometry().run),
        ("Targets", lambda _: [assessment.target(name) for name in assessment.targets]),
        ("How many samples are enough", assessment.growth().run),
        ("Outliers", lambda _: [assessment.outliers(assessment.ranking_label)]),
        ("Reported error", lambda report: assessment.error().run(report)),
        ("Which strategy trains the better model", lambda report: assessment.learning().run(report)),
    ]
    findings = []
    for place, (title, make) in enumerate(parts):
        try:
            findings += make(progress and part_of(progress, place, len(parts)))
        except SplitlabError as refusal:
            findings.append(Finding(title, notes=[str(refusal)]))
    return [finding.section() for finding in findings]

"""All settings as one value, and its file format."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, Self

from pydantic import Field

from splitlab.data import Dataset, Preparation, Reading, Roles, Scaling, Settings, Source
from splitlab.distances.metrics import FOR_BITS
from splitlab.engine import Progress
from splitlab.errors import SplitlabError
from splitlab.splitting import STRATEGIES, Strategy
from splitlab.workflow.evaluation_settings import EvaluationSettings
from splitlab.workflow.settings import Distance, Folding, Measured, Panel, Selection, View

if TYPE_CHECKING:
    from splitlab.workflow.clusters import ClusterPlan
    from splitlab.workflow.comparison import Comparison
    from splitlab.workflow.extension import Extension

VERSION = 1


class Origin(Settings):
    """The data that a recipe was saved with.

    Attributes:
        digest: of the table's names and values, whatever format they were saved in.
        sample: the name of the built-in sample, if it was one.
        targets, targets_sheet: the second file that held the targets, if any.
    """

    name: str
    rows: int
    digest: str
    sample: str | None = None
    targets: str | None = None
    targets_sheet: str | None = None


class Recipe(Settings):
    """Every setting of the app and the command line. Each part may be given as a dictionary.

    >>> from splitlab import load_sample
    >>> recipe = Recipe(selection={"panels": ["ks"], "train_size": 3})
    >>> recipe.run(load_sample("boston")).splits["Kennard–Stone"].sizes.train
    3
    """

    version: Literal[1] = 1
    task: Literal["split", "next", "cluster"] = Field("split", description="Which table a replay writes.")
    origin: Origin | None = None
    reading: Reading = Reading()
    roles: Roles = Roles()
    preparation: Preparation = Preparation()
    distance: Distance = Distance()
    selection: Selection = Selection()
    measured: Measured = Measured()
    folding: Folding = Folding()
    view: View = View()
    evaluation: EvaluationSettings = EvaluationSettings()

    def run(self, data: Dataset, progress: Progress | None = None) -> "Comparison":
        """Prepare the data and run every panel's strategy. The data keep the roles that they were read with."""
        from splitlab.workflow.workspace import Workspace

        return Workspace(data).compare(self, progress)

    def choose_next(self, data: Dataset) -> "Extension":
        """Rank the unmeasured samples that are most worth measuring."""
        from splitlab.workflow.extension import choose_next
        from splitlab.workflow.workspace import Workspace

        return choose_next(Workspace(data), self)

    def cluster(self, data: Dataset) -> "ClusterPlan":
        """Cluster the samples, with the settings of the strategy "cluster", and make folds or a split of them."""
        from splitlab.workflow.clusters import ClusterPlan
        from splitlab.workflow.workspace import Workspace

        return ClusterPlan(Workspace(data), self)

    def changed(self, **parts: Any) -> Self:
        """A copy with other settings, as in `changed(selection={"seed": 1})`. A dictionary changes only its keys."""
        merged = {
            name: type(old)(**dict(old) | new) if isinstance(new, dict) and (old := getattr(self, name, None)) else new
            for name, new in parts.items()
        }
        return type(self)(**dict(self) | merged)

    def with_parameters(self, strategy: str, **values: Any) -> Self:
        """A copy with other settings for one strategy."""
        parameters = self.selection.parameters
        return self.changed(selection={"parameters": parameters | {strategy: parameters.get(strategy, {}) | values}})

    @property
    def panels_in_use(self) -> list[Panel]:
        """The strategies that the task runs."""
        selection = self.selection
        if self.task != "split":
            return [Panel(strategy="cluster" if self.task == "cluster" else self.measured.strategy)]
        return [*selection.panels, *([Panel(strategy=selection.test_strategy)] if selection.test_strategy else [])]

    def scaling(self, data: Dataset) -> Scaling:
        """The scaling chosen, or else the default for these data. A metric for 0/1 values is given them unscaled."""
        if self.distance.metric in FOR_BITS:
            return self.preparation.scaling or "none"
        return self.preparation.scaling_for(data)

    def metric_name(self, data: Dataset) -> str:
        """The metric chosen, or else the default for these data."""
        bits_kept = not self.preparation.pca and self.scaling(data) == "none"
        return self.distance.metric or (data.default_metric if bits_kept else "euclidean")

    def strategy(self, panel: Panel, data: Dataset) -> Strategy:
        """The panel's strategy with all its settings."""
        distance, kind = self.distance, STRATEGIES[panel.strategy]
        own = self.changed(preparation={"scaling": panel.scaling}) if panel.scaling else self
        shared = {"metric": own.metric_name(data), "y_metric": distance.y_metric, "components": distance.components}
        values: dict[str, Any] = {each.name: shared[each.name] for each in kind.parameters() if each.name in shared}
        values |= self.selection.parameters_of(panel.strategy) | panel.parameters
        for name in {"metric", "y_metric"} & set(values):
            values[name] = distance.named(values[name], "auto" if name == "y_metric" else None)
        return kind(**values)

    def completed(self, data: Dataset, **origin: Any) -> Self:
        """The recipe with every guess and default written out, and a record of the data, ready to be saved."""
        used = dict.fromkeys(
            [*(panel.strategy for panel in self.selection.panels), "cluster", *self.selection.parameters]
        )
        parameters = {name: values for name in used if (values := self.selection.parameters_of(name))}
        return self.changed(
            origin=Origin(name=data.name, rows=len(data.X), digest=data.digest, **origin),
            reading=dict(data.reading),
            roles=dict(data.roles),
            preparation={"scaling": self.scaling(data)},
            selection={"parameters": parameters},
        )

    def to_json(self) -> str:
        """The text of a recipe file."""
        return self.model_dump_json(indent=2) + "\n"

    @classmethod
    def from_json(cls, text: str | bytes) -> Self:
        """Read the text of a recipe file."""
        try:
            values = json.loads(text)
        except (ValueError, RecursionError) as error:
            raise SplitlabError(f"This is no recipe, as it is not valid JSON ({error}). Save it again.") from None
        if not isinstance(values, dict) or not isinstance(values.get("version"), int):
            raise SplitlabError("This JSON file is no splitlab recipe: it has no version. Choose a saved recipe.")
        if values["version"] > VERSION:
            raise SplitlabError(
                f"This recipe has format version {values['version']}, and this splitlab reads up to {VERSION}. "
                "Upgrade splitlab."
            )
        return cls(**values)

    @classmethod
    def load(cls, path: str | Path) -> Self:
        """Read a recipe file."""
        return cls.from_json(Source.from_path(path).content)

"""The groups of settings in a recipe. Each description is the line of help in the app and on the command line."""

from collections.abc import Iterable
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, NonNegativeInt, field_validator, model_validator

from splitlab.data import Scaling, Settings
from splitlab.distances import Mahalanobis, Metric, Minkowski, metric_name, resolve_metric
from splitlab.errors import SplitlabError
from splitlab.splitting import STRATEGIES, as_strategy

Value = bool | int | float | str | None
FIRST_FIVE = ("random", "ks", "spxy", "mdks", "mlm")
SHARED_PARAMETERS = ("metric", "y_metric", "components")
"""The strategies' parameters that `Distance` sets for all of them."""


def _metric_name(name: str) -> str:
    if (resolved := metric_name(resolve_metric(name))) == "precomputed":
        raise SplitlabError("A table of samples cannot use the precomputed metric. Call partition in Python for that.")
    return "minkowski" if name.strip().lower() in ("minkowski", "m", "mi", "pnorm") else resolved


MetricName = Annotated[str, AfterValidator(_metric_name)]
StrategyName = Annotated[str, AfterValidator(lambda name: as_strategy(name).name)]


class Distance(Settings):
    """How far apart two samples are."""

    metric: MetricName | None = Field(
        None,
        description="How the distance between samples is measured. By default Euclidean; Jaccard for fingerprints.",
    )
    y_metric: MetricName = Field("euclidean", description="How SPXY and MDKS measure the distance between targets.")
    p: float = Field(3.0, gt=0, allow_inf_nan=False, description="The exponent of the Minkowski metric.")
    components: int | Literal["auto", "all"] = Field(
        "auto", description="How many principal components the Mahalanobis distance whitens: a number, auto or all."
    )

    @field_validator("components")
    @classmethod
    def _is_possible(cls, components: Any) -> Any:
        return Mahalanobis(components).components

    def named(self, name: str, components: Any = None) -> Metric:
        """The metric of this name, with these settings' parameters."""
        if name == "mahalanobis":
            return Mahalanobis(components or self.components)
        return Minkowski(self.p) if name == "minkowski" else name


class _WithParameters(Settings):
    def __hash__(self) -> int:
        return hash(self.model_dump_json(exclude={"parameters"}))


def _check_parameters(strategy: str, values: dict[str, Value], shared: bool) -> None:
    known = [each.name for each in STRATEGIES[strategy].parameters() if shared or each.name not in SHARED_PARAMETERS]
    if unknown := [name for name in values if name not in known]:
        offer = f"Its settings are {', '.join(known)}." if known else "It has none."
        raise SplitlabError(f"{STRATEGIES[strategy].label} has no setting {unknown[0]!r}. {offer}")
    STRATEGIES[strategy](**values)


class Panel(_WithParameters):
    """A strategy, and the settings in which it departs from the rest of the recipe."""

    strategy: StrategyName
    scaling: Scaling | None = None
    parameters: dict[str, Value] = Field(default_factory=dict)

    @field_validator("parameters")
    @classmethod
    def _one_spelling(cls, values: dict[str, Value]) -> dict[str, Value]:
        """A metric is spelled as `Distance` spells it, and so gets the recipe's p or components."""
        return values | {name: _metric_name(str(values[name])) for name in ("metric", "y_metric") if name in values}

    @model_validator(mode="after")
    def _is_possible(self) -> Self:
        _check_parameters(self.strategy, self.parameters, shared=True)
        return self

    @property
    def is_plain(self) -> bool:
        """Whether it follows the recipe in everything."""
        return self.scaling is None and not self.parameters

    @property
    def departures(self) -> dict[str, Value]:
        """Its own settings."""
        return ({} if self.scaling is None else {"scaling": self.scaling}) | self.parameters


def _as_panels(panels: Any) -> Any:
    listed = panels if isinstance(panels, Iterable) and not isinstance(panels, str | dict | Panel) else [panels]
    return [{"strategy": panel} if isinstance(panel, str) else panel for panel in listed]


Rows = Annotated[tuple[NonNegativeInt, ...], AfterValidator(lambda rows: tuple(dict.fromkeys(rows)))]
Panels = Annotated[
    tuple[Panel, ...], BeforeValidator(_as_panels), AfterValidator(lambda all: tuple(dict.fromkeys(all)))
]


class Selection(_WithParameters):
    """Which strategies run, for what sizes and under what constraints. Rows are the table's, counted from 0."""

    panels: Panels = Field(
        tuple(Panel(strategy=name) for name in FIRST_FIVE), description="The strategies to set side by side."
    )
    parameters: dict[StrategyName, dict[str, Value]] = Field({}, description="Each strategy's own settings.")
    train_size: int | float | None = Field(
        None, description="The training (calibration) set: a share such as 0.8, or a number of samples."
    )
    test_size: int | float | None = Field(None, description="The test set, as a share or a number. By default 20%.")
    validation_size: int | float | None = Field(
        None, description="A third set, for tuning a model, as a share or a number."
    )
    test_strategy: StrategyName | None = Field(
        None, description="What sets the test set aside in a three-way split. By default random, for an unbiased test."
    )
    seed: NonNegativeInt = Field(42, description="The same seed gives the same random choices.")
    keep_together: bool = Field(
        True, description="Keep rows with one ID, and rows identical in features and target, in the same set."
    )
    stratify: str | None = Field(None, description="A class column. Each class gets its share of every set.")
    include: Rows = Field((), description="Samples that must be in the training set.")
    exclude: Rows = Field((), description="Samples to leave out altogether.")

    @model_validator(mode="after")
    def _is_possible(self) -> Self:
        for strategy, values in self.parameters.items():
            _check_parameters(strategy, values, shared=False)
        return self

    def parameters_of(self, strategy: str) -> dict[str, Value]:
        """A strategy's own settings, defaults included."""
        own = (each for each in STRATEGIES[strategy].parameters() if each.name not in SHARED_PARAMETERS)
        return {each.name: each.default for each in own} | self.parameters.get(strategy, {})


class Measured(Settings):
    """Which samples are already measured, and how many to measure next."""

    by: Literal["target", "column", "ids"] = Field(
        "target", description="Measured samples are those with a target, those marked in a column, or those listed."
    )
    column: str | None = Field(None, description="A column that is filled in, and not 0 or no, for measured samples.")
    ids: tuple[str, ...] = Field((), description="The IDs of the samples already measured.")
    count: int = Field(10, ge=1, description="How many more samples to choose.")
    strategy: StrategyName = Field("ks", description="How they are chosen.")


class Folding(Settings):
    """What is made of the clusters."""

    use: Literal["folds", "split", "none"] = Field(
        "folds", description="Cross-validation folds, or one train–test split."
    )
    folds: int = Field(5, ge=2, description="The number of cross-validation folds.")


class View(Settings):
    """How the samples are drawn. It never changes a selection."""

    kind: Literal["columns", "target", "components", "spectra"] | None = Field(
        None, description="Two columns, a column against the target, principal components, or the spectra."
    )
    x: str | None = Field(None, description="The column on the horizontal axis.")
    y: str | None = Field(None, description="The column on the vertical axis.")
    colour: Literal["cohort", "order", "target"] = Field("cohort", description="What the colour shows.")

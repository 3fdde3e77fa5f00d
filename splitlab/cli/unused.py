"""Flags that were given but have nothing to act on."""

from collections.abc import Iterable

from splitlab.cli.flags import Flag
from splitlab.data import Dataset
from splitlab.distances import metric_name
from splitlab.splitting import STRATEGIES, Strategy
from splitlab.workflow import Recipe


def unused_flags(given: Iterable[Flag], recipe: Recipe, data: Dataset, *, report: bool) -> list[str]:
    """A note for each. They are not refused, so that one set of flags can be tried with every strategy."""
    flags = {flag.name: flag for flag in given}
    strategies = [recipe.strategy(panel, data) for panel in recipe.panels_in_use]
    fields = {each.name for strategy in strategies for each in strategy.parameters()}
    metrics = {metric_name(getattr(each, name, "")) for each in strategies for name in ("metric", "y_metric")}
    if report or recipe.task == "next":  # These measure distances whatever the strategy.
        fields.add("metric")
        metrics.add(recipe.metric_name(data))
    needs = {
        name: (flag.key in fields, f"--strategy {_owners(flag.key)}")
        for name, flag in flags.items()
        if flag.path.startswith("parameters.") or name in ("metric", "y-metric")
    }
    needs |= {
        "components": ("components" in fields or "mahalanobis" in metrics, "--metric mahalanobis or --strategy mdks"),
        "minkowski-p": ("minkowski" in metrics, "--metric minkowski"),
        "polynomial": (bool(recipe.preparation.filter_window), "--window or --derivative"),
        "classes": (data.y is not None, "--target"),
        "sheet": (bool(data.sheets), "a workbook or a MATLAB file"),
        "join": ("targets" in flags, "--targets"),
        "targets-sheet": ("targets" in flags, "--targets"),
    }
    if "connected" in flags and "order" in fields:
        needs["order"] = (False, "clusters that are not --connected")
    return [
        f"--{name} has no effect here: it needs {need}."
        for name, (met, need) in needs.items()
        if name in flags and not met
    ]


def takes(strategy: type[Strategy], parameter: str) -> bool:
    """Whether a strategy has this parameter."""
    return any(each.name == parameter for each in strategy.parameters())


def _owners(parameter: str) -> str:
    *others, last = (name for name, strategy in STRATEGIES.items() if takes(strategy, parameter))
    return f"{', '.join(others)} or {last}" if others else last

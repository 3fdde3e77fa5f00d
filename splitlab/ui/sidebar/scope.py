"""Which settings act on a page. The sidebar shows only those."""

from dataclasses import dataclass

from splitlab.splitting import STRATEGIES
from splitlab.workflow import Recipe


@dataclass(frozen=True)
class Scope:
    """What a page makes use of.

    Attributes:
        strategies: the names of those that it runs.
        metrics: the metrics that its repeated panels have for themselves.
        compares, splits, stratifies: whether it runs the panels, makes sets of chosen sizes, and heeds classes.
    """

    strategies: tuple[str, ...] = ()
    metrics: tuple[object, ...] = ()
    compares: bool = False
    splits: bool = False
    stratifies: bool = False
    seeded: bool = False

    @classmethod
    def of(cls, page: str, recipe: Recipe) -> "Scope":
        """The scope of a page under these settings."""
        selection = recipe.selection
        if page == "data":
            return cls()
        if page == "next":
            name = recipe.measured.strategy
            return cls((name,), stratifies=True, seeded=STRATEGIES[name].needs_seed)
        first = (selection.test_strategy,) if selection.test_strategy else ()
        if page == "radius":
            splits = recipe.folding.use == "split"
            return cls(first if splits else (), splits=splits, stratifies=splits, seeded=True)
        names = tuple(dict.fromkeys([*(panel.strategy for panel in selection.panels), *first]))
        metrics = tuple(panel.parameters.get("metric") for panel in selection.panels)
        seeded = page == "evaluate" or selection.validation_size or any(STRATEGIES[name].needs_seed for name in names)
        return cls(names, metrics, compares=True, splits=True, stratifies=True, seeded=bool(seeded))

    def takes(self, parameter: str) -> bool:
        """Whether one of the strategies has this parameter."""
        return any(each.name == parameter for name in self.strategies for each in STRATEGIES[name].parameters())

"""`Recipe`: all settings as one value, run on a `Dataset` in a `Workspace`. Exports and the report."""

from splitlab.workflow.comparison import Comparison, Result
from splitlab.workflow.recipe import Recipe
from splitlab.workflow.samples import PreparedSamples
from splitlab.workflow.settings import Distance, Folding, Measured, Panel, Selection, View
from splitlab.workflow.workspace import Workspace

__all__ = [
    "Comparison",
    "Distance",
    "Folding",
    "Measured",
    "Panel",
    "PreparedSamples",
    "Recipe",
    "Result",
    "Selection",
    "View",
    "Workspace",
]

"""Numbers about a split: its geometry, its outliers, and the error that a model reports on it."""

from splitlab.diagnostics.gap import Separation, separation
from splitlab.diagnostics.geometry import Coverage, coverage
from splitlab.diagnostics.model_error import Evaluation, TargetEvaluation, evaluate
from splitlab.diagnostics.models import MODELS, Model

__all__ = [
    "MODELS",
    "Coverage",
    "Evaluation",
    "Model",
    "Separation",
    "TargetEvaluation",
    "coverage",
    "evaluate",
    "separation",
]

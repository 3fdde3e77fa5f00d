"""Numbers about a split: its geometry, its outliers, and the error that a model reports on it."""

from splitlab.diagnostics.benchmark import GeometryBenchmark, agreement, benchmark_geometry
from splitlab.diagnostics.extremes import Outliers, outliers
from splitlab.diagnostics.gap import Separation, separation
from splitlab.diagnostics.geometry import Coverage, coverage
from splitlab.diagnostics.growth import CoveringCurves, covering_curves
from splitlab.diagnostics.learning import LearningCurves, learning_curves
from splitlab.diagnostics.model_error import Evaluation, TargetEvaluation, evaluate
from splitlab.diagnostics.models import MODELS, Model

__all__ = [
    "MODELS",
    "Coverage",
    "CoveringCurves",
    "Evaluation",
    "GeometryBenchmark",
    "LearningCurves",
    "Model",
    "Outliers",
    "Separation",
    "TargetEvaluation",
    "agreement",
    "benchmark_geometry",
    "coverage",
    "covering_curves",
    "evaluate",
    "learning_curves",
    "outliers",
    "separation",
]

"""Numbers about a split: its geometry, its outliers, and the error that a model reports on it."""

from splitlab.diagnostics.geometry import Coverage, coverage
from splitlab.diagnostics.separation import Separation, separation

__all__ = ["Coverage", "Separation", "coverage", "separation"]

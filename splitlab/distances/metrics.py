"""The metrics on offer, and the names they go by."""

from collections.abc import Callable
from dataclasses import dataclass
from numbers import Real
from typing import Any

import numpy as np

from splitlab.distances.mahalanobis import Mahalanobis
from splitlab.errors import SplitlabError


@dataclass(frozen=True)
class Minkowski:
    """The Minkowski distance with exponent `p`, as a value for `metric=`. The plain name means p = 2."""

    p: float = 2.0

    def __post_init__(self) -> None:
        if not isinstance(self.p, Real) or not self.p > 0:
            raise SplitlabError(f"Minkowski's p must be a number above 0, but is {self.p!r}. Try p=3.")


Metric = str | Mahalanobis | Minkowski | Callable[[np.ndarray, np.ndarray], float]

METRICS = {
    "euclidean": "Euclidean",
    "cityblock": "Cityblock (Manhattan)",
    "chebyshev": "Chebyshev",
    "minkowski": "Minkowski",
    "cosine": "Cosine",
    "correlation": "Correlation",
    "mahalanobis": "Mahalanobis",
    "hamming": "Hamming",
    "jaccard": "Jaccard (Tanimoto)",
}
"""The metrics that have compiled kernels, with their titles."""

FOR_BITS = ("jaccard", "dice", "rogerstanimoto", "russellrao", "sokalsneath", "yule")
_OTHERS = ("sqeuclidean", "seuclidean", "braycurtis", "canberra", "jensenshannon", "precomputed")
_ALIASES = {
    "euclidean": "l2 e eu euclid",
    "cityblock": "manhattan l1 c cb cblock",
    "chebyshev": "chebychev cheby cheb ch",
    "minkowski": "m mi pnorm",
    "cosine": "cos",
    "correlation": "co",
    "mahalanobis": "mahal mah",
    "hamming": "matching hamm ha h",
    "jaccard": "tanimoto jacc ja j",
    "sqeuclidean": "sqe sqeuclid",
    "seuclidean": "se s",
    "jensenshannon": "js",
}
_NAMES = {name: name for name in (*METRICS, *FOR_BITS, *_OTHERS)} | {
    alias: name for name, aliases in _ALIASES.items() for alias in aliases.split()
}


def resolve_metric(metric: Any) -> Metric:
    """The one spelling of a metric, so that equal metrics compare equal."""
    if metric is Mahalanobis or metric is Minkowski:
        metric = metric()
    if isinstance(metric, Minkowski):
        return {1.0: "cityblock", 2.0: "euclidean", np.inf: "chebyshev"}.get(metric.p, metric)
    if isinstance(metric, Mahalanobis) or callable(metric):
        return metric
    name = _NAMES.get(metric.strip().lower()) if isinstance(metric, str) else None
    if name is None:
        raise SplitlabError(
            f"There is no metric {metric!r}. Use one of {', '.join(METRICS)}, tanimoto, "
            "another of SciPy's names, 'precomputed', or a function of two rows."
        )
    return Mahalanobis() if name == "mahalanobis" else "euclidean" if name == "minkowski" else name


def metric_name(metric: Metric) -> str:
    """The metric's key in METRICS, or else its own name."""
    if isinstance(metric, Mahalanobis | Minkowski):
        return type(metric).__name__.lower()
    return metric if isinstance(metric, str) else getattr(metric, "__name__", "custom")

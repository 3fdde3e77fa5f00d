"""A metric and rows become a prepared `Space`."""

from splitlab.distances.mahalanobis import Components, Mahalanobis
from splitlab.distances.matrix import Matrix, as_matrix, share, whole_number
from splitlab.distances.maximin import MaximinOrder
from splitlab.distances.memo import Memo, digest
from splitlab.distances.metrics import METRICS, Metric, Minkowski, metric_name, resolve_metric
from splitlab.distances.seeds import as_seed
from splitlab.distances.space import ALGORITHMS, Space, as_space, checked_algorithm
from splitlab.distances.study import Study, as_study
from splitlab.distances.target import Target, as_target, label_codes

__all__ = [
    "ALGORITHMS",
    "METRICS",
    "Components",
    "Mahalanobis",
    "Matrix",
    "MaximinOrder",
    "Memo",
    "Metric",
    "Minkowski",
    "Space",
    "Study",
    "Target",
    "as_matrix",
    "as_seed",
    "as_space",
    "as_study",
    "as_target",
    "checked_algorithm",
    "digest",
    "label_codes",
    "metric_name",
    "resolve_metric",
    "share",
    "whole_number",
]

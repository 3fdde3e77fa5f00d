"""Sphere exclusion, the radius sweep and radius tuning."""

from splitlab.clustering.clustering import Clustering
from splitlab.clustering.exclusion import ORDERS, Order, SphereExclusion, sphere_exclusion
from splitlab.clustering.sweep import RADIUS_BANDS, order_dependence, pairwise_distances, radius_sweep
from splitlab.clustering.tuning import balanced_clusters, tune_radius

__all__ = [
    "ORDERS",
    "RADIUS_BANDS",
    "Clustering",
    "Order",
    "SphereExclusion",
    "balanced_clusters",
    "order_dependence",
    "pairwise_distances",
    "radius_sweep",
    "sphere_exclusion",
    "tune_radius",
]

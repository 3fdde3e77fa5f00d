"""The radius, and why clusters make a harder test."""

import plotly.graph_objects as go

from splitlab.clustering import sphere_exclusion
from splitlab.distances import Study
from splitlab.plots.lessons import holdout_figure, spheres_figure
from splitlab.splitting import Split, partition
from splitlab.splitting.strategies import ClusterShuffle
from splitlab.teaching.lesson import DRAW, Control, Lesson, Outcome
from splitlab.teaching.material import points_of, rmse, teaching_set
from splitlab.teaching.words import number, verdict

_RADII = (0.01, 0.02, 0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.6, 1)
_TEST_SHARE = 0.25


def _tested(study: Study, split: Split, name: str) -> tuple[go.Figure, float, float]:
    """A split's picture, its mean distance from a test sample to the nearest training sample, and its RMSE."""
    points = points_of(study)
    gap = float(study.space().nearest(split.test, split.train).mean())
    error = rmse(study, split.train, points[split.test], study.y[split.test])
    return holdout_figure(points, split.train, split.test, f"{name}: RMSE {number(error)}"), gap, error


def run(radius: float, draw: int) -> Outcome:
    study = teaching_set("uniform")
    clusters = sphere_exclusion(study, radius)
    count = clusters.n_clusters
    spheres = spheres_figure(points_of(study), clusters, f"{count} cluster{'s' * (count > 1)}")
    if count == 1:
        conclusion = "**One sphere takes every sample, so no cluster can be held out.** Choose a smaller radius."
        return Outcome([spheres], conclusion, {"clusters": count})
    by_cluster = partition(study, ClusterShuffle(radius), test_size=_TEST_SHARE, random_state=draw)
    by_chance = partition(study, "random", test_size=len(by_cluster.test), random_state=draw)
    cluster_figure, gap, error = _tested(study, by_cluster, "Whole clusters")
    random_figure, random_gap, random_error = _tested(study, by_chance, "Random")
    headline = verdict(
        error,
        random_error,
        lower="In this draw, whole clusters make an easier test.",
        alike="In this draw, whole clusters make no harder a test.",
        higher="Whole clusters make a harder test.",
    )
    reason = verdict(
        gap,
        random_gap,
        lower="These clusters are too small to take a sample's neighbours away.",
        alike="These clusters are too small to take a sample's neighbours away.",
        higher="Its close neighbours tend to be held out with it, so the model must reach farther.",
    )
    conclusion = (
        f"**{headline}** On average a test sample is {number(gap)} from the nearest training sample, against "
        f"{number(random_gap)} at random. {reason} Both test sets have {len(by_cluster.test)} samples."
    )
    numbers = {"clusters": count, "gap": gap, "random_gap": random_gap, "rmse": error, "random_rmse": random_error}
    return Outcome([spheres, cluster_figure, random_figure], conclusion, numbers)


LESSON = Lesson(
    "radius",
    "Clusters make a harder test",
    "What happens to the error when whole clusters are held out?",
    (Control("radius", "Radius", "A share of the largest distance between two samples.", _RADII, 0.2), DRAW),
    ("sphere", "cluster"),
    run,
)

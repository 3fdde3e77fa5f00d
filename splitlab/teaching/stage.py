"""What the player works on: a teaching set, or the user's own data."""

from dataclasses import dataclass, replace
from typing import cast

import numpy as np

from splitlab.distances import Study
from splitlab.errors import SplitlabError
from splitlab.plots.lessons import AXES
from splitlab.plots.scene import Scene
from splitlab.splitting import as_strategy
from splitlab.splitting.strategies.maximin import Maximin
from splitlab.teaching.material import points_of, teaching_set
from splitlab.teaching.methods import SPHERE_EXCLUSION
from splitlab.workflow import Panel, Recipe, View, Workspace
from splitlab.workflow.picture import resolved_view, scene_of


@dataclass(frozen=True, eq=False)
class Stage:
    """A method and the samples that it runs on.

    Attributes:
        strategy: the method with its metric. Sphere exclusion borrows Kennard–Stone's space.
        to_scale: whether the scene's two axes are the very columns that are measured.
    """

    method: str
    strategy: Maximin
    study: Study
    scene: Scene
    to_scale: bool


def _measurer(method: str) -> str:
    return "ks" if method == SPHERE_EXCLUSION else method


def teaching_stage(method: str, data: str) -> Stage:
    """A method on one of the teaching sets."""
    study = teaching_set(data)
    scene = Scene(points_of(study), AXES, np.arange(1, len(study) + 1), study.y, "y")
    return Stage(method, cast(Maximin, as_strategy(_measurer(method))), study, scene, to_scale=True)


def own_stage(method: str, workspace: Workspace, recipe: Recipe) -> Stage:
    """A method on the user's samples, with the recipe's preparation and metric but none of its constraints."""
    strategy = cast(Maximin, recipe.strategy(Panel(strategy=_measurer(method)), workspace.dataset))
    if strategy.needs_y and workspace.dataset.y is None:
        raise SplitlabError(f"{strategy.label} needs a target. Choose a target column, or play another method.")
    samples = workspace.samples(recipe, needs_target=strategy.needs_y)
    to_scale = samples.X.shape[1] == samples.usable.X.shape[1] == 2 and not samples.preparation.pca
    scene = scene_of(samples, resolved_view(samples, View(kind="columns" if to_scale else "components")))
    if to_scale and not np.array_equal(scene.points, samples.X):
        across, up = (f"{title}, scaled" for title in scene.titles)
        scene = replace(scene, points=samples.X, titles=(across, up))
    return Stage(method, strategy, samples.study, scene, to_scale)

"""A recipe's view of its results: the figure, and what has to be said about it."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
import plotly.graph_objects as go

from splitlab.data.wording import counted
from splitlab.plots.clusters import MOST_OUTLINES, cluster_figure
from splitlab.plots.comparison import ALWAYS_DRAWN, comparison_figure
from splitlab.plots.extension import extension_figure
from splitlab.plots.grid import Outcome
from splitlab.plots.outline import unit_outline
from splitlab.plots.scene import Scene
from splitlab.plots.spectra import MOST_SPECTRA, cohort_spectra_figure
from splitlab.workflow.clusters import ClusterPlan
from splitlab.workflow.comparison import Comparison
from splitlab.workflow.extension import Extension
from splitlab.workflow.samples import PreparedSamples
from splitlab.workflow.settings import View

_WIDE = 6  # From this many columns, the default view is of principal components.


@dataclass(frozen=True, eq=False)
class Picture:
    """A figure, its caption, and where its samples are; spectra have no such places."""

    figure: go.Figure
    caption: str
    scene: Scene | None


def view_kinds(samples: PreparedSamples, spectra: bool = False) -> list[str]:
    """The views that these samples allow."""
    usable = samples.usable
    allowed = {"target": usable.y is not None, "spectra": spectra and usable.wavelengths is not None}
    return [kind for kind in ("columns", "target", "components", "spectra") if allowed.get(kind, True)]


def view_columns(samples: PreparedSamples) -> list[str]:
    """The columns that can be an axis: the features first."""
    return list(dict.fromkeys([*samples.usable.X.columns, *samples.dataset.candidates.features]))


def resolved_view(samples: PreparedSamples, view: View, spectra: bool = False) -> View:
    """The view with defaults in place of what was not chosen, or no longer exists."""
    features, kinds = samples.usable.X.columns, view_kinds(samples, spectra)
    default = (
        "components" if len(features) >= _WIDE else "target" if len(features) == 1 and "target" in kinds else "columns"
    )

    def column(name: str | None, place: int) -> str:
        known = name is not None and (name in features or name in samples.dataset.candidates.features)
        return str(name if known else features[min(place, len(features) - 1)])

    colour = "cohort" if view.colour == "target" and "target" not in kinds else view.colour
    return View(
        kind=view.kind if view.kind in kinds else default, x=column(view.x, 0), y=column(view.y, 1), colour=colour
    )


def scene_of(samples: PreparedSamples, view: View) -> Scene:
    """The samples' places in a resolved view."""
    return samples.memo.get(("scene", view.kind, view.x, view.y), lambda: _scene(samples, view))


def _scene(samples: PreparedSamples, view: View) -> Scene:
    usable = samples.usable
    numbered = not samples.dataset.roles.id and len(usable.rows) == np.count_nonzero(usable.sample_of_row >= 0)
    scene = Scene(np.empty((0, 2)), ("", ""), usable.rows + 1 if numbered else usable.ids.to_numpy(object))
    if usable.y is not None:
        target = pd.DataFrame(usable.y).iloc[:, 0]
        scene = replace(scene, target=target.to_numpy(), target_title=str(target.name))
        if target.dtype.kind != "f":
            codes, classes = pd.factorize(target, sort=True)
            scene = replace(scene, target=np.where(codes < 0, np.nan, codes), classes=tuple(classes))
    if view.kind == "components":
        return replace(scene, points=samples.projection.points, titles=samples.projection.titles)

    def numbers(name: str | None) -> np.ndarray:
        values = pd.to_numeric(
            samples.column(str(name)).replace({"True": "1", "False": "0"}), errors="coerce"
        ).to_numpy(float)
        return np.where(np.isfinite(values), values, np.nan)

    if view.kind == "target" and scene.target is not None:
        points = np.column_stack([numbers(view.x), scene.target])
        return replace(scene, points=points, titles=(str(view.x), scene.target_title), class_axis=bool(scene.classes))
    return replace(scene, points=np.column_stack([numbers(view.x), numbers(view.y)]), titles=(str(view.x), str(view.y)))


def _caption(samples: PreparedSamples, view: View, scene: Scene, always: str = "") -> list[str]:
    sentences, width = [], samples.X.shape[1]
    features = samples.usable.X.columns
    shown = len({view.x, *([view.y] if view.kind == "columns" else [])} & set(features))
    if view.kind == "components" and width > 2:
        sentences.append(
            f"The picture shows 2 of the {width:,} dimensions used ({sum(samples.projection.shares):.1%} of the "
            "variance), so samples that look close may not be."
        )
    elif view.kind != "components" and shown < len(features):
        sentences.append(
            f"The picture shows {shown} of the {counted(len(features), 'feature')} used, "
            "so samples that look close may not be."
        )
    if len(scene.drawn) < len(samples):
        sentences.append(
            f"The picture is thinned to {len(scene.drawn):,} of {len(samples):,} samples, keeping the "
            f"extremes{always}; the results use all of them."
        )
    if undrawn := int(np.isnan(scene.points).any(axis=1).sum()):
        sentences.append(f"{counted(undrawn, 'sample')} without a value on these axes cannot be drawn.")
    return sentences


def comparison_picture(
    comparison: Comparison, highlighted: np.ndarray | None = None, columns: int | None = None
) -> Picture:
    """The panels of a comparison."""
    samples = comparison.samples
    view = resolved_view(samples, comparison.recipe.view, spectra=True)
    outcomes = [Outcome(result.title, result.split, result.problem) for result in comparison.results]
    if view.kind == "spectra":
        wavelengths, spectra = samples.spectra
        thinned = f"{MOST_SPECTRA} of {len(samples):,} spectra are drawn, the extremes among them; the results use all."
        figure = cohort_spectra_figure(wavelengths, spectra, outcomes, columns)
        return Picture(figure, thinned if len(samples) > MOST_SPECTRA else "", None)
    scene = scene_of(samples, view)
    ringed = () if highlighted is None else highlighted
    figure = comparison_figure(scene, outcomes, colour=view.colour, highlighted=ringed, columns=columns)
    sentences = _caption(samples, view, scene, f" and each strategy's first {ALWAYS_DRAWN:,} picks")
    with_target = [title for title, split in comparison.splits.items() if split.strategy.needs_y]
    if with_target and view.kind != "target":
        verb = "use" if with_target[1:] else "uses"
        sentences.append(f"{' and '.join(with_target)} also {verb} the target, which is on neither axis.")
    return Picture(figure, " ".join(sentences), scene)


def extension_picture(extension: Extension, view: View) -> Picture:
    """The samples measured, and those to measure next."""
    view = resolved_view(extension.samples, view)
    scene = scene_of(extension.samples, view)
    figure = extension_figure(scene, extension.measured, extension.ranked)
    return Picture(figure, " ".join(_caption(extension.samples, view, scene, " and every sample listed")), scene)


def cluster_picture(plan: ClusterPlan, by_part: bool = False) -> Picture:
    """The clusters, coloured by cluster or else by fold or cohort."""
    samples, clusters = plan.samples, plan.clusters
    view = resolved_view(samples, plan.recipe.view)
    scene, shape = scene_of(samples, view), _exclusion_outline(plan, view)
    parts = {"parts": plan.parts.codes, "part_names": plan.parts.names} if by_part else {}
    sentences = _caption(samples, view, scene)
    if clusters.n_clusters > MOST_OUTLINES and not clusters.connected:
        sentences.append(f"The centres of at most {MOST_OUTLINES} of the largest clusters are marked.")
    return Picture(cluster_figure(scene, clusters, shape=shape, **parts), " ".join(sentences), scene)  # type: ignore[arg-type]


def _exclusion_outline(plan: ClusterPlan, view: View) -> np.ndarray | None:
    """The sphere in the view's units, if the view is the very space that was clustered."""
    samples, clusters, preparation = plan.samples, plan.clusters, plan.samples.preparation
    shape = unit_outline(clusters.metric)
    if shape is None or clusters.connected or samples.X.shape[1] != 2:
        return None
    if view.kind == "components":
        return shape * clusters.cutoff if clusters.metric == "euclidean" else None
    features = samples.usable.X
    if view.kind != "columns" or preparation.pca or {view.x, view.y} != set(features.columns) or features.shape[1] != 2:
        return None
    # Scaling stretches each column on its own, so the ratio of ranges undoes it.
    ranges = np.ptp(samples.X, axis=0)
    stretch = np.divide((features.max() - features.min()).to_numpy(), ranges, out=np.ones(2), where=ranges > 0)
    return shape * clusters.cutoff * stretch[features.columns.get_indexer([view.x, view.y])]

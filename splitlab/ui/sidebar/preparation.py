"""Scaling, the metric, and the steps before them."""

from typing import Any

import streamlit as st

from splitlab.data import Dataset, Preparation
from splitlab.distances import METRICS
from splitlab.ui.controls import control, named, setting
from splitlab.ui.sidebar.scope import Scope
from splitlab.ui.state import Session
from splitlab.workflow.comparison import SCALINGS

_SCATTER = {"none": "None", "snv": "SNV", "msc": "MSC"}
_FILTERS = {-1: "None", 0: "Smooth", 1: "First derivative", 2: "Second derivative"}
_PCA = {"off": "Off", "count": "A number of components", "share": "A share of the variance"}
_COMPONENTS = {"auto": "Automatic", "all": "All (textbook)", "count": "A number"}


METRIC_TITLES = {name: title.split()[0] for name, title in METRICS.items()} | {"jaccard": "Tanimoto"}


def metric_options(chosen: str) -> dict[str, Any]:
    """The options of a choice of metric. A recipe may name one of SciPy's that the app does not list."""
    return named(METRIC_TITLES | {chosen: METRIC_TITLES.get(chosen, chosen)})


def steps(session: Session, data: Dataset) -> None:
    """Only the steps that change which samples there are and how their spectra look."""
    if data.wavelengths is not None:
        _spectra(session, data)
    _gaps()


def _gaps() -> None:
    setting(st.toggle, "Fill gaps with medians", "preparation.impute")


def render(session: Session, data: Dataset, scope: Scope) -> None:
    """Scaling and metric, with the rarer steps folded away."""
    recipe = session.recipe
    metric = recipe.metric_name(data)
    left, right = st.columns(2, gap="xsmall")
    with left:
        setting(
            st.selectbox,
            "Scaling",
            "preparation.scaling",
            shown=recipe.preparation.scaling_for(data),
            **named(SCALINGS),
        )
    with right:
        control(
            st.selectbox,
            "Metric",
            "distance.metric",
            metric,
            lambda name: _choose_metric(session, name),
            help="How the distance between two samples is measured. Tanimoto (Jaccard) is for 0/1 fingerprints.",
            **metric_options(metric),
        )
    with_y = scope.takes("y_metric")
    in_use = {metric, *scope.metrics, recipe.distance.y_metric if with_y else None}
    if "minkowski" in in_use:
        setting(st.number_input, "Minkowski p", "distance.p", min_value=min(1.0, recipe.distance.p), step=0.5)
    if data.wavelengths is not None:
        with st.expander("Spectra: range, SNV, derivatives"):
            _spectra(session, data)
    with st.expander("Gaps, PCA, metric for y" if with_y else "Gaps, PCA"):
        _gaps()
        _pca(session, data)
        if with_y:
            setting(st.selectbox, "Metric for y", "distance.y_metric", **metric_options(recipe.distance.y_metric))
        if "mahalanobis" in in_use or scope.takes("components"):
            _components(session)
    _steps_in_use(recipe.preparation)


def _steps_in_use(preparation: Preparation) -> None:
    """Name the steps that are folded away, since a remedy or a recipe may have set them."""
    steps = {
        "wavelength range": preparation.wavelength_range,
        _SCATTER[preparation.scatter]: preparation.scatter != "none",
        "derivative" if preparation.derivative else "smoothing": preparation.filter_window,
        "gaps filled": preparation.impute,
        "PCA": preparation.pca,
    }
    place = st.empty()  # Always there, so that the controls below stay where they are.
    if names := [name for name, used in steps.items() if used]:
        place.caption(f"In use: {', '.join(names)}.")


def _choose_metric(session: Session, name: str) -> None:
    session.update(distance={"metric": name}, preparation={"scaling": "none"} if name == "jaccard" else {})


def _spectra(session: Session, data: Dataset) -> None:
    assert data.wavelengths is not None
    preparation = session.recipe.preparation
    whole = float(data.wavelengths.min()), float(data.wavelengths.max())
    if whole[0] < whole[1]:
        low, high = (min(max(end, whole[0]), whole[1]) for end in sorted(preparation.wavelength_range or whole))
        setting(
            st.slider,
            "Wavelength range",
            "preparation.wavelength_range",
            shown=(low, high),
            store=lambda ends: None if tuple(ends) == whole else ends,
            min_value=whole[0],
            max_value=whole[1],
            step=1.0 if whole[1] - whole[0] > 50 else 0.01,
            format="%.5g",
        )
    setting(st.segmented_control, "Scatter correction", "preparation.scatter", required=True, **named(_SCATTER))
    chosen = preparation.derivative if preparation.filter_window else -1

    def choose_filter(derivative: int) -> None:
        window = None if derivative < 0 else preparation.filter_window or 11
        session.update(
            preparation={
                "derivative": max(derivative, 0),
                "window": window,
                "order": max(preparation.order, derivative),
            }
        )

    titles = {chosen: f"Derivative {chosen}"} | _FILTERS if chosen not in _FILTERS else _FILTERS
    about = "Smooth the spectra, or take a derivative, which removes offset and slope."
    control(st.selectbox, "Savitzky–Golay filter", "filter", chosen, choose_filter, help=about, **named(titles))
    if chosen >= 0:
        left, right = st.columns(2, gap="xsmall")
        with left:
            setting(
                st.number_input, "Window", "preparation.window", shown=preparation.filter_window, min_value=3, step=2
            )
        with right:
            setting(st.number_input, "Order", "preparation.order", min_value=0, step=1)


def _pca(session: Session, data: Dataset) -> None:
    pca = session.recipe.preparation.pca
    mode = "off" if not pca else "share" if pca < 1 else "count"
    starts = {"off": None, "share": 0.99, "count": min(10, *data.X.shape)}
    control(
        st.selectbox,
        "PCA",
        "pca mode",
        mode,
        lambda new: session.update(preparation={"pca": starts[new]}),
        help="Measure distances on the leading principal components only.",
        **named(_PCA),
    )
    if pca and mode == "count":
        control(
            st.number_input,
            "Components",
            "pca count",
            int(pca),
            lambda count: session.update(preparation={"pca": count}),
            min_value=1,
            help="How many are kept.",
        )
    elif pca:
        setting(
            st.number_input,
            "Share",
            "preparation.pca",
            min_value=min(0.01, pca),
            max_value=max(0.9999, pca),
            step=0.01,
            format="%.4f",
        )


def _components(session: Session) -> None:
    components = session.recipe.distance.components
    control(
        st.selectbox,
        "Mahalanobis components",
        "components mode",
        components if components in _COMPONENTS else "count",
        lambda mode: session.update(distance={"components": 2 if mode == "count" else mode}),
        help="For MDKS and the Mahalanobis metric. Automatic uses all directions only when the data can support them.",
        **named(_COMPONENTS),
    )
    if isinstance(components, int):
        setting(st.number_input, "Number of components", "distance.components", min_value=1, step=1)

"""Tuning the sphere-exclusion radius, and splitting by cluster."""

from functools import partial

import numpy as np
import streamlit as st

from splitlab.clustering import Clustering
from splitlab.data.wording import counted
from splitlab.distances import metric_name
from splitlab.engine import reporting
from splitlab.plots.radius import distances_figure, sizes_figure, sweep_figure
from splitlab.splitting.strategies import ClusterShuffle
from splitlab.ui import downloads, parts
from splitlab.ui.controls import control, named, parameter_control, setting
from splitlab.ui.sidebar.selection import set_parameter
from splitlab.ui.state import Session, current
from splitlab.ui.view import view_controls
from splitlab.workflow.caveats import preparation_caveats
from splitlab.workflow.clusters import ClusterPlan
from splitlab.workflow.picture import cluster_picture

_USES = {"folds": "Folds", "split": "Train and test", "none": "Neither"}
_GOAL = "clusters wanted"


def render() -> None:
    """Draw the page."""
    session = current()
    with st.container(key="radius-status"):
        with st.container(horizontal=True, horizontal_alignment="right"):
            parts.marked_rows(session)
        _meet_goal(session)
    top = st.container()
    with parts.progress("Clustering") as progress, reporting(progress, 1):
        plan = ClusterPlan(session.workspace, session.recipe)
        clusters = plan.clusters
        with top:
            _radius_controls(session, plan)
        left, right = st.columns([3, 2], gap="medium")
        with left:
            picture = cluster_picture(plan)
            parts.chart(picture.figure, "clusters", caption=picture.caption)
        with right:
            parts.chart(
                sweep_figure(plan.sweep(), clusters.radius),
                "sweep",
                selection_mode="points",
                on_select=lambda: _take_clicked_radius(session),
                caption="Click a curve to use that radius.",
            )
        with st.container(horizontal=True, vertical_alignment="bottom"):
            view_controls(session, plan.samples)
            _order_controls(session)
        with st.container():
            parts.caveats(preparation_caveats(plan.samples))
            parts.notes(plan.notes)
        names = ["Folds or a split", "Sizes and distances", "Dependence on row order"]
        for tab, show in zip(
            st.tabs(names, key="radius tab", on_change="rerun"), (_division, _distributions, _order), strict=True
        ):
            if tab.open:
                with tab:
                    show(session, plan)
    downloads.snippet(session, "cluster")


def _set_reach(session: Session, radius: float | str = "auto", cutoff: float | None = None) -> None:
    session.recipe = session.recipe.with_parameters("cluster", radius=radius, cutoff=cutoff)


def _take_clicked_radius(session: Session) -> None:
    if points := st.session_state["sweep"]["selection"]["points"]:
        _set_reach(session, float(points[0]["x"]))


def _radius_controls(session: Session, plan: ClusterPlan) -> None:
    clusters = plan.clusters
    with st.container(horizontal=True, vertical_alignment="bottom"):
        control(
            st.select_slider,
            "Radius",
            "radius",
            clusters.radius,
            partial(_set_reach, session),
            options=plan.radius_steps(),
            format_func="{:.4g}".format,
            width="stretch",
            help="A share of the largest distance between two samples, on a log scale. The usual advice is "
            "0.05–0.15 for many tight clusters, 0.2–0.4 to start with, 0.5 and up for a few uneven ones, and about "
            "as many clusters as folds. The sweep shows what suits your data.",
        )
        _cutoff_controls(session, clusters)
        control(
            st.number_input,
            "Clusters",
            "clusters goal",
            clusters.n_clusters,
            partial(st.session_state.__setitem__, _GOAL),
            min_value=1,
            step=1,
            width=130,
            help="Type a number of clusters, and a radius that gives it is found.",
        )
        automatic = plan.strategy.radius == "auto" and plan.strategy.cutoff is None
        st.button(
            "Balanced folds",
            on_click=_set_reach,
            args=(session,),
            disabled=automatic,
            icon=":material/check:" if automatic else ":material/balance:",
            help="The largest radius whose biggest cluster fits in one fold, or in the smallest set.",
        )
    with st.container(horizontal=True, vertical_alignment="center"):
        st.markdown(parts.text(plan.summary), width="content")
        if advice := plan.advice():
            st.markdown(f":orange[:material/lightbulb:] {parts.text(advice[0])}", width="content")
            if advice[1] != clusters.radius:
                st.button(f"Try radius {advice[1]:.3g}", on_click=_set_reach, args=(session,), size="small")


def _cutoff_controls(session: Session, clusters: Clustering) -> None:
    tanimoto = metric_name(clusters.metric) == "jaccard"
    numbers = {
        "min_value": 0.0,
        "step": 0.01 if tanimoto else clusters.diameter / 100 or 0.01,
        "format": "%.4g",
        "width": 160,
    }
    control(
        st.number_input,
        "Distance at most",
        "cutoff",
        clusters.cutoff,
        lambda cutoff: _set_reach(session, cutoff=cutoff),
        help="The same radius as a cutoff, in the metric's own units after scaling.",
        **numbers,
    )
    if tanimoto:
        control(
            st.number_input,
            "Similarity at least",
            "similarity",
            max(1 - clusters.cutoff, 0.0),
            lambda similarity: _set_reach(session, cutoff=round(1 - similarity, 12)),
            max_value=1.0,
            help="The same radius as a Tanimoto similarity to the centre, which is 1 minus the distance.",
            **numbers,
        )


def _meet_goal(session: Session) -> None:
    """Find the radius for a number of clusters that was just typed. A search that is cut short changes nothing."""
    if (goal := st.session_state.pop(_GOAL, None)) is None:
        return
    with parts.progress(f"Looking for a radius that gives {counted(goal, 'cluster')}") as progress:
        with reporting(progress, 1):
            found = ClusterPlan(session.workspace, session.recipe).tuned(goal)
        _set_reach(session, found.radius)
    if found.n_clusters != goal:
        parts.problem(found.notes[-1])


def _order_controls(session: Session) -> None:
    values = session.recipe.selection.parameters_of("cluster")
    for parameter in ClusterShuffle.parameters():
        if parameter.kind != "other":
            with st.container(width=190):
                apply = partial(set_parameter, session, "cluster", parameter.name)
                parameter_control(parameter, f"cluster.{parameter.name}", values[parameter.name], apply)


def _division(session: Session, plan: ClusterPlan) -> None:
    with st.container(horizontal=True, vertical_alignment="bottom"):
        setting(st.segmented_control, "Use the clusters for", "folding.use", required=True, **named(_USES))
        if session.recipe.folding.use == "folds":
            setting(
                st.number_input,
                "Folds",
                "folding.folds",
                min_value=2,
                max_value=max(100, session.recipe.folding.folds),
                width=130,
            )
        st.space("stretch")
        downloads.table_buttons(session, "clusters", plan.table)
        downloads.recipe_button(session, "cluster")
    if plan.problem:
        parts.problem(plan.problem)
    if plan.problem or session.recipe.folding.use == "none":
        return
    left, right = st.columns([3, 2], gap="medium")
    with left:
        parts.chart(cluster_picture(plan, by_part=True).figure, "folds")
    with right:
        parts.table(plan.parts.sizes())
        gaps = plan.gaps()
        st.markdown("**From each test sample to its nearest training sample**")
        parts.table(
            plan.gap_table(gaps), column_config={"Within the radius": st.column_config.NumberColumn(format="percent")}
        )
        if not plan.clusters.connected:
            st.caption("Only the centres are kept apart. *Connected groups* guarantees a gap of the whole radius.")
        parts.chart(
            distances_figure(gaps, plan.clusters.cutoff, "Distance to the nearest training sample", "test samples"),
            "gaps",
        )


def _distributions(session: Session, plan: ClusterPlan) -> None:
    left, right = st.columns(2, gap="medium")
    with left:
        parts.chart(sizes_figure(plan.clusters), "sizes")
    with right:
        found = plan.pairwise_distances()
        sampled = (
            f"From a random sample of {found.rows_used:,} of the {len(plan.samples):,} samples."
            if found.sampled
            else ""
        )
        figure = distances_figure(
            {"Pairs": found.distances}, plan.clusters.cutoff, "Distance between two samples", "pairs"
        )
        parts.chart(figure, "distances", caption=sampled)


def _order(session: Session, plan: ClusterPlan) -> None:
    found = plan.order_dependence()
    with st.container(horizontal=True):
        about = "The adjusted Rand index: 1 for the same clusters, about 0 for unrelated ones. The median is shown."
        st.metric("Agreement with these clusters", f"{np.median(found.agreement):.2f}", help=about)
        st.metric("Number of clusters", f"{found.n_clusters.min():,} to {found.n_clusters.max():,}")
    st.caption(
        f"Over {len(found.agreement)} shuffles of the rows, at this radius. The density and maximin orders depend on "
        "row order only through ties, and connected groups not at all."
    )

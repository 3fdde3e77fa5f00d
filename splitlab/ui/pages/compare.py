"""The strategies' selections side by side."""

from typing import Any

import numpy as np
import streamlit as st

from splitlab.data.wording import counted
from splitlab.errors import SplitlabError
from splitlab.plots.scene import Scene
from splitlab.ui import downloads, parts
from splitlab.ui.state import Session, current
from splitlab.ui.view import view_controls
from splitlab.workflow import Comparison, PreparedSamples
from splitlab.workflow.caveats import comparison_caveats, coverage_remark
from splitlab.workflow.paragraph import methods_paragraph
from splitlab.workflow.picture import comparison_picture

_ALL = "All strategies"
_MOST_LISTED = 2000
_MOST_READY_TO_SELECT = 1200


def render() -> None:
    """Draw the page."""
    session = current()
    with st.container(horizontal=True, vertical_alignment="bottom"):
        top = st.container(horizontal=True, vertical_alignment="bottom")
        if session.highlighted:
            _actions(session)
        parts.marked_rows(session)  # Before anything can be refused, since excluding too many may be the cause.
    with parts.progress("Selecting samples") as progress:
        comparison = session.workspace.compare(session.recipe, progress)
    samples = comparison.samples
    with top:
        view_controls(session, samples, full=True)
    if not comparison.splits and len({result.problem for result in comparison.results}) == 1:
        raise SplitlabError(comparison.results[0].problem)
    highlighted = samples.of_rows(session.highlighted)
    picture = comparison_picture(comparison, highlighted, parts.panels_per_row())
    options: dict[str, Any] = {}
    caption = picture.caption
    if (scene := picture.scene) and not parts.on_phone():
        # Being ready to select doubles the time that WebGL takes to draw, so on large data dragging zooms.
        ready = len(scene.drawn) <= _MOST_READY_TO_SELECT
        how = "Drag a box on any panel" if ready else "Use the box or lasso in the chart's toolbar"
        caption = f"{how} to inspect, force or exclude samples. {caption}"
        picture.figure.layout.dragmode = "select" if ready else "zoom"
        options = {"on_select": lambda: _highlight(session, samples, scene), "selection_mode": ("box", "lasso")}
    parts.chart(picture.figure, "comparison", caption=caption, **options)
    with st.container():
        if len(highlighted):
            _fates(comparison, highlighted)
        parts.caveats(comparison_caveats(comparison))
        parts.notes([f"{samples.dataset.summary}.", *samples.dataset.notes, *comparison.notes, *comparison.split_notes])
    if comparison.splits:
        left, right = st.columns([3, 2], gap="medium")
        with right:
            _take_away(session, comparison)
        with left:
            _coverage(comparison)
        downloads.snippet(session, "split")
        box = st.expander("Paragraph for a methods section", key="paragraph", on_change="rerun")
        if box.open:
            box.code(methods_paragraph(comparison), language=None, wrap_lines=True)


def _highlight(session: Session, samples: PreparedSamples, scene: Scene) -> None:
    """Copy the selection out. It goes by the outline, so that it also catches samples that are not drawn."""
    drawn = st.session_state["comparison"]["selection"]
    session.highlighted = samples.rows_of(scene.enclosed(drawn["box"], drawn["lasso"]))


def _actions(session: Session) -> None:
    """What can be done with the highlighted samples. It sits above the figure, so that it shows without scrolling."""
    rows = session.highlighted
    st.button("Force into train", on_click=session.mark, args=(rows, "include"), icon=":material/push_pin:")
    st.button("Exclude", key="exclude highlighted", on_click=session.exclude, args=(rows,), icon=":material/block:")
    st.button("Clear", on_click=setattr, args=(session, "highlighted", ()), type="tertiary")


def _fates(comparison: Comparison, highlighted: np.ndarray) -> None:
    st.markdown(f"**{counted(len(highlighted), 'sample')} highlighted**")
    parts.table(comparison.fates(highlighted[:_MOST_LISTED]), height=min(38 + 35 * len(highlighted), 248))
    if len(highlighted) > _MOST_LISTED:
        st.caption(f"The first {_MOST_LISTED:,} are listed.")


def _coverage(comparison: Comparison) -> None:
    about = "From each left-over sample to its nearest selected one, all under the sidebar's scaling and metric."
    st.subheader("Coverage", anchor=False, help=about)
    with parts.progress("Measuring coverage") as progress:
        parts.table(comparison.coverage(progress))
    st.caption(coverage_remark(comparison) + " The Evaluate page measures this on your data.")


def _take_away(session: Session, comparison: Comparison) -> None:
    st.subheader("Take it away", anchor=False)
    titles = list(comparison.splits)
    about = "Every row and column of your table, followed by each row's set and pick order."
    choice = st.selectbox(
        "Labelled table for",
        [_ALL, *titles] if titles[1:] else titles,
        key="exported",
        help=about,
        persist_state="session",
    )
    title = None if choice == _ALL else choice
    key = next((result.key for result in comparison.results if result.title == title), "splits")
    with st.container(horizontal=True, gap="xsmall"):
        downloads.table_buttons(session, key, lambda: comparison.table(title))
        with st.popover("Separate files"):
            downloads.archive_buttons(session, key, lambda: comparison.cohort_tables(title))
    with st.container(horizontal=True, gap="xsmall"):
        downloads.recipe_button(session, "split")
        _report(session)


def _report(session: Session) -> None:
    about = "One HTML file that works offline: figures, evaluation and a methods paragraph. It fits many models."
    place = st.empty()
    if session.report is None or session.report[0] != session.recipe:
        if not place.button("Make the report", icon=":material/description:", help=about):
            return
        from splitlab.workflow.report import html_report

        with parts.progress("Making the report") as progress:
            session.report = session.recipe, html_report(session.workspace, session.recipe_saver("split")(), progress)
    report = session.report[1]
    with place:
        downloads.button(session, "Report", "report.html", lambda: report, type="primary", help=about)

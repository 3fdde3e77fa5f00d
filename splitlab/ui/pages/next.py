"""Which samples to measure next."""

import streamlit as st

from splitlab.data import Dataset
from splitlab.data.wording import counted
from splitlab.ui import downloads, parts
from splitlab.ui.controls import columns_or_none, named, optional_setting, setting
from splitlab.ui.sidebar.selection import LABELS
from splitlab.ui.state import Session, current
from splitlab.ui.view import view_controls
from splitlab.workflow.caveats import preparation_caveats
from splitlab.workflow.extension import choose_next
from splitlab.workflow.picture import extension_picture
from splitlab.workflow.samples import ids_in

_WAYS = {"target": "Have a target", "column": "Marked in a column", "ids": "Listed by ID"}


def render() -> None:
    """Draw the page."""
    session = current()
    _controls(session, session.workspace.dataset)
    with parts.progress("Ranking samples") as progress:
        extension = choose_next(session.workspace, session.recipe, progress)
    samples, measured = extension.samples, len(extension.measured)
    st.markdown(
        f"**Measure these {counted(len(extension.ranked), 'sample')} next**, given {measured:,} already measured "
        f"and {len(samples) - measured:,} not. The first add most, so you can stop anywhere."
    )
    left, right = st.columns([5, 3], gap="medium")
    with left:
        picture = extension_picture(extension, session.recipe.view)
        parts.chart(picture.figure, "next", caption=picture.caption)
        with st.container(horizontal=True, vertical_alignment="bottom"):
            view_controls(session, samples)
    with right:
        about = "To the nearest sample that is measured or ranked earlier."
        parts.table(
            extension.ranking(),
            height=min(38 + 35 * len(extension.ranked), 470),
            column_config={"Distance": st.column_config.NumberColumn(format="%.4g", help=about)},
        )
        with st.container(horizontal=True, gap="xsmall"):
            downloads.table_buttons(session, "next", extension.table)
            downloads.recipe_button(session, "next")
    parts.caveats(preparation_caveats(samples))
    forced = "Samples forced into train count as measured." if session.recipe.selection.include else ""
    parts.notes(
        ["The most unusual samples come first, so check that the top few are not faulty.", forced, *extension.notes]
    )
    downloads.snippet(session, "next")


def _controls(session: Session, data: Dataset) -> None:
    measured = session.recipe.measured
    with st.container(horizontal=True, vertical_alignment="bottom"):
        setting(st.segmented_control, "Samples already measured", "measured.by", required=True, **named(_WAYS))
        if measured.by == "column":
            optional_setting(
                "Column", "measured.column", width=180, **columns_or_none(data.candidates.groups, measured.column)
            )
        setting(st.number_input, "How many more", "measured.count", min_value=1, step=1, width=150)
        setting(st.selectbox, "Strategy", "measured.strategy", width=190, **named(LABELS))
        st.space("stretch")
        parts.marked_rows(session)
    if measured.by == "ids":
        setting(
            st.text_area,
            "Their IDs",
            "measured.ids",
            shown="\n".join(measured.ids),
            store=lambda text: ids_in(text, data),
            height=100,
            placeholder="Paste a column of IDs. With none, the selection starts from scratch.",
        )

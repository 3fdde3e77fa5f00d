"""Controls for how the samples are drawn."""

import streamlit as st

from splitlab.ui.controls import named, setting
from splitlab.ui.state import Session
from splitlab.workflow import PreparedSamples
from splitlab.workflow.picture import resolved_view, view_columns, view_kinds

_KINDS = {
    "columns": "Two columns",
    "target": "Column and target",
    "components": "Principal components",
    "spectra": "Spectra",
}
_COLOURS = {"cohort": "Cohort", "order": "Pick order", "target": "Target"}


def view_controls(session: Session, samples: PreparedSamples, *, full: bool = False) -> None:
    """The view and its axes, for a horizontal container. With `full`, also spectra and colour."""
    view = resolved_view(samples, session.recipe.view, spectra=full)
    kinds = {kind: _KINDS[kind] for kind in view_kinds(samples, spectra=full)}
    setting(st.selectbox, "View", "view.kind", shown=view.kind, width=190, **named(kinds))
    if view.kind in ("columns", "target"):
        setting(st.selectbox, "Across", "view.x", shown=view.x, options=view_columns(samples), width=160)
    if view.kind == "columns":
        setting(st.selectbox, "Up", "view.y", shown=view.y, options=view_columns(samples), width=160)
    if full and view.kind != "spectra":
        colours = {key: title for key, title in _COLOURS.items() if key != "target" or "target" in kinds}
        setting(st.selectbox, "Colour", "view.colour", shown=view.colour, width=130, **named(colours))

"""The controls, in the order data, preparation, selection."""

import streamlit as st

from splitlab.ui.sidebar import constraints, data, preparation, selection
from splitlab.ui.state import current


def render(page: str) -> None:
    """Draw the controls that matter on this page."""
    session = current()
    with st.sidebar:
        st.markdown("#### Data", anchors=False)
        data.render(session, with_columns=page != "data")
        if session.dataset is None:
            return
        st.markdown("#### Preparation", anchors=False)
        preparation.render(session, session.dataset, unfolded=page == "data")
        if page == "data":
            return
        st.markdown("#### Selection", anchors=False)
        compares = page in ("compare", "evaluate")
        if compares:
            selection.strategies(session)
        if compares or (page == "radius" and session.recipe.folding.use == "split"):
            selection.size(session, session.dataset)
        if compares:
            selection.parameters(session)
        selection.seed()
        constraints.render(session, session.dataset)
        if compares:
            selection.repeated_panels(session)

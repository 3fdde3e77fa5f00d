"""The controls, in the order data, preparation, selection."""

import streamlit as st

from splitlab.ui.sidebar import constraints, data, preparation, selection
from splitlab.ui.sidebar.scope import Scope
from splitlab.ui.state import current


def render(page: str) -> None:
    """Draw the controls that matter on this page."""
    session = current()
    scope = Scope.of(page, session.recipe)
    with st.sidebar:
        st.markdown("#### Data", anchors=False)
        data.render(session, with_columns=page != "data")
        if session.dataset is None:
            return
        st.markdown("#### Preparation", anchors=False)
        if page == "data":
            preparation.steps(session, session.dataset)
            return
        preparation.render(session, session.dataset, scope)
        st.markdown("#### Selection", anchors=False)
        if scope.compares:
            selection.strategies(session)
        if scope.splits:
            selection.size(session, session.dataset)
        selection.parameters(session, [name for name in scope.strategies if scope.compares or name != "cluster"])
        if scope.seeded:
            selection.seed()
        constraints.render(session, session.dataset, scope)
        if scope.compares:
            selection.repeated_panels(session)

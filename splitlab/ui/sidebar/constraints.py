"""Groups, classes, forced rows and a third set."""

import streamlit as st

from splitlab.data import Dataset
from splitlab.ui import roles
from splitlab.ui.controls import NONE, columns_or_none, control, guarded, named, optional_setting, setting
from splitlab.ui.sidebar.scope import Scope
from splitlab.ui.sidebar.selection import LABELS
from splitlab.ui.state import Session
from splitlab.workflow.samples import ids_in, rows_named


def render(session: Session, data: Dataset, scope: Scope) -> None:
    """The constraints, folded away."""
    selection = session.recipe.selection
    setting(st.toggle, "Keep duplicates together", "selection.keep_together")
    title = "Replicates" + ", classes" * scope.stratifies + ", validation set" * scope.splits
    with st.expander(title):
        roles.groups(session)
        if scope.stratifies:
            optional_setting(
                "Stratify by", "selection.stratify", **columns_or_none(data.candidates.groups, selection.stratify)
            )
        if scope.splits:
            _validation(session, len(data.X))
    with st.expander("Force or exclude samples" if scope.stratifies else "Exclude samples"):
        st.text_area(
            "IDs",
            key="typed ids",
            height=68,
            help="One to a line, or with commas. You can also draw a box round samples on Compare.",
        )
        mark = guarded(lambda fate: session.mark(rows_named(data, ids_in(st.session_state["typed ids"], data)), fate))
        with st.container(horizontal=True, gap="xsmall"):
            for label, fate in (("Force", "include"), ("Exclude", "exclude"), ("Release", None)):
                if fate != "include" or scope.stratifies:
                    st.button(label, key=f"typed {fate}", on_click=mark, args=(fate,))


def _validation(session: Session, rows: int) -> None:
    selection = session.recipe.selection
    size = selection.validation_size or 0
    percent = round(100 * (size / rows if isinstance(size, int) else size))

    def resize(new: int) -> None:
        changes: dict[str, object] = {"validation_size": new / 100 or None} | ({} if new else {"test_strategy": None})
        train = selection.train_size
        if isinstance(train, float) and train * 100 + new > 95:  # It comes out of train if test has too little.
            changes["train_size"] = max(round(train - (new - percent) / 100, 2), 0.01)
        session.update(selection=changes)

    about = "A third set, for tuning a model. The test set is then set aside first."
    control(
        st.slider,
        "Validation set",
        "validation",
        percent,
        resize,
        min_value=0,
        max_value=max(50, percent),
        format="%d%%",
        help=about,
    )
    if size:
        optional_setting(
            "Test set chosen by", "selection.test_strategy", **named({NONE: "Default (unbiased)"} | LABELS)
        )

"""Strategies, size and seed."""

from functools import partial
from typing import Any

import streamlit as st

from splitlab.data import Dataset
from splitlab.errors import SplitlabError
from splitlab.splitting import STRATEGIES, resolve_sizes
from splitlab.ui.controls import control, guarded, named, parameter_control, setting
from splitlab.ui.sidebar.preparation import METRIC_TITLES
from splitlab.ui.state import Session
from splitlab.workflow import Panel
from splitlab.workflow.comparison import SCALINGS, panel_title

LABELS = {name: strategy.label for name, strategy in STRATEGIES.items()}
_SAME = "same"


def strategies(session: Session) -> None:
    """Which panels there are."""
    chosen = session.recipe.selection.panels
    panels = {panel_title(panel): panel for panel in (*(Panel(strategy=name) for name in STRATEGIES), *chosen)}
    setting(
        st.multiselect,
        "Strategies",
        "selection.panels",
        shown=[panel_title(panel) for panel in chosen],
        store=lambda titles: [panels[title] for title in titles],
        options=list(panels),
        wrap=True,
    )


def size(session: Session, data: Dataset) -> None:
    """The training size, as a share or a count."""
    selection, rows = session.recipe.selection, max(len(data.X), 2)
    train = selection.train_size
    if train is None:
        try:
            train = resolve_sizes(rows, None, selection.test_size, selection.validation_size).train / rows
        except SplitlabError:
            train = 0.8
    counted = isinstance(train, int)

    def resize(size: float) -> None:
        session.update(selection={"train_size": size, "test_size": None})

    def switch(mode: str) -> None:
        resize(
            min(max(round(train * rows), 1), rows - 1)
            if mode == "Count"
            else min(max(round(train / rows, 2), 0.01), 0.99)
        )

    about = "How many samples are selected for the training (calibration) set."
    left, right = st.columns([5, 3], gap="xsmall", vertical_alignment="bottom")
    with left:
        if counted:
            control(st.number_input, "Selected", "count", train, resize, min_value=min(train, 1), step=1, help=about)
        else:
            percent = min(max(round(train * 100), 1), 99)
            control(
                st.slider,
                "Selected",
                "share",
                percent,
                lambda new: resize(new / 100),
                min_value=1,
                max_value=99,
                format="%d%%",
                help=about,
            )
    with right:
        control(
            st.segmented_control,
            "Size as",
            "size mode",
            "Count" if counted else "Share",
            switch,
            options=["Share", "Count"],
            format_func={"Share": "%", "Count": "n"}.get,
            required=True,
            label_visibility="collapsed",
            help="A share, or a number of samples.",
        )


def set_parameter(session: Session, strategy: str, name: str, value: Any) -> None:
    """Change one of a strategy's own settings."""
    session.recipe = session.recipe.with_parameters(strategy, **{name: value})


def parameters(session: Session, names: list[str]) -> None:
    """These strategies' own settings."""
    selection = session.recipe.selection
    for name in names:
        values = selection.parameters_of(name)
        for parameter in STRATEGIES[name].parameters():
            if parameter.name in values:
                apply = partial(set_parameter, session, name, parameter.name)
                parameter_control(parameter, f"{name}.{parameter.name}", values[parameter.name], apply)
        if "cutoff" in values:
            st.caption("The cluster radius is set on the Radius page.")


def seed() -> None:
    """The seed."""
    setting(st.number_input, "Seed", "selection.seed", min_value=0, step=1)


def repeated_panels(session: Session) -> None:
    """Add a panel that repeats a strategy with other settings."""
    with st.expander("Repeat a panel with other settings"):
        name = st.selectbox(
            "Strategy", index=1, key="repeat strategy", help="The strategy to show once more.", **named(LABELS)
        )
        about = "For this panel only."
        scaling = st.selectbox("Its scaling", key="repeat scaling", help=about, **named({_SAME: "As above"} | SCALINGS))
        own = st.session_state.setdefault("repeat parameters", {}).setdefault(name, {})
        shared = session.recipe.selection.parameters_of(name)
        for parameter in STRATEGIES[name].parameters():
            if parameter.name == "metric":
                titles = {_SAME: "As above"} | METRIC_TITLES
                own["metric"] = st.selectbox("Its metric", key="repeat metric", help=about, **named(titles))
            elif parameter.name in shared:
                value = own.get(parameter.name, shared[parameter.name])
                titled = parameter._replace(title=f"Its {parameter.name}")
                parameter_control(
                    titled, f"repeat {name}.{parameter.name}", value, partial(own.__setitem__, parameter.name)
                )
        changes = {key: value for key, value in own.items() if value not in (_SAME, shared.get(key))}
        panel = Panel(strategy=name, scaling=None if scaling == _SAME else scaling, parameters=changes)
        panels = session.recipe.selection.panels
        add = guarded(lambda: session.update(selection={"panels": (*panels, panel)}))
        st.button("Add the panel", on_click=add, disabled=panel in panels, help="Remove it again under Strategies.")

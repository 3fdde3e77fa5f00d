"""The widgets that choose an activity and its settings, kept in step with the address bar."""

from collections.abc import Sequence
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from splitlab.teaching import ACTIVITIES, LESSONS, PLAYER, Activity, Control

_ACTIVITY = "learn_activity"
_TOUCHED = "learn_touched"
_NAMES = {key: activity.title for key, activity in ACTIVITIES.items()}
_NAMES |= {lesson.key: f"{place}. {lesson.title}" for place, lesson in enumerate(LESSONS, 1)}


def _key(activity: Activity, control: Control) -> str:
    return f"learn_{activity.key}_{control.key}"


def _touch() -> None:
    st.session_state[_TOUCHED] = True


def _open(key: str) -> None:
    st.session_state[_ACTIVITY] = key
    _touch()


def follow_link() -> Activity:
    """The activity to show. The address decides, unless it is bare or a widget has just changed."""
    link = st.query_params.to_dict()
    if not st.session_state.pop(_TOUCHED, False) and "lesson" in link:
        activity = ACTIVITIES.get(link["lesson"], PLAYER)
        st.session_state[_ACTIVITY] = activity.key
        for control in activity.controls:
            st.session_state[_key(activity, control)] = control.read(link)
    return ACTIVITIES[st.session_state.setdefault(_ACTIVITY, PLAYER.key)]


def activity_picker(activity: Activity) -> None:
    """The list of activities, between buttons for the one before and the one after."""
    keys = list(ACTIVITIES)
    place = keys.index(activity.key)

    def arrow(name: str, icon: str, to: int) -> None:
        label, target = f":material/{icon}:", keys[to % len(keys)]
        st.button(label, key=f"learn_{name}", help=f"{name.title()}: {_NAMES[target]}", on_click=_open, args=(target,))

    with st.container(horizontal=True, vertical_alignment="center", gap="small"):
        arrow("previous", "chevron_left", place - 1)
        st.selectbox(
            "Lesson",
            keys,
            format_func=_NAMES.__getitem__,
            key=_ACTIVITY,
            on_change=_touch,
            label_visibility="collapsed",
            persist_state="session",
        )
        arrow("next", "chevron_right", place + 1)


def value_of(activity: Activity, control: Control) -> Any:
    """A control's present value, whether or not it is drawn."""
    return st.session_state.setdefault(_key(activity, control), control.default)


def control_row(activity: Activity, controls: Sequence[Control]) -> tuple[dict[str, Any], DeltaGenerator]:
    """Draw controls and put their values in the address bar. Returns the values, and the row for any buttons."""
    row = st.container(horizontal=True, vertical_alignment="center", gap="medium", key="learn-controls")
    for control in controls:
        value_of(activity, control)
        widget: Any = row.selectbox if control.names else row.select_slider
        widget(
            control.label,
            control.options,
            format_func=lambda option, names=control.names: names.get(option, str(option)),
            key=_key(activity, control),
            help=control.help,
            on_change=_touch,
            persist_state="session",
        )
    settings = {control.key: value_of(activity, control) for control in controls}
    if (link := activity.link(settings)) != st.query_params.to_dict():
        st.query_params.from_dict(link)
    return settings, row

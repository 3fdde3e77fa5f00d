"""The layout that every activity shares: its question, the picker, and the methods involved."""

from pathlib import Path

import streamlit as st

from splitlab.teaching import GAME, METHODS, Lesson, title_of
from splitlab.ui.pages.learn.controls import activity_picker, follow_link
from splitlab.ui.pages.learn.game import show_game
from splitlab.ui.pages.learn.lesson import show_lesson
from splitlab.ui.pages.learn.player import show_player


def render() -> None:
    """Draw the page."""
    st.html(Path(__file__).with_name("style.css"))
    activity = follow_link()
    heading, picker = st.columns([2, 1], vertical_alignment="center")
    heading.container(key="learn-question").subheader(activity.question, anchor=False)
    with picker:
        activity_picker(activity)
    with st.container(key="learn-activity"):
        if isinstance(activity, Lesson):
            show_lesson(activity)
        elif activity is GAME:
            show_game()
        else:
            show_player()
    for name in activity.methods:
        _method(name)
    others = st.expander("Other methods", key="learn_others", on_change="rerun")
    if others.open:
        with others:
            for name in METHODS:
                if name not in activity.methods:
                    _method(name)


def _method(name: str) -> None:
    st.expander(f"{title_of(name)}: formula, uses and reference").markdown(METHODS[name].markdown)

"""A lesson: controls, pictures and conclusion."""

from typing import Any

import streamlit as st

from splitlab.teaching import Lesson, Outcome
from splitlab.ui import parts
from splitlab.ui.pages.learn.controls import control_row

_HEIGHT = 420


def show_lesson(lesson: Lesson) -> None:
    """Draw a lesson at its present settings."""
    settings, _ = control_row(lesson, lesson.controls)
    show_outcome(lesson.run(**settings), lesson.key)


def show_outcome(outcome: Outcome, name: str, **first_chart: Any) -> None:
    """The figures side by side, which a narrow screen stacks, and the conclusion under them."""
    for place, (column, figure) in enumerate(zip(st.columns(len(outcome.figures)), outcome.figures, strict=True)):
        with column:
            options = {} if place else first_chart
            config = {"displayModeBar": False}
            parts.chart(figure, f"{name}-{place}", saving=False, height=_HEIGHT, config=config, **options)
    st.container(key="learn-conclusion").markdown(outcome.conclusion)

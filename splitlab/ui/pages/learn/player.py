"""The player, in a frame of its own so that no step needs the server."""

from pathlib import Path
from typing import Any

import plotly
import streamlit as st
from streamlit.components.v1 import declare_component

from splitlab.errors import SplitlabError
from splitlab.teaching import PLAYER
from splitlab.teaching.playback import OWN_DATA, SETTINGS_OF, Playback, playback
from splitlab.teaching.stage import own_stage, teaching_stage
from splitlab.ui import parts, state
from splitlab.ui.pages.learn.controls import control_row, value_of
from splitlab.workflow.caveats import Caveat, constraints_left_out

_HEIGHT = 505


def show_player() -> None:
    """Draw the player with the controls that its method responds to."""
    wanted = ("method", "data", *SETTINGS_OF[value_of(PLAYER, PLAYER.controls[0])])
    settings, row = control_row(PLAYER, [control for control in PLAYER.controls if control.key in wanted])
    try:
        played = _played(**settings)
        with st.container():
            if settings["data"] == OWN_DATA:
                _say_what_is_left_out(state.current())
    except SplitlabError as error:
        parts.problem(error)
        return
    row.download_button(
        "Download",
        played.offline_html,
        f"splitlab-{settings['method']}.html",
        "text/html",
        help="This player as one HTML file that works offline.",
        icon=":material/download:",
        on_click="ignore",
    )
    head = (
        f"<!doctype html><style>#player {{ --height: {_HEIGHT}px; }}</style><script src='{_plotly_address()}'></script>"
    )
    st.iframe(f"{head}<body>{played.html()}</body>", alt=f"{played.title}, step by step")


def _say_what_is_left_out(session: state.Session) -> None:
    if sentence := constraints_left_out(session.workspace.samples(session.recipe), session.recipe.selection):
        parts.caveats([Caveat(sentence)])


def _played(method: str, data: str, **settings: Any) -> Playback:
    if data != OWN_DATA:
        return playback(teaching_stage(method, data), **settings)
    session = state.current()
    workspace, recipe = session.workspace, session.recipe
    key = ("playback", method, *settings.items(), recipe.preparation, recipe.distance, recipe.selection.exclude)
    with parts.progress("Tracing the steps") as progress:
        return workspace.memo.get(
            key,
            lambda: playback(own_stage(method, workspace, recipe), progress=progress, **settings),
        )


def _plotly_address() -> str:
    """Where this server offers Plotly's script. Inside the frame's text, its 5 MB would travel with every change."""
    files = declare_component("plotly", path=Path(plotly.__file__).with_name("package_data"))
    return f"component/{files.name}/plotly.min.js"

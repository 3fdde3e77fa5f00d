"""The frame round every page: navigation, the sidebar, and what happens when something is refused."""

import logging
from functools import partial
from importlib import import_module
from pathlib import Path

import streamlit as st

from splitlab.engine import warm_up_in_background
from splitlab.errors import SplitlabError
from splitlab.ui import controls, parts, sidebar, state

_HERE = Path(__file__).parent
_PAGES = {
    "compare": ("Compare", ":material/grid_view:"),
    "data": ("Data", ":material/table:"),
    "radius": ("Radius", ":material/bubble_chart:"),
    "next": ("Measure next", ":material/science:"),
    "evaluate": ("Evaluate", ":material/monitoring:"),
    "learn": ("Learn", ":material/school:"),
}


def main() -> None:
    """Draw the app once."""
    st.set_page_config(page_title="splitlab", page_icon=_HERE / "icon.svg", layout="wide", initial_sidebar_state=330)
    st.logo(_HERE / "logo.svg", icon_image=_HERE / "icon.svg")
    st.html(_HERE / "style.css")
    pages = [
        st.Page(partial(show_page, name), title=title, icon=icon, url_path=name, default=name == "compare")
        for name, (title, icon) in _PAGES.items()
    ]
    st.navigation(pages, position="top").run()
    warm_up_in_background()


def show_page(name: str) -> None:
    """Draw one page with its sidebar. A refusal is a message, and any other failure leaves the settings alone."""
    with controls.drawing(name):
        _draw(name)


def _draw(name: str) -> None:
    try:
        if name != "learn":
            sidebar.render(name)
            with st.container(key="messages"):
                parts.session_messages(state.current(), on_data_page=name == "data")
        import_module(f"splitlab.ui.pages.{name}").render()
    except SplitlabError as error:
        parts.problem(error)
    except MemoryError:
        parts.problem("This computer ran out of memory. Choose fewer features, rows or strategies.")
    except Exception:
        logging.getLogger("splitlab").exception("The %s page failed", name)
        st.error(
            "splitlab failed here, which is a fault of its own. Your data and settings are kept: undo the last "
            "change to go on. The details are in the terminal that started splitlab."
        )

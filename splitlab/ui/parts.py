"""Pieces that several pages show."""

import json
import re
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

import pandas as pd
import plotly.graph_objects as go
import streamlit as st

from splitlab.data.wording import quoted
from splitlab.engine import Progress
from splitlab.plots.page import saving_script
from splitlab.plots.theme import CONFIG
from splitlab.ui.state import Session, current
from splitlab.workflow.caveats import Caveat

_CLEAR = "rgba(0,0,0,0)"


def text(value: object) -> str:
    """Anything, as Markdown that shows exactly that.

    Escapes disarm the syntax. An invisible joiner disarms what is recognised after escapes are read:
    addresses, emoji codes and arrows.
    """
    line = re.sub(r"(?i)(:(?=\S)|@|www|[<>-](?=[-=>]))", "\\1\u2060", " ".join(str(value).split()))
    return re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", line)


def problem(reason: object) -> None:
    """Say why something cannot be shown."""
    st.warning(text(reason), icon=":material/info:")


def notes(sentences: Iterable[str]) -> None:
    """Small print."""
    if joined := " ".join(filter(None, sentences)):
        st.caption(text(joined))


def caveats(found: Iterable[Caveat]) -> None:
    """Each caveat in a line, with the button that deals with it."""
    for caveat in found:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown(f":orange[:material/lightbulb:] {text(caveat.text)}", width="content")
            if caveat.remedy:
                st.button(caveat.remedy, on_click=current().update, kwargs=caveat.change, size="small")


def marked_rows(session: Session) -> None:
    """How many rows are forced or excluded, and the way back; for a horizontal container."""
    selection = session.recipe.selection
    counts = {"forced into train": len(selection.include), "excluded": len(selection.exclude)}
    if said := ", ".join(f"{count:,} {fate}" for fate, count in counts.items() if count):
        st.button(
            f"{said}: release",
            on_click=session.mark,
            args=(selection.include + selection.exclude, None),
            type="tertiary",
        )
    if session.can_undo:
        st.button(
            "Undo",
            key="undo marking",
            on_click=session.undo,
            icon=":material/undo:",
            help="Take back the last forcing or excluding.",
        )


def table(frame: pd.DataFrame, **options: Any) -> None:
    """A table whose cells are never read as Markdown, with floats to four digits."""
    formats = {
        name: st.column_config.NumberColumn(format="%.4g") for name, kind in frame.dtypes.items() if kind.kind == "f"
    }
    st.dataframe(frame, hide_index=True, column_config=formats | options.pop("column_config", {}), **options)


def chart(figure: go.Figure, name: str, *, saving: bool = True, caption: str = "", **options: Any) -> Any:
    """Draw a figure in the page's colours, with buttons that save it. `name` is a plain word, unique on the page."""
    figure.layout.paper_bgcolor = figure.layout.plot_bgcolor = _CLEAR
    # Plotly's camera would save the page's transparent ground; the buttons below save a figure fit for paper.
    unwanted = ["toImage"] * saving + ["select2d", "lasso2d"] * ("on_select" not in options)
    unwanted += ["zoomIn2d", "zoomOut2d", "autoScale2d"]  # A short toolbar stays clear of the legend.
    config = CONFIG | {"modeBarButtonsToRemove": unwanted} | options.pop("config", {})
    if on_phone():  # A finger on a chart has to scroll the page, and the toolbar would cover the legend.
        figure.layout.dragmode, config["displayModeBar"] = False, False
    with st.container(key=f"figure-{name}", gap=None):
        event = st.plotly_chart(figure, theme=None, key=name, config=config, **options)
        with st.container(horizontal=True, wrap=False, horizontal_alignment="right"):
            if caption:
                st.caption(text(caption))
            if saving:
                st.html(_save_buttons(name), unsafe_allow_javascript=True, width="content")
    return event


def _save_buttons(name: str) -> str:
    buttons = "".join(f"<button title='Save this figure'>{kind}</button>" for kind in ("SVG", "PNG"))
    return f"""<div class="splitlab-save" data-name="{name}">{buttons}</div><script>{saving_script()}
        for (const button of document.querySelectorAll('.splitlab-save[data-name="{name}"] button')) {{
          const chart = () => document.querySelector('.st-key-figure-{name} .js-plotly-plot');
          button.onclick = () => splitlabSave(chart(), button.textContent.toLowerCase(), {json.dumps(name)});
        }}</script>"""


def on_phone() -> bool:
    """Whether the visitor's browser says that it is a phone's."""
    return "Mobi" in (st.context.headers.get("User-Agent") or "")


def panels_per_row() -> int | None:
    """One on a phone; elsewhere, as the figure sees fit."""
    return 1 if on_phone() else None


@contextmanager
def progress(label: str) -> Iterator[Progress]:
    """A bar that appears only if the work is slow. Drawing it is also what lets a changed control stop the work."""
    place, start = st.empty(), time.monotonic()
    due = start + 0.4

    def report(done: int, total: int) -> None:
        nonlocal due
        if time.monotonic() >= due:
            place.progress(min(done / max(total, 1), 1.0), text=f"{label} ({time.monotonic() - start:.0f} s)")
            due = time.monotonic() + 0.15

    try:
        yield report
    finally:
        place.empty()


def session_messages(session: Session, on_data_page: bool) -> None:
    """What became of the last upload, recipe or change."""
    while session.messages:
        refusal, message = session.messages.pop(0)
        if refusal:
            problem(message)
        else:
            st.toast(text(message), icon=":material/check:")
    if refused := session.refused:
        where = "below" if on_data_page else "on the Data page"
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            st.error(
                text(f"{quoted(refused.files.source.name)} was not loaded. {refused.reason}")
                + f"  \nYou can say how to read it {where}. The data from before are still in use."
            )
            st.button("Dismiss", on_click=setattr, args=(session, "refused", None))
    if session.waiting and (origin := session.waiting.origin):
        needed = quoted(origin.name) + (f", and {quoted(origin.targets)} on the Data page" if origin.targets else "")
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            st.info(text(f"The recipe is waiting for its data. Upload {needed}."))
            st.button("Use the data loaded now", on_click=session.apply_waiting)
            st.button("Forget it", on_click=setattr, args=(session, "waiting", None))

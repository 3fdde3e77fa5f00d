"""Taking results away. Files are made on the click."""

import re
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import PurePath
from typing import Any

import pandas as pd
import streamlit as st

from splitlab.ui.state import Session
from splitlab.workflow.snippet import python_snippet
from splitlab.workflow.spreadsheets import Format, fits_a_sheet, table_bytes, zipped

_ICON = ":material/download:"


def file_name(session: Session, ending: str) -> str:
    """A name for a download, after the table's own."""
    stem = PurePath(session.files.source.name.removesuffix(".gz")).stem
    return f"{re.sub(r'[^A-Za-z0-9_.-]+', '_', stem).strip('._')[:60] or 'table'}_{ending}"


def button(session: Session, label: str, ending: str, make: Callable[[], bytes | str], **options: Any) -> None:
    """A button that makes a file when it is clicked."""
    st.download_button(label, make, file_name(session, ending), on_click="ignore", icon=_ICON, **options)


def _formats(session: Session) -> dict[Format, str]:
    fits = fits_a_sheet(len(session.table), len(session.table.names) + 64)
    return {"csv": "CSV", "xlsx": "Excel"} if fits else {"csv": "CSV"}


def _file(write: Callable[[Any, Format], bytes], make: Callable[[], Any], kind: Format) -> bytes:
    return write(make(), kind)


def table_buttons(session: Session, name: str, make: Callable[[], pd.DataFrame]) -> None:
    """A table, as CSV and as xlsx."""
    for kind, label in _formats(session).items():
        button(
            session,
            label,
            f"{name}.{kind}",
            partial(_file, table_bytes, make, kind),
            type="primary" if kind == "csv" else "secondary",
        )


def archive_buttons(session: Session, name: str, make: Callable[[], Mapping[str, pd.DataFrame]]) -> None:
    """Several tables in a zip archive, as CSV and as xlsx."""
    for kind, label in _formats(session).items():
        button(
            session,
            f"{label} files in a zip",
            f"{name}_{kind}.zip",
            partial(_file, zipped, make, kind),
            help="Train and test as files of their own, in one zip archive.",
        )


def recipe_button(session: Session, task: str) -> None:
    """The recipe."""
    about = "Every setting. Upload it later, with the table, to get back to this very result."
    save = session.recipe_saver(task)
    button(session, "Recipe", "recipe.json", lambda: save().to_json(), help=about)


def snippet(session: Session, task: str) -> None:
    """The Python code, written only once it is unfolded."""
    box = st.expander("Python code for this result", key="snippet", on_change="rerun")
    if box.open:
        box.code(python_snippet(session.recipe_saver(task)()), language="python")

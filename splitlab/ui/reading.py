"""An override for each guess about how a file is read."""

from dataclasses import replace
from functools import partial
from typing import Any

import streamlit as st

from splitlab.data import SEPARATORS, Reading
from splitlab.data.wording import quoted
from splitlab.ui import parts
from splitlab.ui.controls import control, named
from splitlab.ui.state import Session

_ENCODINGS = ("utf-8", "utf-16", "cp1252", "cp1250", "cp1251", "gb18030", "cp932", "mac-roman")
_DECIMALS = {".": "Point (1.5)", ",": "Comma (1,5)"}


def change(session: Session, field: str, value: Any) -> None:
    """Read the file in question again with one override; another sheet is guessed afresh."""
    files, reading = (
        (session.refused.files, session.refused.reading) if session.refused else (session.files, session.recipe.reading)
    )
    kept = {"missing": reading.missing} if field == "sheet" else dict(reading)
    session.load(files, Reading(**kept | {field: value}))


def render(session: Session) -> None:
    """The overrides, for the file that was just refused if there is one."""
    refused = session.refused
    table = refused.table if refused else session.table
    shown = table.reading if table else refused.reading  # type: ignore[union-attr]
    sheets = table.sheets if table else ()

    def override(widget: Any, label: str, field: str, value: Any = ..., **options: Any) -> None:
        value = getattr(shown, field) if value is ... else value
        about = Reading.model_fields[field].description
        control(widget, label, f"reading.{field}", value, partial(change, session, field), help=about, **options)

    with st.container(border=True):
        if refused:
            st.markdown(parts.text(f"How to read {quoted(refused.files.source.name)}"))
        with st.container(horizontal=True, vertical_alignment="bottom"):
            if len(sheets) > 1:
                override(st.selectbox, "Sheet", "sheet", options=sheets, width=210)
            if shown.separator or not table:
                titles = {key: word.capitalize() for key, word in SEPARATORS.items()}
                titles |= (
                    {shown.separator: shown.separator} if shown.separator and shown.separator not in titles else {}
                )
                override(st.selectbox, "Separator", "separator", width=120, placeholder="Guess", **named(titles))
                encodings = list(dict.fromkeys(filter(None, (*_ENCODINGS, shown.encoding))))
                override(st.selectbox, "Encoding", "encoding", options=encodings, width=105, placeholder="Guess")
            override(st.selectbox, "Decimal mark", "decimal", width=135, placeholder="Guess", **named(_DECIMALS))
            override(st.number_input, "Header line", "header", min_value=0, step=1, width=122, placeholder="Guess")
            override(st.number_input, "Footer lines", "footer", min_value=0, step=1, width=122, placeholder="Guess")
            override(
                st.multiselect,
                "Also missing",
                "missing",
                list(shown.missing),
                options=shown.missing,
                accept_new_options=True,
                placeholder="Such as -999",
                width=150,
                select_all=False,
            )
            with st.container(gap=None, width="content"):
                override(st.toggle, "Second header line", "second_header", bool(shown.second_header))
                override(st.toggle, "Samples in columns", "transpose", bool(shown.transpose))
        if refused and refused.table:
            st.button(
                "Load it anyway, and choose the columns",
                on_click=session.load,
                args=(refused.files, refused.reading),
                kwargs={"anyway": True},
            )


def targets_sheet(session: Session) -> None:
    """The choice of sheet in the second file, if it has several."""
    second = session.loaded.second
    if second is not None and len(second.sheets) > 1:
        control(
            st.selectbox,
            "Its sheet",
            "targets sheet",
            second.reading.sheet,
            lambda sheet: session.load(replace(session.files, targets_sheet=sheet), session.recipe.reading),
            options=second.sheets,
            help="The sheet that holds the targets.",
        )

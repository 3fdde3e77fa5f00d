"""What was read, and a way to correct every guess."""

from dataclasses import replace

import streamlit as st

from splitlab.data import Dataset, Source
from splitlab.data.wording import counted, named, quoted
from splitlab.errors import SplitlabError
from splitlab.plots.spectra import MOST_SPECTRA, spectra_figure
from splitlab.ui import parts, reading, roles
from splitlab.ui.controls import guarded, setting, upload
from splitlab.ui.loading import Files
from splitlab.ui.state import Session, current
from splitlab.workflow.caveats import preparation_caveats
from splitlab.workflow.preview import PREVIEW_ROWS, preview, stray_table

_JOINS = {"id": "By ID", "position": "By position"}


def render() -> None:
    """Draw the page."""
    session = current()
    data = session.dataset
    st.subheader(parts.text(session.files.source.name), anchor=False)
    with st.container():
        if data:
            st.markdown(f"**{parts.text(data.summary)}**")
            parts.notes(data.notes)
            _suspected_codes(session, data)
    reading.render(session)
    left, right = st.columns([1, 2], gap="medium")
    with left:
        roles.target(session)
        roles.features(session)
        roles.identifier(session)
        roles.groups(session)
        roles.rarer(session)
        _other_sources(session)
    with right:
        try:
            with st.container():
                _facts(session)
        except SplitlabError as error:
            parts.problem(error)
        table, cut = preview(data.parsed if data else session.table, session.roles, data)
        st.dataframe(table, height=330)
        parts.notes(
            [
                f"The first {PREVIEW_ROWS} rows, as written in the file." if len(session.table) > PREVIEW_ROWS else "",
                cut,
            ]
        )


def _suspected_codes(session: Session, data: Dataset) -> None:
    for code in data.suspected_codes:
        with st.container(horizontal=True, vertical_alignment="center"):
            often, columns = counted(code.count, "time"), named(code.columns, 3)
            sentence = f"{code.value} occurs {often}, far from the other values of {columns}."
            st.markdown(f":orange[:material/lightbulb:] {parts.text(sentence)}", width="content")
            missing = (*session.recipe.reading.missing, code.value)
            st.button(
                parts.text(f"Treat {code.value} as missing"),
                on_click=reading.change,
                args=(session, "missing", missing),
                size="small",
            )


def _facts(session: Session) -> None:
    data = session.workspace.dataset
    counts = data.counts
    with st.container(horizontal=True):
        st.metric("Duplicate rows", f"{counts.duplicates:,}", help="Rows whose features repeat an earlier row's.")
        st.metric(
            "Constant columns",
            f"{counts.constant_columns:,}",
            help="Features with one value; they add nothing to a distance.",
        )
        st.metric("Gaps", f"{counts.gaps:,}", help="Missing or infinite cells among the features.")
        st.metric(
            "Incomplete rows",
            f"{counts.incomplete_rows:,}",
            help="Rows with a gap. They are set aside unless you fill the gaps.",
        )
    if data.strays:
        with st.expander("Words in numeric columns, taken as missing"):
            parts.table(stray_table(data))
    samples = session.workspace.samples(session.recipe)
    parts.notes(samples.usable.notes)
    parts.caveats(preparation_caveats(samples))
    if (wavelengths := samples.usable.wavelengths) is not None:
        thinned = f"{MOST_SPECTRA} of {len(samples):,} spectra are drawn, the extremes among them." * (
            len(samples) > MOST_SPECTRA
        )
        before, after = st.columns(2)
        with before:
            parts.chart(spectra_figure(wavelengths, samples.usable.X.to_numpy(), "As read"), "raw", caption=thinned)
        with after:
            parts.chart(spectra_figure(*samples.spectra, "After the spectral steps"), "prepared")


def _other_sources(session: Session) -> None:
    files = session.files
    with st.expander("Targets from a second file", expanded=files.targets is not None):
        if files.targets:
            st.caption(parts.text(f"Joined with {quoted(files.targets.name)}."))
            setting(
                st.segmented_control,
                "Match the rows",
                "roles.join",
                shown=session.roles.join,
                options=list(_JOINS),
                format_func=_JOINS.get,
            )
            reading.targets_sheet(session)
            st.button(
                "Remove the second file",
                on_click=session.load,
                args=(replace(files, targets=None, targets_sheet=None), session.recipe.reading),
            )
        upload(
            "A table of reference values",
            "targets",
            lambda file: session.load(
                replace(files, targets=Source.from_stream(file), targets_sheet=None), session.recipe.reading
            ),
            help="Its rows are matched by ID if it has the same IDs, and otherwise by position.",
        )
    with st.expander("Paste cells from a spreadsheet"), st.form("paste", border=False, clear_on_submit=True):
        st.text_area(
            "Cells, with their header", key="pasted", help="Copy them in the spreadsheet, and paste them here."
        )
        st.form_submit_button(
            "Use these cells",
            on_click=guarded(lambda: session.load(Files(Source.from_text(st.session_state["pasted"])))),
        )

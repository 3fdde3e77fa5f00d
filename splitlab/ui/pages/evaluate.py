"""What each split does to the data and to the error that a model reports. Only the section shown is computed."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from splitlab.data.wording import counted, quoted
from splitlab.diagnostics import MODELS
from splitlab.ui import parts
from splitlab.ui.controls import named, setting
from splitlab.ui.state import current
from splitlab.workflow.assessment import Assessment, Task
from splitlab.workflow.assessment.finding import Finding
from splitlab.workflow.evaluation_settings import EvaluationSettings

_FIELD_WIDTH = 150


def render() -> None:
    """Draw the page."""
    session = current()
    sections: dict[str, Callable[[Assessment], None]] = {
        "Geometry": _geometry,
        "How many samples": _growth,
        "Outliers": _outliers,
        "Reported error": _error,
        "Better model": _learning,
    }
    with st.container(horizontal=True, vertical_alignment="center"):
        section = st.segmented_control(
            "Section",
            list(sections),
            default="Geometry",
            required=True,
            key="evaluate section",
            label_visibility="collapsed",
            persist_state="session",
        )
        st.space("stretch")
        parts.marked_rows(session)
    with parts.progress("Selecting samples") as progress:
        comparison = session.workspace.compare(session.recipe, progress)
    assessment = Assessment(comparison, parts.panels_per_row())
    with st.container(key=f"evaluate-{list(sections).index(section)}"):
        sections[section](assessment)
    parts.notes([*comparison.notes, *assessment.left_out])


def _geometry(assessment: Assessment) -> None:
    findings = _run(assessment.geometry(), "Measure the splits", unasked=assessment.is_small)
    if not findings:
        return
    figures, distances, common = findings
    _show(figures, "geometry", titled=False)
    left, right = st.columns(2, gap="medium")
    with left:
        _show(distances, "nearest-picks")
    with right:
        _show(common, "agreement")
    if assessment.targets:
        _show(assessment.target(_target(assessment)), "target")


def _growth(assessment: Assessment) -> None:
    for finding in _run(assessment.growth(), "Draw the curves", unasked=assessment.is_small):
        _show(finding, "covering-radius", titled=False)


def _outliers(assessment: Assessment) -> None:
    labels = list(assessment.comparison.splits)
    with st.container(horizontal=True):
        label = st.selectbox(
            "Strategy",
            labels,
            labels.index(assessment.ranking_label),
            key="evaluate strategy",
            help="Whose first picks are shown.",
            width=220,
            persist_state="session",
        )
        _count("First picks", "early_picks")
    finding = assessment.outliers(label)
    _words(finding)
    left, right = st.columns([3, 2], gap="medium")
    assert finding.figure is not None
    with left:
        event = parts.chart(finding.figure, "outliers", caption=finding.caption, on_select="rerun")
    chosen = [point["customdata"] for point in event["selection"]["points"]]
    with right:
        _exclusion(assessment, finding, chosen)


def _exclusion(assessment: Assessment, finding: Finding, chosen: list[int]) -> None:
    """The extreme picks, and buttons that exclude them or the samples chosen in the plot or the table."""
    samples, table = assessment.comparison.samples, finding.table
    extreme = [] if table is None else table.index.tolist()
    buttons = st.container(horizontal=True)
    if table is not None:
        key = f"extreme picks {samples.rows_of(extreme)} {extreme}"  # Another list must not inherit the ticks.
        ticked = st.dataframe(table, hide_index=True, key=key, on_select="rerun")["selection"]["rows"]
        chosen = list(dict.fromkeys([*chosen, *(extreme[place] for place in ticked)]))
    st.caption("Click a point or tick a row to choose it. Excluding can be undone, and your file is never changed.")
    what = f"{len(chosen) or 'the'} chosen"
    if len(chosen) == 1:
        what = parts.text(f"sample {quoted(samples.usable.ids.iloc[chosen[0]])}")
    exclude: dict[str, Any] = {"on_click": current().exclude, "icon": ":material/block:"}
    buttons.button(f"Exclude {what}", args=(samples.rows_of(chosen),), disabled=not chosen, **exclude)
    if extreme:
        buttons.button(f"Exclude {counted(len(extreme), 'extreme pick')}", args=(samples.rows_of(extreme),), **exclude)


def _error(assessment: Assessment) -> None:
    about = "Does a split's test set flatter a model? Fit one on each split, and on random splits of the same size."
    findings = _model_findings(assessment, assessment.error(), "Random splits", "repeats", about)
    if findings:
        _show(findings[0], "reported-error", titled=False)
        _show(findings[1], "predictions")


def _learning(assessment: Assessment) -> None:
    about = "Which strategy's picks train the better model? Score them all on the same random test sets."
    for finding in _model_findings(assessment, assessment.learning(), "Rounds", "rounds", about):
        _show(finding, "learning-curves", titled=False)


def _model_findings(assessment: Assessment, task: Task, label: str, repeats: str, about: str) -> list[Finding]:
    """The model's controls, and the findings for the chosen target once they have been asked for."""
    settings = current().recipe.evaluation
    with st.container(horizontal=True):
        target = _target(assessment)
        setting(st.selectbox, "Model", "evaluation.model", width=200, **named(MODELS))
        if settings.model == "pls":
            _count("Components", "pls_components")
        if settings.model == "knn":
            _count("Neighbours", "neighbours")
        _count(label, repeats)
        if len(assessment.comparison.samples) > min(
            settings.fit_rows, EvaluationSettings.model_fields["fit_rows"].default
        ):
            _count("Rows in one fit", "fit_rows")
    return [finding for finding in _run(task, "Fit the models", about=about) if finding.target == target]


def _run(task: Task, action: str, *, unasked: bool = False, about: str = "") -> list[Finding]:
    """The task's findings if they are kept, or are made now; until then, a button that makes them."""
    place = st.empty()
    if task.kept() is None and not unasked:
        with place.container():
            st.markdown(about or "With this many samples it takes a while. Changing a setting or the page stops it.")
            if not st.button(action, type="primary", icon=":material/play_arrow:"):
                return []
    place.empty()
    with parts.progress(f"{action}…") as progress:
        return task.run(progress)


def _count(label: str, name: str) -> None:
    """A box for a whole-number setting, within its own limits. One that may be left to the model can be emptied."""
    field = EvaluationSettings.model_fields[name]
    limits = {end: getattr(rule, end) for rule in field.metadata for end in ("ge", "le") if hasattr(rule, end)}
    box = st.number_input if field.default else partial(st.number_input, value=None, placeholder="Auto")
    setting(box, label, f"evaluation.{name}", min_value=limits["ge"], max_value=limits.get("le"), width=_FIELD_WIDTH)


def _target(assessment: Assessment) -> str:
    if len(assessment.targets) == 1:
        return assessment.targets[0]
    about = "Which target column is shown. Each has its own model."
    return st.selectbox(
        "Target", assessment.targets, key="evaluate target", help=about, width=200, persist_state="session"
    )


def _words(finding: Finding) -> None:
    if finding.claims:
        st.markdown("\n\n".join(map(parts.text, finding.claims)))
    parts.notes(finding.notes)


def _show(finding: Finding, name: str, *, titled: bool = True) -> None:
    if titled:
        st.markdown(f"##### {parts.text(finding.title)}", anchors=False)
    _words(finding)
    if finding.figure is not None:
        parts.chart(finding.figure, name, caption=finding.caption)
    if finding.table is not None:
        parts.table(finding.table.reset_index(names=" "), height="content")

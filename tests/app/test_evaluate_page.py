import pytest
from streamlit.testing.v1 import AppTest

from splitlab.workflow.assessment import tasks


@pytest.fixture
def app():
    page = AppTest.from_string(
        "from splitlab.ui.app import show_page; show_page('evaluate')", default_timeout=120
    ).run()
    page.session_state["session"].update(evaluation={"repeats": 10, "rounds": 3}, selection={"panels": ["ks", "spxy"]})
    return page.run()


def show(app, section):
    app.session_state["evaluate section"] = section
    app.run()
    assert not app.exception and not app.error
    return len(app.get("plotly_chart"))


def press(app, label):
    next(button for button in app.button if button.label.startswith(label)).click().run()
    assert not app.exception and not app.error
    return len(app.get("plotly_chart"))


def test_only_the_section_shown_is_computed(app, monkeypatch):
    called = []
    for name in ("geometry_findings", "growth_findings", "error_findings", "learning_findings"):
        monkeypatch.setattr(tasks, name, lambda *_, name=name, **__: called.append(name) or [])
    app.session_state["session"].update(selection={"seed": 1})
    for section in ("Outliers", "Reported error", "Better model", "How many samples"):
        show(app, section)
    assert called == ["growth_findings"]


@pytest.mark.parametrize(("section", "charts"), [("Reported error", 2), ("Better model", 1)])
def test_models_wait_for_the_button_and_are_never_stale(app, section, charts):
    assert show(app, section) == 0
    assert press(app, "Fit the models") == charts
    assert show(app, "Geometry") == 4 and show(app, section) == charts
    app.selectbox(key="evaluation.model").select("knn")
    assert show(app, section) == 0
    app.selectbox(key="evaluation.model").select("pls")
    assert show(app, section) == charts


def test_outliers_go_only_when_asked_and_come_back(app):
    session = app.session_state["session"]
    assert show(app, "Outliers") == 1 and session.recipe.selection.exclude == ()
    listed = app.dataframe[0].value["Sample"].tolist()
    press(app, f"Exclude {len(listed)} extreme")
    assert set(session.dataset.ids.iloc[list(session.recipe.selection.exclude)]) == set(listed)
    press(app, "Undo")
    assert session.recipe.selection.exclude == ()


def test_without_a_target_the_models_say_so_and_geometry_shows(app):
    app.session_state["session"].update(roles={"target": ()}, selection={"panels": ["ks", "random", "spxy"]})
    assert show(app, "Reported error") == 0 and "needs a target" in app.warning[0].value
    assert show(app, "Geometry") == 3 and any("SPXY is left out" in note.value for note in app.caption)


def test_large_data_wait_for_a_button(app, monkeypatch):
    monkeypatch.setattr(tasks, "_QUICK_ROWS", 100)
    assert show(app, "How many samples") == 0 and press(app, "Draw the curves") == 1

"""The findings that the page and the report share, on awkward data and settings."""

import numpy as np
import pandas as pd
import pytest

import splitlab as sl
from splitlab.workflow import Recipe, Workspace
from splitlab.workflow.assessment import Assessment, report_sections

QUICK = Recipe(evaluation={"repeats": 10, "rounds": 3, "pls_components": 2}, selection={"panels": ["ks", "spxy"]})
MARKUP = "<img src=x>"


def table(rows=60):
    generator = np.random.default_rng(0)
    frame = pd.DataFrame(generator.normal(size=(rows, 3)).round(3), columns=["a", "b", "c"])
    frame["y"], frame["z"] = frame["a"] + generator.normal(size=rows), frame["b"] ** 2
    return frame.assign(kind=np.where(frame["a"] > 0, "high", "low"), batch=[f"b{row // 3}" for row in range(rows)])


@pytest.fixture
def open_table(tmp_path):
    def opened(frame, **roles):
        frame.to_csv(tmp_path / "table.csv", index=False)
        return Workspace(sl.read_table(tmp_path / "table.csv", **{"features": ["a", "b", "c"], "target": "y"} | roles))

    return opened


def words(sections):
    return " ".join(text for section in sections for text in (section.title, *section.paragraphs))


def drawn(sections):
    return sum(len(section.figures) for section in sections)


@pytest.mark.parametrize(
    ("roles", "selection"),
    [
        ({}, {"panels": list(sl.STRATEGIES)}),
        ({"groups": "batch"}, {"panels": list(sl.STRATEGIES), "include": [4, 9], "exclude": [20]}),
        ({"target": "kind"}, {"stratify": "kind", "validation_size": 0.2}),
        ({}, {"validation_size": 0.2, "test_strategy": "ks"}),
        ({}, {"panels": ["ks", {"strategy": "ks", "scaling": "none"}], "train_size": 2}),
        ({"features": ["a"]}, {"train_size": 59}),
    ],
)
def test_every_finding_is_drawn(open_table, roles, selection):
    sections = report_sections(open_table(table(), **roles), QUICK.changed(selection=selection))
    assert [len(section.figures) for section in sections] == [1] * 9
    assert "nan" not in words(sections) and not any("nan" in t.to_string() for s in sections for t in s.tables)


def test_each_target_has_its_own_findings(open_table):
    sections = report_sections(open_table(table(), target=["y", "z"]), QUICK)
    assert drawn(sections) == 13 and "Reported error for z" in words(sections)


@pytest.mark.parametrize(
    ("rows", "roles", "selection", "message", "figures"),
    [
        (60, {"target": []}, {"panels": ["ks", "random"]}, "needs a target", 5),
        (3, {}, {}, "needs at least 10 samples", 7),
        (2, {}, {"train_size": 1}, "a model needs at least 2", 5),
        (60, {}, {"train_size": 1}, "a model needs at least 2", 7),
        (60, {}, {"panels": ["random"]}, "Choose a strategy besides Random", 8),
        (60, {}, {"include": list(range(48))}, "forced into train", 8),
    ],
)
def test_what_cannot_be_shown_says_why_and_the_rest_shows(open_table, rows, roles, selection, message, figures):
    sections = report_sections(open_table(table(rows), **roles), QUICK.changed(selection=selection))
    assert message in words(sections) and drawn(sections) == figures


def test_samples_without_a_target_count_for_geometry_but_not_for_models(open_table):
    frame = table().assign(y=lambda frame: frame["y"].mask(frame.index < 10))
    sections = report_sections(open_table(frame), QUICK.changed(selection={"panels": ["ks", "random"]}))
    assert drawn(sections) == 9 and "made again without the 10 samples with no target" in words(sections)


def test_the_error_shown_is_that_of_a_model_prepared_on_train_alone(open_table):
    from sklearn.cross_decomposition import PLSRegression

    frame = table()
    comparison = open_table(frame).compare(QUICK)
    X, y, split = frame[["a", "b", "c"]].to_numpy(), frame["y"].to_numpy(), comparison.splits["SPXY"]
    predicted = PLSRegression(2, scale=True).fit(X[split.train], y[split.train]).predict(X[split.test])
    scores, points = Assessment(comparison).error().run()
    assert points.figure.data[3].y == pytest.approx(predicted)
    assert scores.figure.data[3].x[1] == pytest.approx(np.sqrt(np.mean((predicted - y[split.test]) ** 2)))


def test_findings_are_kept_for_exactly_the_settings_that_they_depend_on(open_table):
    workspace = open_table(table())

    def kept(recipe):
        return Assessment(workspace.compare(recipe)).error().kept()

    assert kept(QUICK) is None
    made = Assessment(workspace.compare(QUICK)).error().run()
    assert kept(QUICK.completed(workspace.dataset)) is made
    assert kept(QUICK.changed(evaluation={"rounds": 4, "neighbours": 3}, view={"colour": "order"})) is made
    changes = [
        {"evaluation": {"pls_components": 3}},
        {"evaluation": {"repeats": 11}},
        {"selection": {"seed": 1}},
        {"selection": {"exclude": [0]}},
        {"preparation": {"scaling": "none"}},
        {"distance": {"metric": "cityblock"}},
    ]
    assert [kept(QUICK.changed(**change)) for change in changes] == [None] * len(changes)


def test_names_and_labels_stay_text_in_figures(open_table):
    frame = table().assign(name=[f"{MARKUP}{row}" for row in range(60)])
    frame[MARKUP], frame[f"{MARKUP}kind"] = frame["y"], MARKUP + frame["kind"]
    for target in (MARKUP, f"{MARKUP}kind"):
        sections = report_sections(open_table(frame, target=target, id="name"), QUICK)
        figures = str([figure.to_dict() for section in sections for figure in section.figures])
        assert "<img" not in figures and "&lt;img" in figures

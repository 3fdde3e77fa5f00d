"""The pages without a browser: settings, refusals and carelessness."""

import base64
import json

import numpy as np
import pandas as pd
import pytest
from streamlit.testing.v1 import AppTest

import splitlab as sl
from splitlab.data import SAMPLES, Reading, Source
from splitlab.ui.loading import Files
from splitlab.ui.parts import text
from tests import laboratory
from tests.laboratory import spectra_table

TARGET = " ".join(laboratory.TARGET.split())
PAGES = ["compare", "data", "radius", "next", "evaluate"]
SCRIPT = (
    "import streamlit as st\nfrom splitlab.ui.app import show_page\nshow_page(st.session_state.get('shown', 'compare'))"
)
LAB = spectra_table().to_csv(index=False).encode()


@pytest.fixture
def app():
    return AppTest.from_string(SCRIPT, default_timeout=120).run()


def show(app, page):
    app.session_state["shown"] = page
    app.run()
    assert not app.exception and not any("fault of its own" in error.value for error in app.error), page
    return app


def give(app, name, content):
    app.sidebar.file_uploader[0].set_value([(name, content, "application/octet-stream")]).run()
    return app


def said(app):
    return (
        " ".join(each.value for each in (*app.warning, *app.error, *app.info)).replace("\\", "").replace("\u2060", "")
    )


def selected(app, panel):
    traces = json.loads(app.get("plotly_chart")[0].proto.spec)["data"]
    across = next(trace["x"] for trace in traces if (trace["meta"], trace["name"]) == (panel, "Selected"))
    return np.frombuffer(base64.b64decode(across["bdata"]), across["dtype"])


def test_the_app_opens_on_the_classic_picture():
    app = AppTest.from_file("../../app.py", default_timeout=120).run()
    data = sl.load_sample("boston")
    X = (data.X - data.X.mean()) / data.X.std(ddof=0)
    for name in ("random", "ks", "spxy", "mdks", "mlm"):
        split = sl.partition(X, name, y=data.y, train_size=0.2, random_state=42)
        assert np.array_equal(selected(app, split.strategy.label), data.X["RM"][split.train])


@pytest.mark.parametrize("sample", ["tecator", "penguins", "moons"])
def test_every_page_draws_a_sample(app, sample):
    app.selectbox("table").set_value(sample).run()
    assert app.session_state["session"].dataset.roles.target == SAMPLES[sample].roles.target
    for page in PAGES:
        assert show(app, page).get("plotly_chart") or page in ("data", "next")


def test_settings_survive_page_switches_and_a_new_file(app):
    app.slider("mlm.swap_frac").set_value(0.4).run()
    app.number_input("selection.seed").set_value(5).run()
    app.selectbox("distance.metric").set_value("cityblock").run()
    for page in [*PAGES, "learn", "compare"]:
        show(app, page)
    assert app.selectbox("distance.metric").value == "cityblock"
    give(app, "lab.csv", LAB)
    assert (app.slider("mlm.swap_frac").value, app.number_input("selection.seed").value) == (0.4, 5)
    assert app.selectbox("preparation.scaling").value == "none"


def test_a_file_with_one_cell_changed_gives_a_new_picture_and_keeps_its_settings(app):
    give(app, "t.csv", b"a,b,c\n1.5,2,1\n2.5,1,5\n3.5,7,2\n4.5,3,8\n5.5,9,3\n")
    app.multiselect("roles.target").set_value(["c"]).run()
    assert selected(app, "SPXY").tolist() == [1.5]
    give(app, "t.csv", b"a,b,c\n0.5,2,1\n2.5,1,5\n3.5,7,2\n4.5,3,8\n5.5,9,3\n")
    assert selected(app, "SPXY").tolist() == [0.5]


def test_renaming_the_target_away_leaves_the_others_drawn(app):
    give(app, "t.csv", b"a,b,y\n1.5,2,1\n2.5,1,5\n3.5,7,2\n4.5,3,8\n5.5,9,3\n")
    give(app, "t.csv", b"a,b,z\n1.5,2,1\n2.5,1,5\n3.5,7,2\n4.5,3,8\n5.5,9,3\n")
    assert len(selected(app, "Kennard–Stone")) == 1 and "needs a target" in app.get("plotly_chart")[0].proto.spec


@pytest.mark.parametrize(
    "content", [b"", b"%PDF-1.4 nothing", b"just some words\nand some more\n", b"\x1f\x8b\x08 cut"]
)
def test_a_bad_file_is_refused_and_the_data_stay(app, content):
    before = selected(app, "Kennard–Stone")
    give(app, "bad.csv", content)
    assert "was not loaded" in said(app) and np.array_equal(selected(app, "Kennard–Stone"), before)
    show(app, "data")


def test_an_ambiguous_file_loads_after_one_choice(app):
    give(app, "t.csv", b'a,b\n"1,234",2\n"2,345",1\n"3,456",7\n"9,100",4\n')
    assert "1,234" in said(app)
    show(app, "data").selectbox("reading.decimal").set_value(",").run()
    assert app.session_state["session"].dataset.X["a"][0] == 1.234


def test_a_missing_value_code_takes_one_click(app):
    table = pd.DataFrame({"a": np.where(np.arange(40) % 8, np.arange(40) * 1.7 % 5, -999), "b": np.cos(range(40))})
    show(give(app, "t.csv", table.to_csv(index=False).encode()), "data")
    next(button for button in app.button if "as missing" in button.label).click().run()
    assert app.session_state["session"].dataset.counts.gaps == 5


def test_no_features_is_a_message_with_a_way_back(app):
    app.multiselect("roles.features").set_value([]).run()
    for page in PAGES[::-1]:
        assert "Choose features" in said(show(app, page)) and not app.get("plotly_chart")
    app.multiselect("roles.features").set_value(["CRIM"]).run()
    assert len(selected(app, "SPXY")) == 101


@pytest.mark.parametrize(
    "content",
    [
        b"a,b\n1.5,2\n2.5,1\n3.5,7\n",
        b"a\n1.5\n2.5\n9.5\n4.5\n7.5\n",
        b"a,y\n1.5,2\n",
        b"a,b\n" + b"1.5,2.5\n" * 9,
        b"a,b,y\n1.5,2,\n3,1,\n7,4,\n2,2,\n",
    ],
)
def test_tiny_and_degenerate_tables_fail_nowhere(app, content):
    give(app, "t.csv", content)
    app.session_state["session"].update(selection={"panels": list(sl.STRATEGIES), "train_size": 0.5})
    for together in (True, False):
        app.session_state["session"].update(selection={"keep_together": together})
        for page in PAGES:
            show(app, page)
        for tab in ("Sizes and distances", "Dependence on row order"):
            app.session_state["radius tab"] = tab
            show(app, "radius")


@pytest.mark.parametrize("page", ["compare", "radius"])
def test_every_slider_at_both_ends(app, page):
    give(app, "lab.csv", LAB).session_state["session"].update(selection={"panels": ["mlm", "optisim", "spxy"]})
    for key in [slider.key for slider in show(app, page).slider]:
        start, low, high = app.slider(key).value, app.slider(key).min, app.slider(key).max
        for end in ((low, low), (high, high)) if isinstance(start, tuple) else (type(start)(low), type(start)(high)):
            app.slider(key).set_value(end)
            show(app, page)
        app.slider(key).set_value(start).run()
    for radius in (0.0, 1.0) if page == "radius" else ():
        app.select_slider("radius").set_value(radius)
        show(app, page)


def test_every_choice_of_every_menu(app):
    give(app, "lab.csv", LAB)
    menus = {
        "distance.metric": ["cosine", "minkowski", "mahalanobis", "hamming", "jaccard", "euclidean"],
        "preparation.scaling": ["minmax", "robust", "pareto", "standard"],
        "filter": [0, 2, -1],
        "pca mode": ["count", "share", "off"],
        "components mode": ["all", "count", "auto"],
        "selection.stratify": ["farm's name", TARGET, ""],
        "view.kind": ["columns", "target", "spectra"],
    }
    app.multiselect("roles.target").set_value([TARGET]).run()
    for key, choices in menus.items():
        for choice in choices:
            app.selectbox(key).set_value(choice)
            assert show(app, "compare").selectbox(key).value == choice


def test_an_impossible_setting_is_refused_and_changes_nothing(app):
    give(app, "lab.csv", LAB).selectbox("filter").set_value(1).run()
    app.number_input("preparation.window").set_value(8).run()
    assert "odd number" in said(app) and app.number_input("preparation.window").value == 11


def test_forcing_and_excluding_by_id_with_undo(app):
    give(app, "lab.csv", LAB).text_area("typed ids").set_value("002, 030")
    app.button("typed include").click().run()
    app.text_area("typed ids").set_value("030")
    app.button("typed exclude").click().run()
    session = app.session_state["session"]
    assert (session.recipe.selection.include, session.recipe.selection.exclude) == ((2, 3), (58, 59))
    app.button("undo marking").click().run()
    assert (session.recipe.selection.include, session.recipe.selection.exclude) == ((2, 3, 58, 59), ())


@pytest.mark.parametrize("recipe_first", [True, False])
def test_a_recipe_restores_the_app_in_either_order(app, recipe_first):
    session = give(app, "lab.csv", LAB).session_state["session"]
    session.update(
        roles={"target": TARGET}, preparation={"scatter": "msc"}, selection={"exclude": [4], "train_size": 9, "seed": 3}
    )
    before, saved = selected(app.run(), "Morais–Lima–Martin"), session.recipe_saver("split")().to_json().encode()
    later = AppTest.from_string(SCRIPT, default_timeout=120).run()
    for name, content in [("r.json", saved), ("renamed.csv", LAB)][:: 1 if recipe_first else -1]:
        give(later, name, content)
    assert np.array_equal(selected(later, "Morais–Lima–Martin"), before)
    assert later.number_input("count").value == 9 and later.multiselect("roles.target").value == [TARGET]


def test_targets_from_a_second_file_and_pasted_cells(app):
    table, session = (
        spectra_table().rename(columns={laboratory.TARGET: TARGET}).drop_duplicates("sample"),
        app.session_state["session"],
    )
    spectra, values = (
        table.drop(columns=TARGET).to_csv(index=False),
        table[["sample", TARGET]][::-1].to_csv(index=False),
    )
    session.load(Files(Source.from_text(spectra), targets=Source.from_text(values)))
    assert np.array_equal(session.dataset.y, table[TARGET], equal_nan=True)
    show(app, "data").text_area("pasted").set_value("a\tb\n1,5\t2\n2,5\t9\n4,5\t3")
    next(button for button in app.button if button.label == "Use these cells").click().run()
    assert session.dataset.X["a"].tolist() == [1.5, 2.5, 4.5]


def coded(first):
    return (
        "a,b\n" + f"{first},1.5\n" + "".join(f"{row}.5,{row * row % 7}.25\n" for row in range(9)) + "-9,2\n"
    ).encode()


def test_a_corrected_file_keeps_its_missing_value_code_and_another_table_does_not(app):
    session = give(app, "t.csv", coded(0.1)).session_state["session"]
    session.load(session.files, Reading(missing=("-9",)))
    give(app, "t2.csv", coded(0.2))
    assert (session.dataset.X["a"][0], session.dataset.counts.gaps) == (0.2, 1)
    give(app, "t3.csv", coded(0.2).replace(b"a,b", b"a,c"))
    assert session.dataset.counts.gaps == 0


def test_a_look_at_the_samples_loses_nothing_of_an_upload(app):
    session = give(app, "t.csv", coded(0.1)).session_state["session"]
    session.load(session.files, Reading(missing=("-9",)))
    session.update(roles={"target": "b"}, preparation={"scaling": "robust"}, selection={"exclude": [3]})
    before = session.recipe
    for table in ("moons", "tecator", "(uploaded)"):
        app.run().selectbox("table").set_value(table).run()
    assert session.recipe == before and session.dataset.counts.gaps == 1


@pytest.mark.parametrize("page", ["compare", "radius", "next", "evaluate"])
def test_excluding_every_sample_can_be_undone(app, page):
    session = app.session_state["session"]
    session.exclude(range(506))
    show(app, page).button("undo marking").click().run()
    assert session.recipe.selection.exclude == ()


@pytest.mark.parametrize(
    ("page", "shown"),
    [
        ("compare", {"Metric", "Metric for y", "Mahalanobis components", "Stratify by", "Validation set", "Seed"}),
        ("radius", {"Metric", "Seed"}),
        ("next", {"Metric", "Stratify by"}),
        ("data", set()),
    ],
)
def test_the_sidebar_shows_only_what_the_page_uses(app, page, shown):
    sidebar = show(app, page).sidebar
    labels = {each.label for each in (*sidebar.selectbox, *sidebar.slider, *sidebar.number_input)}
    assert (
        labels & {"Metric", "Metric for y", "Mahalanobis components", "Stratify by", "Validation set", "Seed"} == shown
    )


def test_a_cluster_goal_is_met_or_the_box_shows_the_nearest_count(app):
    show(app, "radius").number_input("clusters goal").set_value(7).run()
    assert app.number_input("clusters goal").value == 7
    app.number_input("clusters goal").set_value(900).run()
    assert app.number_input("clusters goal").value == 506 and "The nearest is 506" in said(app)


@pytest.mark.parametrize(("name", "offered"), [("S{} {}", True), ("S{1}{0}", False)])
def test_ids_that_look_like_replicates_are_grouped_in_one_click(app, name, offered):
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(30, 2)), columns=["a", "b"])
    table.insert(0, "id", [name.format(row // 3, "abc"[row % 3]) for row in range(30)])
    buttons = [
        each for each in give(app, "t.csv", table.to_csv(index=False).encode()).button if "replicates" in each.label
    ]
    assert len(buttons) == offered
    for button in buttons:
        session = button.click().run().session_state["session"]
        for split in session.workspace.compare(session.recipe).splits.values():
            assert not set(split.train // 3) & set(split.test // 3)


def test_the_player_says_which_constraints_it_leaves_out(app):
    give(app, "lab.csv", LAB).session_state["session"].update(selection={"stratify": "farm's name", "include": [0]})
    app.query_params.update(lesson="player", data="own")
    words = " ".join(each.value for each in show(app, "learn").markdown).replace("\\", "")
    assert "without your groups of replicates or duplicates, stratification and forced rows" in words


def test_steps_that_are_folded_away_are_named(app):
    give(app, "lab.csv", LAB).session_state["session"].update(preparation={"scatter": "snv", "pca": 2})
    assert "In use: SNV, PCA." in [caption.value for caption in app.run().sidebar.caption]


def test_markdown_is_disarmed():
    assert text("![a](b) *c*\n# d") == r"\!\[a\]\(b\) \*c\* \# d"

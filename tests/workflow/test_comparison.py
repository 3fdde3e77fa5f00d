import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import cdist
from sklearn.preprocessing import StandardScaler

import splitlab as sl
from splitlab.diagnostics.projection import inside, thinned
from splitlab.workflow import Workspace
from splitlab.workflow.caveats import comparison_caveats
from splitlab.workflow.paragraph import methods_paragraph
from splitlab.workflow.picture import cluster_picture, comparison_picture
from splitlab.workflow.samples import ids_in, rows_named
from tests import reference
from tests.laboratory import TARGET


@pytest.fixture(scope="module")
def boston():
    return sl.load_sample("boston")


def drawn(figure, panel, name):
    return next(np.c_[trace.x, trace.y] for trace in figure.data if (trace.meta, trace.name) == (panel, name))


def test_the_classic_comparison(boston):
    result = sl.Recipe(selection={"train_size": 0.2}).run(boston)
    X = StandardScaler().fit_transform(boston.X)
    split = result.splits["Kennard–Stone"]
    assert split.train.tolist() == reference.kennard_stone(reference.distances(X), 101)
    for row, each in zip(result.coverage().to_dict("records"), result.splits.values(), strict=True):
        nearest = cdist(X[each.test], X[each.train]).min(axis=1)
        assert (row["Largest distance"], row["Mean distance"]) == pytest.approx((nearest.max(), nearest.mean()))
    figure, swapped = result.figure(), result.splits["Morais–Lima–Martin"]
    assert np.array_equal(drawn(figure, "Kennard–Stone", "Selected"), boston.X.iloc[split.train])
    assert np.array_equal(drawn(figure, "Kennard–Stone", "Starting pair"), boston.X.iloc[split.train[:2]])
    assert np.array_equal(drawn(figure, "Morais–Lima–Martin", "Swapped out"), boston.X.iloc[swapped.swapped_out])
    assert figure.layout.xaxis5.matches == "x" and figure.layout.yaxis3.matches == "y"


@pytest.mark.parametrize("colour", ["cohort", "order", "target"])
@pytest.mark.parametrize("kind", ["columns", "target", "components", "spectra"])
@pytest.mark.parametrize("sample", ["tecator", "penguins"])
def test_every_view_is_a_valid_figure(sample, kind, colour):
    import plotly.graph_objects as go

    recipe = sl.Recipe(view={"kind": kind, "colour": colour}, selection={"validation_size": 0.1, "include": [0]})
    figure = go.Figure(recipe.run(sl.load_sample(sample)).figure().to_dict())
    assert {"Selected", "Candidate", "Validation"} <= {trace.name for trace in figure.data}


def test_without_a_target_the_other_panels_still_draw(lab_file):
    result = sl.Recipe().run(sl.read_table(lab_file, target=()))
    assert list(result.splits) == ["Random", "Kennard–Stone", "Morais–Lima–Martin"]
    assert sum("needs a target" in note.text.replace("<br>", " ") for note in result.figure().layout.annotations) == 2
    assert "2 of the 40 dimensions" in comparison_picture(result).caption


def test_a_missing_target_sets_rows_aside_only_for_strategies_that_use_it(lab_file):
    data = sl.read_table(lab_file, target=TARGET)
    assert (sl.Recipe(selection={"panels": "ks"}).run(data).table()["split"] == "excluded").sum() == 0
    table = sl.Recipe(selection={"panels": ["ks", "spxy"]}).run(data).table()
    assert (table["split_ks"] == "excluded").equals(data.y.isna()) and (table["split_spxy"] == "excluded").equals(
        data.y.isna()
    )


def test_a_panel_can_be_repeated_with_other_settings(boston):
    panels = ["ks", {"strategy": "ks", "scaling": "none", "parameters": {"metric": "cityblock"}}]
    splits = sl.Recipe(selection={"panels": panels}).run(boston).splits
    expected = sl.partition(boston.X, sl.KennardStone("cityblock")).train
    assert np.array_equal(splits["Kennard–Stone, unscaled, Cityblock"].train, expected)
    assert not np.array_equal(splits["Kennard–Stone"].train, expected)


@pytest.mark.parametrize("stratify", [None, "Provenance"])
def test_olive_oil_replicates_never_straddle_a_split(real_files, stratify):
    data = sl.read_table(real_files / "Olive_Oils_Quadrum.csv", target="Provenance")
    result = sl.Recipe(selection={"panels": list(sl.STRATEGIES), "stratify": stratify, "validation_size": 0.2}).run(
        data
    )
    assert len(result.splits) >= 9
    for title in result.splits:
        assert (result.table(title).groupby("Sample Number:")["split"].nunique() == 1).all()


def test_duplicates_stay_together_by_default_and_a_leak_is_named(real_files):
    data, recipe = sl.read_table(real_files / "tecator.csv", target="fat"), sl.Recipe(selection={"panels": "ks"})
    table = recipe.run(data).table()
    assert (table.groupby(list(data.X.columns))["split"].nunique() == 1).all()
    apart = recipe.changed(selection={"keep_together": False}).run(data)
    assert "of 48 test rows have an identical row in train" in comparison_caveats(apart)[-1].text


def test_caveats_come_with_a_remedy_that_removes_them(lab_file):
    for data, recipe in [
        (sl.load_sample("tecator"), sl.Recipe()),
        (sl.load_sample("penguins"), sl.Recipe(preparation={"scaling": "none"})),
        (sl.read_table(pd.DataFrame({"a": [*np.sin(range(30)), 99], "b": np.cos(range(31))})), sl.Recipe()),
    ]:
        caveat = comparison_caveats(recipe.run(data))[0]
        assert caveat.remedy not in [
            each.remedy for each in comparison_caveats(recipe.changed(**caveat.change).run(data))
        ]


def test_a_change_of_size_seed_or_view_prepares_and_searches_nothing_again(boston, monkeypatch):
    workspace, recipe = Workspace(boston), sl.Recipe()
    first = workspace.compare(recipe)
    monkeypatch.setattr("splitlab.engine.plain.PlainScan.farthest_pair", None)
    monkeypatch.setattr("splitlab.engine.plain.PlainFrontier.take", None)
    monkeypatch.setattr("splitlab.engine.compiled.scan.CompiledScan.farthest_pair", None)
    monkeypatch.setattr("splitlab.engine.compiled.frontier.CompiledFrontier.take", None)
    changed = recipe.changed(selection={"train_size": 50, "seed": 1}, view={"kind": "target"}).with_parameters(
        "mlm", swap_frac=0.5
    )
    second = workspace.compare(changed)
    assert second.samples is first.samples
    assert np.array_equal(second.splits["SPXY"].train, first.splits["SPXY"].train[:50])


def test_thinning_keeps_the_extremes_and_never_touches_the_selection():
    points = np.random.default_rng(0).standard_t(3, (30_000, 2))
    rows = thinned(points)
    assert len(rows) == 20_000 and {*points.argmax(axis=0), *points.argmin(axis=0)} <= set(rows)
    assert len(thinned(points[:20_000])) == 20_000
    result = sl.Recipe(selection={"panels": "ks", "train_size": 500}).run(sl.read_table(points))
    picture = comparison_picture(result)
    assert "thinned to 20,000 of 30,000" in picture.caption
    assert len(drawn(picture.figure, "Kennard–Stone", "Selected")) == 500


def test_a_lasso_encloses_what_it_goes_round():
    notch = np.array([[0, 0], [4, 0], [4, 4], [2, 1], [0, 4]])
    assert inside(np.array([[2, 0.5], [2, 3], [3.5, 2], [5, 1], [np.nan, 1]]), notch).tolist() == [
        True,
        False,
        True,
        False,
        False,
    ]


@pytest.mark.parametrize("metric", ["euclidean", "cityblock", "chebyshev"])
def test_the_outline_is_true_to_the_metric_in_the_columns_own_units(boston, metric):
    plan = sl.Recipe(distance={"metric": metric}).with_parameters("cluster", radius=0.3).cluster(boston)
    outline = next(np.c_[trace.x, trace.y] for trace in cluster_picture(plan).figure.data if trace.name == "Radius")
    first = outline[: np.isnan(outline[:, 0]).argmax()]
    centre = boston.X.to_numpy()[plan.clusters.centers[plan.clusters.counts.argmax()]]
    assert cdist((first - centre) / boston.X.std(ddof=0).to_numpy(), [[0, 0]], metric) == pytest.approx(
        plan.clusters.cutoff
    )


def test_poor_radii_get_a_sentence_and_a_radius_to_try(boston):
    advice = {
        radius: sl.Recipe().with_parameters("cluster", radius=radius).cluster(boston).advice()
        for radius in (0.001, "auto", 0.6)
    }
    assert "alone" in advice[0.001][0] and advice["auto"] is None and "cannot be met" in advice[0.6][0]
    assert advice[0.6][1] == sl.Recipe().cluster(boston).clusters.radius


def test_gaps_between_folds_against_a_direct_computation(boston):
    plan = sl.Recipe().cluster(boston)
    D, folds = reference.distances(plan.samples.X), plan.table()["fold"].to_numpy(int)
    nearest = np.where(folds[:, None] == folds, np.inf, D).min(axis=1)
    found = plan.gap_table(plan.gaps()).iloc[0]
    assert (found["Closest pair"], found["Within the radius"]) == pytest.approx(
        (nearest.min(), (nearest <= plan.clusters.cutoff).mean())
    )


def test_what_to_measure_next(lab_file):
    data = sl.read_table(lab_file, target=TARGET)
    measured = np.flatnonzero(data.y.notna())
    expected = reference.kennard_stone(reference.distances(data.X), None, measured, groups=data.ids.to_numpy())[50::2]
    ways = [{}, {"by": "column", "column": TARGET}, {"by": "ids", "ids": data.ids[measured].tolist()}]
    for way in ways:
        assert sl.Recipe(measured={"count": 3} | way).choose_next(data).ranked.tolist() == expected[:3]
    everything = sl.Recipe(measured={"count": 99}).choose_next(data)
    assert everything.ranked.tolist() == expected and everything.table()["rank"].tolist() == [1, 2, 3, 4, 5]
    with pytest.raises(sl.SplitlabError, match="looks at the target"):
        sl.Recipe(measured={"strategy": "spxy"}).choose_next(data)


def test_ids_as_people_paste_them():
    data = sl.read_table(pd.DataFrame({"name": ["A 1", "b,2", "C3", "D4", "007"], "x": [1.5, 2, 3, 4, 5]}), id="name")
    assert ids_in('Name\r\nA 1\n"b,2"\n\nc3; D4 007,A 1', data) == ("A 1", "b,2", "C3", "D4", "007")
    with pytest.raises(sl.SplitlabError, match='No sample has the ID "7"'):
        rows_named(data, ids_in("7", data))


def test_the_methods_paragraph_states_the_settings_used(lab_file):
    recipe = sl.Recipe(
        preparation={"scatter": "snv", "derivative": 1},
        distance={"metric": "cityblock"},
        selection={
            "panels": "mlm",
            "parameters": {"mlm": {"swap_frac": 0.2}},
            "seed": 7,
            "stratify": "farm's name",
            "exclude": [0, 1],
        },
    )
    paragraph = methods_paragraph(recipe.run(sl.read_table(lab_file)))
    for words in (
        "58 samples and 40 wavelengths",
        "2 by choice",
        "SNV",
        "11 points",
        "Morais et al., 2019",
        "swap_frac = 0.2",
        "Cityblock",
        "seed 7",
        "farm's name",
    ):
        assert words in paragraph

import numpy as np
import pandas as pd
import pytest
from scipy.stats import binomtest
from sklearn import metrics
from sklearn.compose import make_column_transformer
from sklearn.cross_decomposition import PLSRegression
from sklearn.ensemble import RandomForestRegressor
from sklearn.linear_model import LinearRegression, Ridge, RidgeClassifier
from sklearn.model_selection import GridSearchCV, GroupKFold
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler

import splitlab as sl
from splitlab.diagnostics import MODELS, Model, learning_curves
from splitlab.diagnostics.statistics import Range, intervals, mean_interval
from splitlab.diagnostics.verdicts import Advantage, Verdict

generator = np.random.default_rng(0)
X = generator.normal(size=(90, 6)) * [1, 2, 3, 1, 1, 5]
y = X[:, 0] + X[:, 1] + generator.normal(size=90)
kinds = np.array(["low", "middle", "high"])[np.digitize(y, [-1, 2])]
split = sl.partition(X, "ks", train_size=60)


def direct(estimator, target, rows=split.test):
    return estimator.fit(X[split.train], target[split.train]).predict(X[rows])


def test_the_soil_spectra_give_the_known_errors(real_files):
    table = pd.read_csv(real_files / "nirsoil.csv.gz").dropna(subset="Nt")
    spectra, nitrogen = table.iloc[:, -700:], table["Nt"]
    splits = {name: sl.partition(spectra, name, y=nitrogen, train_size=0.8) for name in ("ks", "spxy")}
    result = sl.evaluate(spectra, nitrogen, splits, Model("pls", components=10))
    assert result.errors == pytest.approx({"ks": 0.35, "spxy": 0.26}, abs=0.005)
    assert result.scores.loc["ks", "r2"] == pytest.approx(0.09, abs=0.005)
    assert np.quantile(result.random_errors, [0.05, 0.5, 0.95]) == pytest.approx([0.44, 0.60, 0.79], abs=0.06)
    verdicts = result.targets["Nt"].verdicts["ks"]
    assert (verdicts["rmse"].effect, verdicts["r2"].effect) == ("flatters", "understates")


def test_regression_statistics_match_scikit_learn():
    result = sl.evaluate(X, y, {"KS": split}, model=Ridge(), repeats=7)
    measured, predicted = y[split.test], direct(Ridge(), y)
    rmse, spread = metrics.root_mean_squared_error(measured, predicted), measured.std(ddof=1)
    expected = {"rmse": rmse, "r2": metrics.r2_score(measured, predicted), "rpd": spread / rmse}
    expected |= {"bias": (predicted - measured).mean(), "spread": spread}
    assert result.scores.loc["KS"].to_dict() == pytest.approx(expected)
    assert result.errors == {"KS": pytest.approx(rmse)} and len(set(result.random_errors)) == 7


@pytest.mark.parametrize("labels", [kinds, np.digitize(y, [-1, 2]) * 10, y > 0, pd.Series(kinds, dtype="category")])
def test_class_statistics_match_scikit_learn(labels):
    result = sl.evaluate(X, labels, {"KS": split}, KNeighborsClassifier(), repeats=2)
    measured, predicted = np.asarray(labels)[split.test], direct(KNeighborsClassifier(), np.asarray(labels))
    assert result.errors["KS"] == pytest.approx(1 - metrics.accuracy_score(measured, predicted))
    balanced = metrics.recall_score(measured, predicted, labels=np.unique(measured), average="macro")
    assert result.scores.loc["KS", "balanced_accuracy"] == pytest.approx(balanced)


@pytest.mark.parametrize(
    ("name", "target", "estimator"),
    [
        ("pls", y, lambda count: PLSRegression(int(count), scale=False)),
        ("ridge", y, Ridge),
        ("ridge", kinds, RidgeClassifier),
        ("knn", y, lambda count: KNeighborsRegressor(int(count))),
    ],
)
def test_built_in_models_predict_as_scikit_learns_do(name, target, estimator):
    found = sl.evaluate(X, target, {"KS": split}, name, repeats=2).targets["y"]
    expected = direct(estimator(found.scores.loc["KS", Model(name).tuned]), target)
    predicted = found.predictions["KS"].predicted
    if found.classes is None:
        assert predicted == pytest.approx(expected)
    else:
        assert found.classes[predicted.astype(int)].tolist() == expected.tolist()


def test_components_are_those_that_a_grid_search_on_train_chooses():
    train, folds = np.sort(split.train), GroupKFold(5, shuffle=True, random_state=0)
    search = GridSearchCV(PLSRegression(scale=False), {"n_components": range(1, 7)}, cv=folds)
    search.set_params(scoring="neg_mean_squared_error").fit(X[train], y[train], groups=train)
    scores = sl.evaluate(X, y, {"KS": split}, repeats=2).scores
    assert scores.loc["KS", "components"] == search.best_params_["n_components"]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", ["pls", "ridge", "knn"])
@pytest.mark.parametrize(
    ("rows", "target"),
    [
        (np.ones((90, 3)), y),
        (np.outer(X[:, 0], np.ones(30)), y),
        (X, np.ones(90)),
        (X, np.full(90, "one")),
        (np.tile([[-1, -1], [-1, 1], [1, -1], [1, 1]], (4, 1)), np.tile([0, 0, 1, 1], 4)),
        (X[:4], y[:4]),
    ],
)
def test_degenerate_data_give_finite_errors_quietly(name, rows, target):
    result = sl.evaluate(rows, target, sl.partition(rows, "random", random_state=0), name, repeats=5)
    assert np.isfinite(result.random_errors).all() and result.random_errors.max() < 20


@pytest.mark.parametrize("name", ["pls", "ridge", "knn"])
def test_units_do_not_change_a_model(name):
    plain = sl.evaluate(X, y, split, name, repeats=2).random_errors
    assert sl.evaluate(X * 1e-6 + 1, y * 1e-18, split, name, repeats=2).random_errors * 1e18 == pytest.approx(
        plain, 1e-4
    )


@pytest.mark.parametrize("model", [*MODELS, RandomForestRegressor(3)])
def test_results_depend_on_the_seed_and_not_on_the_threads(model):
    one, two, other = (
        sl.evaluate(X, y, split, model, random_state=seed, repeats=2, n_jobs=jobs)
        for seed, jobs in [(1, 1), (1, 2), (2, 2)]
    )
    assert one.errors == two.errors
    assert one.random_errors.tolist() == two.random_errors.tolist() != other.random_errors.tolist()


def test_each_target_gets_its_own_model():
    both = sl.evaluate(X, pd.DataFrame({"a": y, "b": X[:, 5] ** 2}), {"KS": split}, repeats=3)
    alone = sl.evaluate(X, y, {"KS": split}, repeats=3)
    assert both.scores.loc["a"].equals(alone.scores)
    assert both.errors["KS"] == pytest.approx(both.scores["rmse"].mean()) and both.random_errors.shape == (3,)


def test_a_three_way_split_is_scored_on_both_held_out_sets():
    three = sl.partition(X, "ks", train_size=50, validation_size=20, random_state=0)
    fitted = Ridge().fit(X[three.train], y[three.train])
    scores = sl.evaluate(X, y, {"KS": three}, Ridge(), repeats=2).scores.loc["KS"]
    for name, rows in {"rmse": three.test, "validation_rmse": three.validation}.items():
        assert scores[name] == pytest.approx(metrics.root_mean_squared_error(y[rows], fitted.predict(X[rows])))


def test_a_pipeline_gets_the_data_frame_with_its_text_columns():
    table = pd.DataFrame({"x": X[:, 0], "kind": kinds}, index=np.arange(90)[::-1])
    model = make_pipeline(make_column_transformer((OneHotEncoder(), ["kind"]), (StandardScaler(), ["x"])), Ridge())
    assert 0 < sl.evaluate(table, y, {"KS": split}, model, repeats=2).errors["KS"] < y.std()


def test_a_class_missing_from_train_is_noted_and_counted_wrong():
    labels = np.where(np.arange(90) == split.test[0], "rare", kinds)
    result = sl.evaluate(X, labels, {"KS": split}, repeats=2)
    assert 'no training row of class "rare"' in result.notes[0]
    assert result.scores.loc["KS", "balanced_accuracy"] <= 0.75


def test_sampled_fits_say_so():
    result = sl.evaluate(X, y, {"KS": split}, repeats=2, fit_rows=20)
    assert "estimates" in result.notes[0] and len(result.targets["y"].predictions["KS"].rows) == 20


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("n_jobs", [1, 2])
def test_progress_counts_fits_and_can_interrupt_them(n_jobs):
    seen = []

    def stop_at_three(done, total):
        seen.append((done, total))
        if done == 3:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        sl.evaluate(X, y, split, repeats=50, n_jobs=n_jobs, progress=stop_at_three)
    assert seen[-1] == (3, 51) and seen == sorted(seen)


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"y": None}, "needs a target"),
        ({"y": y[:5]}, "y has 5 rows"),
        ({"y": np.where(y > 3, np.nan, y)}, "missing value"),
        ({"X": np.where(X > 9, np.nan, X)}, "missing value"),
        ({"splits": {}}, "At least one split"),
        ({"splits": sl.partition(X, "ks", train_size=1)}, "1 training row"),
        ({"model": "magic"}, "no model"),
        ({"model": Ridge}, "no model"),
        ({"model": Ridge(), "y": kinds}, "Use a classifier"),
        ({"model": RidgeClassifier()}, "Use a regressor"),
        ({"model": KNeighborsRegressor(70)}, "could not be fitted on 60 training rows"),
        ({"preparation": "snv"}, "no preparation"),
        ({"repeats": 1}, "at least 2"),
        ({"fit_rows": 0}, "at least 2"),
    ],
)
def test_refusals_name_the_cause(changes, reason):
    with pytest.raises(sl.SplitlabError, match=reason):
        sl.evaluate(**{"X": X, "y": y, "splits": split} | changes)


@pytest.mark.parametrize(
    ("statistic", "value", "effect"),
    [
        ("rmse", 0.5, "flatters"),
        ("rmse", 1.5, "understates"),
        ("r2", 0.5, "understates"),
        ("rmse", 0.97, "slight"),
        ("rmse", 1.01, "chance"),
        ("r2", np.nan, "undefined"),
    ],
)
def test_a_verdict_follows_the_numbers(statistic, value, effect):
    assert Verdict(statistic, value, Range(0.4, 0.5, 0.6), np.linspace(0.98, 1.02, 41)).effect == effect


def test_a_fifth_of_the_errors_is_no_slight_gain():
    assert Verdict("accuracy", 0.99, Range(0.98, 0.99, 1), np.linspace(0.94, 0.96, 21)).effect == "flatters"


def test_a_verdict_names_its_statistic_and_both_uncertainties():
    assert str(Verdict("rmse", 0.5, Range(0.4, 0.5, 0.6), np.linspace(1, 2, 21))) == (
        "RMSE looks better than on random splits: 0.500 (90% interval 0.400 to 0.600) "
        "against a median of 1.50 over 21 random splits (5–95%: 1.05 to 1.95)."
    )


def test_replicates_do_not_narrow_an_interval():
    once = intervals(y, X[:, 0], False, np.arange(90), 0)["rmse"]
    thrice = intervals(y.repeat(3), X[:, 0].repeat(3), False, np.arange(90).repeat(3), 0)["rmse"]
    assert thrice == pytest.approx(once)


def test_a_faultless_test_set_is_still_uncertain():
    codes = np.arange(20.0) % 2
    wilson = binomtest(20, 20).proportion_ci(0.9, "wilson")
    assert intervals(codes, codes, True, np.arange(20), 0)["accuracy"] == pytest.approx((wilson.low, 1, 1))


def test_targets_keep_their_names():
    assert list(sl.evaluate(X, pd.Series(kinds, name="kind"), split, repeats=2).targets) == ["kind"]
    twice = pd.DataFrame(X[:, :2], columns=["a", "a"])
    assert list(sl.evaluate(X, twice, split, repeats=2).targets) == ["y1", "y2"]


def test_the_interval_of_a_mean_is_students():
    assert mean_interval(np.array([1, 2, 3, np.nan])) == pytest.approx((2 - 2.484, 2, 2 + 2.484), abs=1e-3)


@pytest.mark.parametrize(
    ("factor", "outcome"),
    [(0.8, "better"), (0.99, "slightly better"), (1.3, "worse"), (1, "unclear"), (np.nan, "unknown")],
)
def test_an_advantage_is_judged_on_paired_differences(factor, outcome):
    random = np.linspace(1, 2, 20).reshape(10, 2)
    assert Advantage.between("rmse", random * factor, random).outcome == outcome


def test_spread_out_picks_fit_a_line_better_than_random_ones():
    line = np.random.default_rng(0).standard_t(3, size=(300, 1))
    target = line[:, 0] + np.random.default_rng(1).normal(size=300)
    found = learning_curves(line, target, {"KS": "ks"}, LinearRegression(), sizes=[3, 4], rounds=30)
    assert list(found.errors["y"]) == ["KS", "Random"] and found.advantages()["KS"].change < 0
    assert found.table().query("strategy == 'KS'")["mean"].tolist() == pytest.approx(found.errors["y"]["KS"].mean(0))


def test_learning_curves_are_the_same_on_any_number_of_threads():
    one, two = (learning_curves(X, kinds, {"SPXY": "spxy"}, rounds=2, n_jobs=jobs) for jobs in (1, 2))
    assert one.statistic == "error_rate" and one.table().equals(two.table())


def test_a_size_that_cannot_be_fitted_leaves_the_others():
    found = learning_curves(X, y, {"KS": "ks"}, KNeighborsRegressor(8), sizes=[5, 20], rounds=2)
    assert found.table()["size"].tolist() == [20, 20] and "could not be fitted on 5" in found.notes[0]


def test_a_strategy_may_choose_after_its_own_preparation():
    strategies = {"raw": "ks", "same": "ks", "scaled": "ks"}
    own = {"scaled": sl.Preparation(scaling="standard")}
    errors = learning_curves(X, y, strategies, sizes=[9], rounds=2, selecting_preparations=own).errors["y"]
    assert errors["raw"].tolist() == errors["same"].tolist() != errors["scaled"].tolist()

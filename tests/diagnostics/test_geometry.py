import subprocess
import sys

import numpy as np
import pytest
from scipy.spatial.distance import cdist, pdist, squareform

import splitlab as sl
from splitlab.diagnostics import agreement, benchmark_geometry, covering_curves, geometry, outliers, separation
from splitlab.diagnostics.baseline import random_like


@pytest.fixture
def X():
    rows = np.random.default_rng(0).normal(size=(120, 4))
    rows[100:110] = rows[:10]
    return rows


def energy(first, second, metric="euclidean"):
    return 2 * cdist(first, second, metric).mean() - sum(cdist(each, each, metric).mean() for each in (first, second))


@pytest.mark.parametrize("metric", ["euclidean", "cityblock", "cosine", "canberra"])
@pytest.mark.parametrize("strategy", ["random", "ks"])
@pytest.mark.parametrize("validation_size", [None, 20])
def test_every_figure_matches_its_definition(X, metric, strategy, validation_size):
    y = X[:, 0] ** 3
    split = sl.partition(X, strategy, train_size=40, validation_size=validation_size, random_state=1)
    rest = np.setdiff1d(np.arange(len(X)), split.train)
    picks, others = X[split.train], X[rest]
    nearest = cdist(others, picks, metric).min(axis=1)
    found = sl.coverage(X, split, metric, y=y)
    assert found.distances == pytest.approx(nearest)
    assert found.covering_radius == pytest.approx(nearest.max())
    assert found.mean_distance == pytest.approx(nearest.mean())
    assert found.smallest_gap == pytest.approx(pdist(picks, metric).min())
    assert found.energy_distance == pytest.approx(energy(picks, others, metric))
    assert found.outside_x == ((others < picks.min(axis=0)) | (others > picks.max(axis=0))).any(axis=1).mean()
    assert found.outside_y == ((y[rest] < y[split.train].min()) | (y[rest] > y[split.train].max())).mean()
    assert found.duplicates == (cdist(others, picks).min(axis=1) == 0).sum()


def test_a_study_a_space_and_a_distance_matrix_give_the_same_figures(X):
    study = sl.Study(X, X[:, 0])
    split = sl.partition(study, "ks", train_size=30)
    radius = sl.coverage(X, split).covering_radius
    matrix = sl.coverage(squareform(pdist(X)), split, "precomputed")
    assert sl.coverage(study.space(), split).covering_radius == radius == pytest.approx(matrix.covering_radius)
    assert sl.coverage(study, split).outside_y == sl.coverage(X, split, y=X[:, 0]).outside_y
    assert np.isnan([matrix.outside_x, matrix.outside_y]).all()


def test_a_class_that_train_lacks_is_outside_it():
    X = np.arange(6.0)
    split = sl.partition(X, "ks", train_size=2)
    assert sl.coverage(X, split, y=list("aabbac")).outside_y == 0.5


@pytest.mark.parametrize("seed", range(4))
def test_the_smallest_gap_skips_pairs_within_a_group(seed):
    generator = np.random.default_rng(seed)
    groups = generator.integers(150, size=400)
    X = generator.normal(size=(150, 3))[groups] + 1e-4 * generator.normal(size=(400, 3))
    split = sl.partition(X, "random", groups=groups, random_state=seed)
    apart = groups[split.train, None] != groups[split.train]
    assert sl.coverage(X, split).smallest_gap == pytest.approx(squareform(pdist(X[split.train]))[apart].min())


def test_one_pick_has_no_gap(X):
    assert np.isnan(sl.coverage(X, sl.partition(X, "ks", train_size=1)).smallest_gap)


def test_a_sampled_energy_distance_says_so_and_is_close(monkeypatch):
    X = np.random.default_rng(0).standard_t(4, size=(1500, 3))
    split = sl.partition(X, "ks", train_size=100)
    assert not sl.coverage(X, split).energy_is_estimated
    monkeypatch.setattr(geometry, "ENERGY_EXACT_ROWS", 1000)
    found = sl.coverage(X, split)
    assert found.energy_is_estimated
    assert found.energy_distance == pytest.approx(energy(X[split.train], X[split.test]), rel=0.1)


def test_a_split_of_other_rows_is_refused(X):
    with pytest.raises(sl.SplitlabError, match="made of 120 rows, but X has 50"):
        sl.coverage(X[:50], sl.partition(X, "ks"))


def test_separation_finds_the_closest_pair_and_counts_the_cutoff_itself():
    found = separation([0.0, 0.1, 0.4, 1.0, 1.05], train=[3, 1], test=[4, 0, 2], cutoff=0.1)
    assert found.distances == pytest.approx([0.05, 0.1, 0.3])
    assert (found.closest_pair, found.closest_distance) == ((3, 4), pytest.approx(0.05))
    assert found.share_within == pytest.approx(2 / 3)


def test_random_baselines_keep_sizes_and_constraints(X):
    groups, classes = np.arange(120) // 2, np.arange(120) // 60
    split = sl.partition(X, "ks", train_size=60, validation_size=20, groups=groups, stratify=classes, include=[7])
    other = random_like(split, 3)
    assert other.sizes == split.sizes
    assert {6, 7} <= set(other.train) and np.bincount(classes[other.train]).tolist() == [30, 30]
    assert (other.labels[::2] == other.labels[1::2]).all()


def test_each_size_gets_its_own_baseline(X):
    splits = {str(size): sl.partition(X, "ks", train_size=size) for size in (5, 90)}
    found = benchmark_geometry(X, splits, repeats=10)
    assert found.figures.loc["5", "covering_radius"] == sl.coverage(X, splits["5"]).covering_radius
    assert "outside_y" not in found.figures
    assert found.random_figures["5"]["mean_distance"].min() > found.random_figures["90"]["mean_distance"].max()


def test_agreement_is_the_share_of_common_picks(X):
    splits = {name: sl.partition(X, name, train_size=30, random_state=0) for name in ("ks", "random")}
    common = len(set(splits["ks"].train) & set(splits["random"].train)) / 30
    assert agreement(splits).to_numpy().tolist() == [[1, common], [common, 1]]


@pytest.mark.parametrize("strategy", ["ks", "spxy", "mlm", "duplex", "sorted", "random"])
@pytest.mark.parametrize("constraints", [{}, {"groups": np.arange(120) // 3}, {"include": [5, 6, 7, 8]}])
def test_each_point_of_a_covering_curve_is_that_of_a_split_of_its_size(X, strategy, constraints):
    def split(size):
        return sl.partition(X, strategy, y=X[:, 0], train_size=size, random_state=2, **constraints)

    curve = covering_curves(X, {"own": split(30)}, y=X[:, 0], repeats=2).curves["own"]
    assert 30 in curve.index and len(curve) > 10
    for size, radius in curve.items():
        assert radius == pytest.approx(cdist(X, X[split(size).train]).min(axis=1).max())


def test_a_three_way_curve_passes_through_its_split(X):
    split = sl.partition(X, "ks", train_size=50, validation_size=30, random_state=0)
    found = covering_curves(X, {"KS": split}, repeats=2)
    assert found.curves["KS"][50] == sl.coverage(X, split).covering_radius
    assert found.picks_needed("KS", found.curves["KS"][50]) <= 50 and found.picks_needed("KS", 0) is None


def test_t2_and_q_match_a_singular_value_decomposition():
    generator = np.random.default_rng(0)
    X = generator.normal(size=(3000, 2)) @ generator.normal(size=(2, 12)) + 0.05 * generator.normal(size=(3000, 12))
    X[0] *= 40
    X[1] += generator.normal(size=12) * 0.3
    found = outliers(X)
    left, values, _ = np.linalg.svd(X - X.mean(axis=0), full_matrices=False)
    assert found.components == 2
    assert found.t2 == pytest.approx(2999 * np.square(left[:, :2]).sum(axis=1))
    assert found.q == pytest.approx(np.square(left[:, 2:] * values[2:]).sum(axis=1))
    assert found.t2[0] > found.t2_limit and found.q[1] > found.q_limit
    assert np.mean(found.excess > 1) < 0.03


def test_each_limit_passes_99_percent_of_normal_data():
    found = outliers(np.random.default_rng(0).normal(size=(20_000, 12)) * ([9, 9] + [0.5] * 10))
    assert found.is_estimated
    assert np.mean(found.t2 > found.t2_limit) == pytest.approx(0.01, abs=0.004)
    assert np.mean(found.q > found.q_limit) == pytest.approx(0.01, abs=0.004)


@pytest.mark.parametrize("weights", [[1], [1, 2, 3]])
def test_rounding_error_is_no_residual(weights):
    found = outliers(np.outer([*np.linspace(0, 1, 30), 9], weights))
    assert found.q_limit == 0 and np.flatnonzero(found.excess > 1).tolist() == [30]


@pytest.mark.parametrize(("X", "reason"), [(np.eye(3), "at least 5"), (np.ones((9, 2)), "do not differ")])
def test_outliers_need_rows_that_differ(X, reason):
    with pytest.raises(sl.SplitlabError, match=reason):
        outliers(X)


def test_importing_diagnostics_loads_no_heavy_library():
    code = "import sys, splitlab.diagnostics; print([m for m in ('sklearn', 'plotly', 'numba') if m in sys.modules])"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout.strip() == "[]"

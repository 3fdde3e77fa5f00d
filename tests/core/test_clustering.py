import numpy as np
import pytest
from sklearn.datasets import load_diabetes

import splitlab as sl
from tests import reference
from tests.shapes import bits, shape

CASES = [
    (name, "euclidean") for name in ("rounded", "grid", "duplicates", "offset", "outlier", "wide", "tight clusters")
]
CASES += [("rounded", metric) for metric in ("cityblock", "chebyshev", "cosine", "hamming", "canberra")]
CASES += [
    ("gaussian", "mahalanobis"),
    ("grid", "correlation"),
    ("bits", "jaccard"),
    ("bits", "hamming"),
    ("grid", "cityblock"),
]


def data(name):
    return bits(200) if name == "bits" else shape(name, 200)


@pytest.mark.parametrize("algorithm", ["full", "lazy"])
@pytest.mark.parametrize(("name", "metric"), CASES)
def test_labels_follow_the_reference(name, metric, algorithm):
    X = data(name)
    D, study = reference.distances(X, metric), sl.Study(X)
    for radius in (0, 0.05, 1 / 3, 0.5, 1):
        options = {"metric": metric, "algorithm": algorithm}
        for order in ("rows", "density", "maximin"):
            found = sl.sphere_exclusion(study, radius, order=order, **options)
            assert (found.labels.tolist(), found.centers.tolist()) == reference.sphere_exclusion(D, radius, order)
        assert sl.sphere_exclusion(study, radius, connected=True, **options).labels.tolist() == reference.connected(
            D, radius
        )


@pytest.mark.parametrize("algorithm", ["full", "lazy"])
@pytest.mark.parametrize(
    "options", [{}, {"order": "density"}, {"order": "maximin"}, {"order": "random"}, {"connected": True}]
)
def test_the_sweep_equals_single_clusterings(options, algorithm):
    space = sl.Study(shape("rounded", 300)).space("cityblock", algorithm)
    sweep = sl.radius_sweep(space, 70, random_state=2, **options)
    for row in sweep.iloc[::3].itertuples():
        counts = sl.sphere_exclusion(space, row.radius, random_state=2, **options).counts
        assert (row.n_clusters, row.largest_share, row.singleton_share) == (
            len(counts),
            counts.max() / 300,
            (counts == 1).sum() / 300,
        )
    assert sweep["singleton_share"].iloc[0] > 0.85 and sweep["n_clusters"].iloc[-1] == 1


def test_a_cutoff_is_in_the_metrics_units_and_includes_its_ties():
    clusters = sl.sphere_exclusion([[0.1], [0.4], [0.41], [2.1]], cutoff=0.3)
    assert clusters.labels.tolist() == [0, 0, 1, 2] and clusters.radius == pytest.approx(0.15)


def test_no_rows_one_row_and_identical_rows():
    assert [sl.sphere_exclusion(np.ones((count, 2))).n_clusters for count in (0, 1, 5)] == [0, 1, 1]
    assert sl.tune_radius(np.ones((5, 2)), 2).n_clusters == sl.tune_radius([[1]], 1).n_clusters == 1
    assert set(sl.radius_sweep(np.ones((5, 2)))["n_clusters"]) == {1}


@pytest.mark.parametrize(
    "options", [{"radius": 1.1}, {"radius": -1}, {"cutoff": np.nan}, {"radius": 0.1, "cutoff": 1}, {"order": "size"}]
)
def test_refusals(options):
    with pytest.raises(sl.SplitlabError):
        sl.sphere_exclusion([[0], [1]], **options)


@pytest.mark.parametrize("order", ["rows", "density"])
def test_tuning_finds_every_count_that_a_fine_grid_does(order):
    study = sl.Study(load_diabetes().data[:150])
    counts = sl.radius_sweep(study, np.linspace(0, 1, 1000), order=order)["n_clusters"]
    assert (np.diff(counts) > 0).any()
    for goal in sorted(set(counts))[:: 1 if order == "rows" else 6]:
        found = sl.tune_radius(study, goal, order=order)
        assert (found.n_clusters, found.notes) == (goal, ())


def test_tuning_returns_the_middle_of_a_stretch_or_says_that_it_missed():
    X = [[0], [1], [10], [11]]
    assert sl.tune_radius(X, 2).radius == pytest.approx(0.545, abs=0.08)
    assert "exactly 3" in sl.tune_radius(X, 3).notes[0]
    assert "4 distinct rows" in sl.tune_radius(X, 9).notes[0]


def test_order_dependence():
    assert sl.order_dependence(shape("tight clusters"), 0.1).agreement.min() == 1
    assert sl.order_dependence(shape("gaussian"), 0.3).agreement.max() < 0.8
    assert sl.order_dependence(shape("gaussian"), 0.3, order="maximin").n_clusters.std() < 2
    assert (
        sl.order_dependence(
            reference.distances(shape("gaussian")), 0.12, metric="precomputed", connected=True
        ).agreement.min()
        == 1
    )


def test_connected_groups_guarantee_the_gap():
    X = shape("gaussian", 300)
    split = sl.partition(X, sl.ClusterShuffle(connected=True), random_state=0)
    assert reference.distances(X)[np.ix_(split.train, split.test)].min() > split.clusters.cutoff
    assert split.clusters.counts.max() <= 60


def test_one_cluster_cannot_be_split():
    with pytest.raises(sl.SplitlabError, match=r"one cluster.*smaller radius"):
        sl.partition(shape("gaussian"), sl.ClusterShuffle(radius=1))


@pytest.mark.parametrize(("file", "metric"), [("hcv_descriptor.csv", "tanimoto"), ("nirsoil.csv.gz", "euclidean")])
def test_real_files_tune_to_ten_and_give_equal_folds(real_files, file, metric):
    X = sl.read_table(real_files / file).X
    assert sl.tune_radius(X, 10, metric=metric).n_clusters == 10
    sizes = [len(test) for _, test in sl.ClusterKFold(5, metric=metric).split(X)]
    assert max(sizes) - min(sizes) <= 1

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

import splitlab as sl
from tests import reference
from tests.shapes import SHAPES, bits, shape

ALGORITHMS = ["full", "lazy"]
METRICS = ["euclidean", "cityblock", "chebyshev", "sqeuclidean", "cosine", "correlation", "hamming"]


def order(X, strategy, **options):
    return sl.partition(X, strategy, train_size=len(X) - 1, **options).train.tolist()


@pytest.mark.parametrize("metric", METRICS)
@pytest.mark.parametrize("name", SHAPES)
def test_kennard_stone_follows_the_reference(name, metric):
    X = shape(name)
    X = X[np.ptp(X, axis=1) > 0] if metric == "correlation" else X
    expected = reference.kennard_stone(reference.distances(X, metric), len(X) - 1)
    for algorithm in ALGORITHMS:
        assert order(X, sl.KennardStone(metric, algorithm)) == expected


@pytest.mark.parametrize("p", [0.5, 1.5, 3, 4.5])
@pytest.mark.parametrize("name", ["gaussian", "rounded", "grid", "offset", "outlier", "wide", "tight clusters"])
def test_minkowski_follows_the_reference(name, p):
    X = shape(name)
    expected = reference.kennard_stone(reference.distances(X, "minkowski", p=p), len(X) - 1)
    for algorithm in ALGORITHMS:
        assert order(X, sl.KennardStone(sl.Minkowski(p), algorithm)) == expected


@pytest.mark.parametrize("metric", ["jaccard", "hamming", "dice"])
@pytest.mark.parametrize(("width", "density"), [(5, 0.4), (64, 0.05), (200, 0.6)])
def test_bits_follow_the_reference(metric, width, density):
    X = bits(300, width, density=density)
    expected = reference.kennard_stone(np.nan_to_num(reference.distances(X, metric)), len(X) - 1)
    for algorithm in ALGORITHMS:
        assert order(X, sl.KennardStone(metric, algorithm)) == expected


@pytest.mark.parametrize("metric", ["canberra", "braycurtis", "seuclidean", "jensenshannon"])
def test_other_scipy_metrics_follow_the_reference(metric):
    X = np.abs(shape("gaussian"))
    expected = reference.kennard_stone(reference.distances(X, metric), len(X) - 1)
    for algorithm in ALGORITHMS:
        assert order(X, sl.KennardStone(metric, algorithm)) == expected


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_a_function_and_a_precomputed_matrix_pick_like_the_named_metric(algorithm):
    X = shape("rounded", 60)
    expected = order(X, sl.KennardStone("cityblock"))
    assert order(X, sl.KennardStone(lambda a, b: np.abs(a - b).sum(), algorithm)) == expected
    assert order(reference.distances(X, "cityblock"), sl.KennardStone("precomputed", algorithm)) == expected


@pytest.mark.parametrize(
    ("metric", "y_metric"), [("euclidean", "euclidean"), ("cosine", "cityblock"), ("chebyshev", "euclidean")]
)
@pytest.mark.parametrize("name", SHAPES)
def test_spxy_follows_the_reference(name, metric, y_metric):
    X = shape(name)
    y = np.round(np.random.default_rng(1).normal(size=len(X)), 1)
    D = reference.joint(reference.distances(X, metric), reference.distances(y, y_metric))
    for algorithm in ALGORITHMS:
        assert order(X, sl.SPXY(metric, y_metric, algorithm), y=y) == reference.kennard_stone(D, len(X) - 1)


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_spxy_standardises_several_targets_and_counts_classes(algorithm):
    X, y = bits(), shape("gaussian")[:, :2] * [1, 1000]
    on_X, strategy = reference.distances(X, "jaccard"), sl.SPXY("tanimoto", algorithm=algorithm)
    on_y = reference.distances(y / y.std(axis=0))
    assert order(X, strategy, y=y) == reference.kennard_stone(reference.joint(on_X, on_y), 149)
    labels = np.array(["a", "b", "z"])[np.arange(150) % 3]
    assert order(X, strategy, y=labels) == reference.kennard_stone(
        reference.joint(on_X, 1.0 * (labels[:, None] != labels)), 149
    )


def test_spxy_leaves_out_a_constant_target_and_says_so():
    X = shape("gaussian")
    split = sl.partition(X, sl.SPXY(), y=np.ones(150), train_size=30)
    assert split.train.tolist() == order(X, sl.KennardStone())[:30]
    assert "same y" in split.notes[0]


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_mdks_is_spxy_with_the_textbook_mahalanobis_distance(algorithm):
    X = shape("gaussian") @ np.random.default_rng(2).normal(size=(5, 5))
    D = reference.joint(reference.distances(X, "mahalanobis"), reference.distances(X[:, 0] ** 2))
    assert order(X, sl.MDKS(algorithm=algorithm), y=X[:, 0] ** 2) == reference.kennard_stone(D, 149)


@pytest.mark.parametrize("metric", ["euclidean", "cityblock", "chebyshev", "cosine"])
@pytest.mark.parametrize("name", ["spectra", "outlier", "offset", "tight clusters", "duplicates", "grid"])
def test_short_sketches_and_many_tiles_change_nothing(name, metric):
    X = shape(name, 1500)
    y = np.round(X[:, 0] - X[:, 0].min())
    for strategy in (sl.KennardStone, sl.SPXY):
        full, lazy = (sl.partition(X, strategy(metric, algorithm=each), y=y, train_size=0.6) for each in ALGORITHMS)
        assert np.array_equal(full.train, lazy.train)
        assert np.array_equal(full.pick_distances, lazy.pick_distances)


@given(
    arrays(float, st.tuples(st.integers(2, 80), st.integers(1, 4)), elements=st.integers(-3, 3).map(lambda n: n / 10))
)
def test_any_small_table_of_rounded_values(X):
    expected = reference.kennard_stone(reference.distances(X), len(X) - 1)
    for algorithm in ALGORITHMS:
        assert order(X, sl.KennardStone(algorithm=algorithm)) == expected


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize("size", [1, 2, 3, 20, 45, 57, 59])
def test_duplex_follows_the_reference(size, algorithm):
    X = shape("rounded", 60)
    split = sl.partition(X, sl.Duplex(algorithm=algorithm), train_size=size)
    assert split.train.tolist() == reference.duplex(reference.distances(X), size)


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_groups_and_forced_rows_follow_the_reference(algorithm):
    X, groups = shape("rounded"), np.arange(150) % 50
    D, strategy = reference.distances(X), sl.KennardStone(algorithm=algorithm)
    assert sl.partition(X, strategy, train_size=61, groups=groups).train.tolist() == reference.kennard_stone(
        D, 60, groups=groups
    )
    assert sl.partition(X, strategy, train_size=40, include=[9, 4]).train.tolist() == reference.kennard_stone(
        D, 40, [9, 4]
    )

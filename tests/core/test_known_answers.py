import numpy as np
import pandas as pd
import pytest

import splitlab as sl

pytestmark = pytest.mark.parametrize("algorithm", ["full", "lazy"])


def test_spxy_on_six_rows(algorithm):
    X = [
        [4, 1, 9, 5, 5, 7],
        [10, 9, 3, 3, 8, 2],
        [8, 7, 2, 7, 2, 1],
        [6, 8, 2, 2, 6, 10],
        [2, 1, 4, 3, 6, 10],
        [2, 10, 6, 4, 1, 9],
    ]
    split = sl.partition(X, sl.SPXY(algorithm=algorithm), y=[4, 1, 7, 5, 2, 5], train_size=4)
    assert set(split.train) == {1, 2, 4, 5}


def test_mahalanobis_on_a_line(algorithm):
    split = sl.partition([[0], [1], [3], [10]], sl.KennardStone("mahalanobis", algorithm), train_size=3)
    assert split.train.tolist() == [0, 3, 2]
    assert split.pick_distances == pytest.approx(np.array([10, 10, 3]) / np.std([0, 1, 3, 10], ddof=1))


def test_duplicates_are_picked_once_and_lowest_first(algorithm):
    split = sl.partition([[0], [0], [1], [1]], sl.CADEX(algorithm=algorithm), train_size=3)
    assert split.train.tolist() == [0, 2, 1]


def test_a_size_of_one_takes_the_first_of_the_pair(algorithm):
    assert sl.partition([[5], [9], [0]], sl.KennardStone(algorithm=algorithm), train_size=1).train.tolist() == [1]


def test_four_points_never_give_three_clusters(algorithm):
    counts = {
        sl.sphere_exclusion([[0], [1], [10], [11]], radius, algorithm=algorithm).n_clusters
        for radius in np.linspace(0, 1, 45)
    }
    assert {4, 2, 1} == counts


def test_the_published_reference_set(algorithm, real_files):
    X = pd.read_csv(real_files / "ks_reference_X.csv")
    split = sl.partition(X, sl.KennardStone(algorithm=algorithm), train_size=75)
    assert set(split.train) == set(np.loadtxt(real_files / "ks_reference_train.txt", dtype=int))

import pickle

import numpy as np
import pandas as pd
import pytest
import sklearn
from scipy.sparse import coo_matrix
from sklearn.base import clone
from sklearn.linear_model import Ridge
from sklearn.model_selection import GridSearchCV, cross_val_score

import splitlab as sl
from tests import reference
from tests.shapes import shape

X = shape("gaussian", 90)
Y = X @ [1, 2, 0, 0, 1]
GROUPS = np.arange(90) // 3
FOLDS = [sl.KennardStoneKFold(3), sl.KennardStoneKFold(3, use_y=True), sl.ClusterKFold(3)]
SPLITTERS = [*FOLDS, sl.SplitCV(sl.SPXY(), test_size=0.3), sl.SplitCV("mlm", 3, random_state=0)]


def test_train_test_split_keeps_frames_and_their_index():
    frame = pd.DataFrame(X, index=np.arange(90)[::-1] * 2)
    y = pd.Series(Y, index=frame.index)
    X_train, X_test, y_train, y_test = sl.train_test_split(frame, y, test_size=0.2, strategy=sl.SPXY())
    split = sl.partition(X, "spxy", y=Y)
    assert X_train.equals(frame.iloc[split.train]) and X_test.equals(frame.iloc[split.test])
    assert y_train.equals(y.iloc[split.train]) and y_test.equals(y.iloc[split.test])


@pytest.mark.parametrize("cv", SPLITTERS, ids=repr)
def test_splitters_work_in_scikit_learn(cv):
    cv = pickle.loads(pickle.dumps(cv))
    expected = [Ridge().fit(X[a], Y[a]).score(X[b], Y[b]) for a, b in cv.split(X, Y, GROUPS)]
    assert len(expected) == cv.get_n_splits()
    assert cross_val_score(Ridge(), X, Y, groups=GROUPS, cv=cv, n_jobs=2) == pytest.approx(expected)
    with sklearn.config_context(enable_metadata_routing=True):
        assert cross_val_score(Ridge(), X, Y, params={"groups": GROUPS}, cv=cv) == pytest.approx(expected)
    assert GridSearchCV(Ridge(), {"alpha": [0.01, 100]}, cv=cv).fit(X, Y, groups=GROUPS).best_params_ == {"alpha": 0.01}
    assert all(not set(GROUPS[train]) & set(GROUPS[test]) for train, test in cv.split(X, Y, GROUPS))


@pytest.mark.parametrize("cv", FOLDS, ids=repr)
def test_every_row_is_tested_once(cv):
    assert sorted(np.concatenate([test for _, test in cv.split(X, Y)])) == list(range(90))


def test_the_maximin_order_is_dealt_round_the_folds():
    order = reference.kennard_stone(reference.distances(X))
    assert [test.tolist() for _, test in sl.KennardStoneKFold(4).split(X)] == [
        sorted(order[fold::4]) for fold in range(4)
    ]


def test_no_cluster_is_in_two_folds():
    labels = sl.sphere_exclusion(X, 0.3).labels
    assert all(not set(labels[train]) & set(labels[test]) for train, test in sl.ClusterKFold(5, radius=0.3).split(X))


def test_fewer_clusters_than_folds_is_refused():
    with pytest.raises(sl.SplitlabError, match=r"only 1 cluster, fewer than the 5 folds.*radius"):
        list(sl.ClusterKFold(5, radius=1).split(X))


def test_train_test_split_takes_whatever_has_rows():
    data = np.array([[0], [1], [3], [10]])
    parts = sl.train_test_split(coo_matrix(data), np.zeros((4, 2, 2)), [[0], [], [1, 2], []], test_size=1)
    assert parts[0].toarray().ravel().tolist() == [0, 10, 3] and parts[3].shape == (1, 2, 2) and parts[5] == [[]]
    with pytest.raises(sl.SplitlabError, match="Array 2 is NoneType"):
        sl.train_test_split(data, None)


def test_splitters_can_be_cloned():
    for splitter in (sl.SplitCV("duplex"), sl.KennardStoneKFold(3), sl.ClusterKFold(4, radius=0.1)):
        assert clone(splitter) is not splitter and repr(clone(splitter)) == repr(splitter)

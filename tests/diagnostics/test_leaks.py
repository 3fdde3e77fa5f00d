"""No test row may reach any fit."""

from typing import ClassVar

import numpy as np
import pytest
from sklearn.base import BaseEstimator, RegressorMixin, TransformerMixin
from sklearn.model_selection import GridSearchCV, GroupKFold

import splitlab as sl
from splitlab.diagnostics import MODELS, learning_curves, models

generator = np.random.default_rng(0)
ROWS = np.arange(80)
X = np.column_stack([ROWS, generator.normal(size=(80, 9))])  # The first column says which row it is.
y = X[:, 1] + generator.normal(size=80)
GROUPS = ROWS // 2


class Witness(RegressorMixin, TransformerMixin, BaseEstimator):
    """As a preparation or a model, records the rows that it was fitted on beside those that it predicts."""

    seen: ClassVar[list] = []

    def __init__(self, setting=0):
        self.setting = setting

    def fit(self, X, y=None):
        self.rows_ = set(X[:, 0].astype(int))
        return self

    def fit_transform(self, X, y=None):
        self.fit(X)
        return X

    def transform(self, X):
        self.seen.append((self.rows_, set(X[:, 0].astype(int))))
        return X

    def predict(self, X):
        return self.transform(X)[:, 1]


@pytest.fixture
def seen():
    Witness.seen.clear()
    return Witness.seen


def share_no_group(fitted, predicted):
    return not set(GROUPS[list(fitted)]) & set(GROUPS[list(predicted)])


def test_each_fit_sees_exactly_its_training_rows(seen):
    split = sl.partition(X, "ks", train_size=40, validation_size=20, groups=GROUPS, random_state=0)
    sl.evaluate(X, y, split, Witness(), Witness(), repeats=5)
    assert len(seen) == 2 * 6
    assert seen[0] == seen[1] == (set(split.train), {*split.test, *split.validation})
    assert all(share_no_group(*pair) and len(pair[0]) == 40 for pair in seen)


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("target", [y, np.where(y > 0, "a", "b")])
def test_spoiling_other_test_rows_changes_no_prediction(model, target):
    split = sl.partition(X, "ks", train_size=50)
    steps = sl.Preparation(impute=True, scatter="msc", scaling="standard", pca=0.95)
    clean = X[:, 1:] + np.arange(9)
    clean[split.test[0], 2] = np.nan
    spoiled, wrong = clean.copy(), target.copy()
    spoiled[split.test[1:]] = 1e3 * generator.normal(size=(29, 9))
    wrong[split.test] = target[split.train[0]]

    def first_prediction(rows, labels):
        found = sl.evaluate(rows, labels, {"KS": split}, model, steps, repeats=2).targets["y"]
        predicted = found.predictions["KS"].predicted[0]
        return predicted if found.classes is None else found.classes[int(predicted)]

    assert first_prediction(spoiled, wrong) == first_prediction(clean, target)


def test_tuning_stays_inside_train_and_keeps_groups_whole(monkeypatch):
    split, calls, pls = sl.partition(X, "ks", train_size=50, groups=GROUPS), [], models._pls

    def watched(fitted, Y, new, counts):
        calls.append((set(fitted[:, 0].astype(int)), set(new[:, 0].astype(int))))
        return pls(fitted, Y, new, counts)

    monkeypatch.setattr(models, "_pls", watched)
    sl.evaluate(X, y, split, repeats=2)
    assert [fitted | held for fitted, held in calls[:5]] == [set(split.train)] * 5
    assert len(calls) == 3 * 6 and all(share_no_group(*pair) for pair in calls)


def test_a_search_with_group_folds_is_given_the_groups(seen):
    search = GridSearchCV(Witness(), {"setting": [0, 1]}, cv=GroupKFold(3))
    sl.evaluate(X, y, sl.partition(X, "ks", groups=GROUPS), search, repeats=2)
    assert len(seen) == 3 * 7 and all(share_no_group(*pair) for pair in seen)


def test_strategies_are_scored_on_one_test_set_that_no_step_saw(seen, monkeypatch):
    prepared = []
    monkeypatch.setattr(Witness, "fit_transform", lambda self, X, y: prepared.append(self.fit(X).rows_) or X)
    arguments = {"sizes": [10, 20], "rounds": 2, "groups": GROUPS, "include": [3]}
    learning_curves(X, y, {"KS": "ks", "SPXY": "spxy"}, Witness(), Witness(), **arguments)
    tests = []
    for pairs, fits in [(seen[:12], prepared[:7]), (seen[12:], prepared[7:])]:
        (test,) = {frozenset(predicted) for _, predicted in pairs}
        assert [len(rows) for rows in fits] == [60, *[10, 20] * 3]
        assert all(share_no_group(rows, test) and 3 in rows for rows in fits + [fitted for fitted, _ in pairs])
        tests.append(test)
    assert tests[0] != tests[1]

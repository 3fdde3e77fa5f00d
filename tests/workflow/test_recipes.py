"""What a recipe's settings mean together, and that nothing kept from an earlier one shows in a later one."""

import pickle

import numpy as np
import pandas as pd
import pytest

import splitlab as sl
from splitlab.workflow import Workspace
from splitlab.workflow.clusters import ClusterPlan

CHANGES = [
    *({"preparation": {"scaling": name}} for name in ("none", "pareto")),
    *({"preparation": {"pca": count}} for count in (None, 2)),
    *({"distance": {"metric": name}} for name in ("euclidean", "minkowski", "mahalanobis")),
    *({"distance": {"p": p, "components": components}} for p, components in ((1.5, 1), (4, "auto"))),
    *({"selection": {"seed": seed}} for seed in (1, 2)),
    *({"selection": {"train_size": size}} for size in (0.3, 25)),
    *({"selection": {"validation_size": size}} for size in (None, 8)),
    *({"selection": {"keep_together": kept}} for kept in (False, True)),
    *({"selection": {"stratify": name}} for name in (None, "farm's name")),
    *({"selection": {"include": rows}} for rows in ((), (4, 8), (8, 4))),
    *({"selection": {"exclude": rows}} for rows in ((), (0,), (1,))),
    *({"selection": {"parameters": {"cluster": {"order": order}}}} for order in ("random", "density")),
    *({"folding": {"folds": folds}} for folds in (3, 4)),
]


def outcome(workspace, recipe):
    comparison, plan = workspace.compare(recipe), ClusterPlan(workspace, recipe)
    return comparison.table(), comparison.coverage(), plan.table(), plan.gap_table(plan.gaps())


def test_a_used_workspace_answers_like_a_new_one(lab_file):
    data, generator = sl.read_table(lab_file), np.random.default_rng(0)
    used, recipe = Workspace(data), sl.Recipe(selection={"panels": ["ks", "mdks", "mlm", "optisim", "cluster"]})
    for place in np.concatenate([generator.permutation(len(CHANGES)) for _ in range(2)]):
        recipe = recipe.changed(**CHANGES[place])
        assert all(map(pd.DataFrame.equals, outcome(used, recipe), outcome(Workspace(data), recipe)))


def test_results_can_be_pickled(lab_file):
    data = sl.read_table(lab_file)
    for result in (sl.Recipe().run(data), sl.Recipe().cluster(data), sl.Recipe().choose_next(data)):
        assert result.table().equals(pickle.loads(pickle.dumps(result)).table())


@pytest.mark.parametrize("measured", [1, 7.5])
def test_the_column_that_marks_measured_samples_is_no_feature(measured):
    table = pd.DataFrame(np.random.default_rng(0).normal(size=(40, 2)), columns=["a", "b"])
    table["done"] = np.where(np.arange(40) < 15, measured, 0 if measured == 1 else np.nan)
    recipe = sl.Recipe(measured={"by": "column", "column": "done"})
    with_it, without = (
        recipe.choose_next(sl.read_table(table, features=names, target="")) for names in (list(table), ["a", "b"])
    )
    assert with_it.ranking().equals(without.ranking())


def test_jaccard_gets_one_hot_columns_unscaled():
    table = pd.DataFrame({"soil": list("abc") * 4, "crop": list("wxyz") * 3})
    data = sl.read_table(table, one_hot=["soil", "crop"], target="", id="")
    recipe = sl.Recipe(distance={"metric": "jaccard"}, selection={"panels": "ks"})
    assert recipe.run(data).splits["Kennard–Stone"].pick_distances[0] == 1
    assert recipe.completed(data).preparation.scaling == "none"


def test_a_panel_s_metric_gets_the_recipe_s_exponent_in_any_spelling(lab_file):
    recipe = sl.Recipe(selection={"panels": {"strategy": "ks", "parameters": {"metric": "Minkowski"}}})
    assert recipe.strategy(recipe.selection.panels[0], sl.read_table(lab_file)).metric == sl.Minkowski(3)


def test_an_average_over_two_classes_cannot_be_stratified():
    table = pd.DataFrame({"id": list("aabbccdd"), "site": list("uuuvvvvv"), "x": np.arange(8) / 3})
    data = sl.read_table(table, id="id", target="", average=True)
    with pytest.raises(sl.SplitlabError, match='"b" differ in "site"'):
        sl.Recipe(selection={"stratify": "site"}).run(data)

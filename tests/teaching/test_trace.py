"""The trace retells the core's own order, with the distances that a plain matrix gives."""

import numpy as np
import pytest
from scipy.spatial.distance import cdist

import splitlab as sl
from splitlab.diagnostics.trace import trace_picks, trace_spheres, trace_swaps, widest_hole

X = np.random.default_rng(0).normal(size=(60, 3))
Y = X[:, 0] ** 2
DISTANCES = cdist(X, X)
ALL = np.arange(len(X))


def covering_radius(distances, picks):
    return distances[:, picks].min(axis=1).max()


def test_each_pick_is_the_farthest_candidate():
    study, strategy = sl.Study(X), sl.KennardStone()
    split = sl.partition(study, strategy, train_size=20)
    steps = trace_picks(strategy.space(study), split.train, ALL).steps
    assert [step.row for step in steps] == split.train.tolist()
    for at, step in enumerate(steps[1:], 1):
        assert step.gaps == pytest.approx(DISTANCES[:, step.picks].min(axis=1))
        assert step.gaps.argmax() == step.row
        assert step.distance == pytest.approx(split.pick_distances[at])
        assert step.distance == pytest.approx(DISTANCES[step.row, step.partner])
        assert step.radius == pytest.approx(covering_radius(DISTANCES, split.train[: at + 1]))


@pytest.mark.parametrize(("strategy", "metric"), [(sl.SPXY(), "euclidean"), (sl.MDKS(), "mahalanobis")])
def test_a_joint_distance_is_divided_into_x_and_y(strategy, metric):
    study = sl.Study(X, Y)
    in_x, in_y = cdist(X, X, metric), np.abs(Y[:, None] - Y)
    for step in trace_picks(strategy.space(study), sl.partition(study, strategy, train_size=10).train, ALL).steps[1:]:
        assert step.parts == pytest.approx([part[step.row, step.partner] / part.max() for part in (in_x, in_y)])
        assert sum(step.parts) == pytest.approx(step.distance)


def test_swaps_lead_from_kennard_stone_to_the_split():
    study = sl.Study(X)
    split = sl.partition(study, sl.MoraisLimaMartin(0.5), train_size=12, random_state=1)
    first, *swaps = trace_swaps(study.space(), split, ALL).steps
    assert set(first.picks) == set(sl.partition(X, "ks", train_size=12).train)
    assert [(step.partner, step.row) for step in swaps] == list(zip(split.swapped_out, split.swapped_in, strict=True))
    assert {*swaps[-1].picks, swaps[-1].row} == set(split.train)
    for step in swaps:
        assert step.gaps == pytest.approx(DISTANCES[:, [*step.picks, step.row]].min(axis=1))
        assert step.radius == pytest.approx(step.gaps.max())


@pytest.mark.parametrize("radius", [0, 0.25, 1])
def test_spheres_take_every_row_once_and_end_within_the_cutoff(radius):
    clusters = sl.sphere_exclusion(X, radius)
    steps = trace_spheres(sl.Study(X).space(), clusters, 100, ALL).steps
    assert [step.row for step in steps] == clusters.centers.tolist()
    assert sorted(np.concatenate([step.members for step in steps])) == list(range(len(X)))
    assert steps[-1].radius <= clusters.cutoff * (1 + 1e-9)


def test_thinning_keeps_the_picks_and_the_true_radius():
    study = sl.Study(X)
    order = sl.partition(study, "ks", train_size=8).train
    steps, shown = trace_picks(study.space(), order, ALL[:3])
    assert set(shown) == {0, 1, 2, *order}
    assert steps[-1].radius == pytest.approx(covering_radius(DISTANCES, order))


def test_widest_hole_of_a_line():
    assert widest_hole(sl.Study([[0], [1], [3], [10]]).space(), np.array([0, 3])) == (2, 3.0)

"""The frames show the core's own selection, on the teaching sets and on awkward data of the user's."""

import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import cdist

import splitlab as sl
from splitlab.teaching.playback import MOST_DRAWN, SETTINGS_OF, playback
from splitlab.teaching.stage import own_stage, teaching_stage
from splitlab.teaching.words import number
from splitlab.workflow import Recipe, Workspace


def drawn(frame, name):
    trace = next(trace for trace in frame["data"] if trace.get("name") == name)
    return np.column_stack([trace["x"], trace["y"]])


@pytest.fixture
def own(tmp_path):
    def stage(method, columns, recipe=None, **roles):
        pd.DataFrame(columns).to_csv(tmp_path / "own.csv", index=False)
        return own_stage(method, Workspace(sl.read_table(tmp_path / "own.csv", **roles)), recipe or Recipe())

    return stage


@pytest.mark.parametrize("method", ["ks", "spxy", "mdks"])
def test_frames_follow_the_pick_order(method):
    stage = teaching_stage(method, "moons")
    X = stage.scene.points
    split = sl.partition(X, method, y=stage.study.y, train_size=15)
    played = playback(stage, picks=15)
    assert len(played.samples.frames) == len(played.sentences) == 14
    for at, (frame, sentence) in enumerate(zip(played.samples.frames, played.sentences, strict=True), 1):
        assert np.array_equal(drawn(frame, "Picked"), X[split.train[:at]])
        assert np.array_equal(drawn(frame, "Winner"), X[split.train[[at]]])
        assert frame["data"][0]["marker"]["color"][split.train[at]] == 99
        assert f"sample {split.train[at] + 1}" in sentence
        assert number(split.pick_distances[at]) in sentence
        assert ("in X +" in sentence) == (method != "ks")


def test_the_mdks_ring_is_an_ellipse_through_the_nearest_pick():
    stage = teaching_stage("mdks", "correlated")
    frame = playback(stage).samples.frames[4]
    winner, nearest = drawn(frame, "To its nearest pick")
    ring = np.column_stack([frame["data"][1]["x"], frame["data"][1]["y"]])
    reach = cdist([nearest, *ring], [winner], "mahalanobis", VI=np.linalg.inv(np.cov(stage.scene.points.T)))
    assert reach == pytest.approx(reach[0, 0])


def test_swaps_and_spheres_are_those_of_the_core():
    X = teaching_stage("mlm", "blobs").scene.points
    split = sl.partition(X, sl.MoraisLimaMartin(0.3), train_size=20, random_state=0)
    swaps = playback(teaching_stage("mlm", "blobs")).samples.frames
    assert np.array_equal(np.vstack([drawn(frame, "Swapped in") for frame in swaps]), X[split.swapped_in])
    assert np.array_equal(np.vstack([drawn(frame, "Swapped out") for frame in swaps]), X[split.swapped_out])
    spheres = playback(teaching_stage("sphere", "blobs"), radius=0.2)
    centres = np.vstack([drawn(frame, "New centre") for frame in spheres.samples.frames])
    assert np.array_equal(centres, X[sl.sphere_exclusion(X, 0.2).centers])
    assert "None is left" in spheres.sentences[-1]


@pytest.mark.parametrize("method", SETTINGS_OF)
@pytest.mark.parametrize(
    "columns",
    [
        {"a": [0.5, 1.5, 4.5], "y": [1.5, 2.5, 2.0]},
        {"a": [0.5, 0.5, 1.5, 1.5], "b": [2.5, 2.5, 3.5, 3.5], "y": [1.5] * 4},
        {"a": [0.5, 1.5, 2.5, 7.5], "b": [1.5, None, 0.5, 3.0], "c": [3.5, 1.5, 2.5, 0.5], "y": list("uvuv")},
    ],
    ids=["one column", "duplicates and a constant target", "a gap and classes"],
)
def test_tiny_data_play_to_the_end(own, method, columns):
    played = playback(own(method, columns, target="y"), picks=100, swap_frac=1)
    assert len(played.sentences) == len(played.samples.frames) > 0
    assert not any(word in sentence for sentence in played.sentences for word in ("nan", "inf"))


def test_own_data_use_the_recipe_and_large_ones_are_thinned(own):
    X = np.random.default_rng(0).normal(size=(2_000, 3)).round(4)
    recipe = Recipe(preparation={"scaling": "none"}, distance={"metric": "cityblock"})
    played = playback(own("ks", dict(zip("abc", X.T, strict=True)), recipe, features=list("abc")), picks=100)
    order = sl.partition(X, sl.KennardStone("cityblock"), train_size=100).train
    assert [step.row for step in played.trace.steps] == order[1:].tolist()
    assert len(played.trace.shown) <= MOST_DRAWN + 100
    assert "of 2,000 samples" in played.note
    assert "all 3 columns" in played.note
    assert len(played.html()) < 1_500_000


def test_a_name_cannot_end_the_script(own):
    hostile = "</script><img src=x>"
    columns = {"id": [f"{hostile}{row}" for row in range(4)], hostile: [0.5, 1.5, 3.5, 9.5], "b": [1.5, 0.5, 2.5, 4.5]}
    played = playback(own("ks", columns, id="id"))
    assert hostile in played.sentences[0]
    assert "<img" not in played.html()


def test_a_method_that_needs_a_target_says_so(own):
    with pytest.raises(sl.SplitlabError, match="SPXY needs a target"):
        own("spxy", {"a": [0.5, 1.5, 3.5], "b": [1.5, 0.5, 2.5]}, features=["a", "b"])

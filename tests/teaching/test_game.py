"""Your turn."""

import numpy as np
import pytest
from scipy.optimize import LinearConstraint, milp
from scipy.spatial.distance import cdist

from splitlab.teaching.game import GAME, after_click, play
from splitlab.teaching.material import kennard_stone, points_of, teaching_set

DATA, PICKS = (control.options for control in GAME.controls)


def fewest_within(distances, radius):
    """The smallest set of picks that leaves no sample beyond the radius."""
    ones = np.ones(len(distances))
    return np.flatnonzero(milp(ones, integrality=ones, constraints=LinearConstraint(distances <= radius, 1)).x > 0.5)


@pytest.mark.parametrize("data", DATA)
def test_kennard_stone_can_be_beaten_clearly_at_every_size(data):
    study = teaching_set(data)
    distances = cdist(points_of(study), points_of(study))
    for picks in PICKS:
        rival = distances[:, kennard_stone(study, picks)].min(axis=1).max()
        enough = fewest_within(distances, 0.9 * rival).tolist()
        assert len(enough) <= picks
        chosen = list(dict.fromkeys([*enough, *range(picks)]))[:picks]
        assert play(data, picks, chosen).conclusion.startswith("**You beat Kennard–Stone")


def test_a_draw_and_a_loss_are_not_called_wins():
    study = teaching_set("uniform")
    assert play("uniform", 5, kennard_stone(study, 5).tolist()).conclusion.startswith("**A draw")
    one_side = points_of(study)[:, 0].argsort()[:5].tolist()
    assert play("uniform", 5, one_side).conclusion.startswith("**Kennard–Stone wins")


def test_the_answer_is_hidden_until_the_last_pick():
    assert [len(play("uniform", 2, chosen).figures) for chosen in ([], [0], [0, 1])] == [2, 2, 3]


def test_a_click_adds_or_takes_back():
    assert after_click((4,), 7, 2) == (4, 7)
    assert after_click((4, 7), 9, 2) == (4, 7)
    assert after_click((4, 7), 4, 2) == (7,)

"""Each lesson's claim on its default data, and its honesty at the other settings."""

import subprocess
import sys
from itertools import product

import numpy as np
import pytest
from scipy.spatial.distance import cdist

from splitlab.teaching import ACTIVITIES, LESSONS
from splitlab.teaching.words import number


def run(key, **changes):
    lesson = ACTIVITIES[key]
    return lesson.run(**lesson.settings({}) | changes)


def drawn(figure, name):
    trace = next(figure.select_traces({"name": name})) if name else figure.data[0]
    return np.column_stack([trace.x, trace.y])


def radius_on_screen(figure, metric="euclidean"):
    return cdist(drawn(figure, None), drawn(figure, "Picked"), metric).min(axis=1).max()


def test_random_leaves_holes():
    figures, conclusion, numbers = run("holes")
    assert [radius_on_screen(figure) for figure in figures] == pytest.approx([numbers["random"], numbers["ks"]])
    assert numbers["random"] > 1.5 * numbers["ks"]
    assert numbers["better_draws"] <= 5
    assert conclusion.startswith("**Random leaves a wider hole")


def test_a_lucky_draw_is_admitted():
    outcomes = [run("holes", picks=3, draw=draw) for draw in range(1, 21)]
    lucky = [outcome for outcome in outcomes if outcome.numbers["random"] < outcome.numbers["ks"]]
    assert lucky
    assert all("lucky" in outcome.conclusion for outcome in lucky)


def test_units_decide_unless_standardised():
    numbers = run("units").numbers
    assert numbers["shared"] <= 3
    assert numbers["unit"] > 1.3 * numbers["m"]
    for unit in ("m", "dm", "cm", "mm"):
        assert run("units", unit=unit, scaling="standard").numbers["shared"] == 12


@pytest.mark.parametrize("metric", ["cityblock", "chebyshev"])
def test_the_metric_changes_the_picks_and_the_shape_of_the_hole(metric):
    figures, _, numbers = run("metric", metric=metric)
    assert numbers["shared"] < 12
    assert [radius_on_screen(figure, metric) for figure in figures] == pytest.approx([numbers["other"], numbers["own"]])
    outline = drawn(figures[1], "Widest hole")
    centre = (outline.min(axis=0) + outline.max(axis=0)) / 2
    assert cdist(outline, [centre], metric) == pytest.approx(numbers["own"], rel=1e-3)


def test_mahalanobis_helps_until_it_whitens_noise():
    clean, noisy = run("correlation"), run("correlation", copies=50)
    assert clean.numbers["mahalanobis"] < 0.75 * clean.numbers["euclidean"]
    assert "causes better" in clean.conclusion
    assert noisy.numbers["mahalanobis"] > 0.9 * noisy.numbers["random"]
    assert "causes worse" in noisy.conclusion


def test_spxy_covers_the_response_and_depends_on_it():
    peak, ridge = run("response"), run("response", response="ridge")
    assert peak.numbers["spxy"] < 0.75 * peak.numbers["ks"]
    assert np.array_equal(drawn(peak.figures[0], "Picked"), drawn(ridge.figures[0], "Picked"))
    assert not np.array_equal(drawn(peak.figures[1], "Picked"), drawn(ridge.figures[1], "Picked"))


def test_outliers_are_picked_first_if_they_lie_far_out():
    assert run("outliers").numbers == {"caught": 6, "expected": pytest.approx(0.3)}
    assert "all but gone" in run("outliers", distance=1).conclusion


def test_swaps_buy_honesty_cost_coverage_and_can_overshoot():
    numbers = run("swaps").numbers
    assert numbers["report_before"] + 10 < numbers["report"] < 100
    assert numbers["radius"] > 2 * numbers["radius_before"]
    assert "overshoots" in run("swaps", swap_frac=1).conclusion


def test_left_over_rows_flatter_rmse_and_understate_r2():
    from sklearn.metrics import r2_score, root_mean_squared_error

    figures, conclusion, numbers = run("leftovers")
    assert root_mean_squared_error(*drawn(figures[1], None).T) == pytest.approx(numbers["left_rmse"])
    assert r2_score(*drawn(figures[2], None).T) == pytest.approx(numbers["r2"])
    assert "RMSE flatters the model and R² is too harsh" in conclusion
    assert "RMSE is about right" in run("leftovers", noise=2, train=40).conclusion


def test_clusters_make_a_harder_test_at_a_useful_radius():
    figures, conclusion, numbers = run("radius")
    gap = cdist(drawn(figures[1], "Test"), drawn(figures[1], "Train")).min(axis=1).mean()
    assert gap == pytest.approx(numbers["gap"])
    assert gap > 2 * numbers["random_gap"]
    assert conclusion.startswith("**Whole clusters make a harder test")
    assert "too small" in run("radius", radius=0.01).conclusion
    assert "no cluster can be held out" in run("radius", radius=1).conclusion


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.key)
def test_every_lesson_concludes_at_the_ends_of_its_controls(lesson):
    for values in product(*((control.options[0], control.options[-1]) for control in lesson.controls)):
        figures, conclusion, numbers = lesson.run(*values)
        assert figures
        assert conclusion.startswith("**")
        assert np.isfinite(list(numbers.values())).all()


@pytest.mark.parametrize("activity", ACTIVITIES.values(), ids=ACTIVITIES)
def test_a_link_restores_settings_and_a_mangled_one_falls_back(activity):
    defaults = {control.key: control.default for control in activity.controls}
    assert all(control.default in control.options for control in activity.controls)
    settings = {control.key: control.options[-1] for control in activity.controls}
    assert activity.settings(activity.link(settings)) == settings
    for junk in ("", "nan", "-1", "1e9", "<b>"):
        assert activity.settings(dict.fromkeys(settings, junk)) == defaults


@pytest.mark.parametrize(
    ("value", "text"), [(0, "0"), (0.5, "0.500"), (99.96, "100"), (1234.5, "1,234"), (2e-7, "2.00e−07")]
)
def test_numbers_in_sentences(value, text):
    assert number(value) == text


def test_no_lesson_loads_the_compiler():
    script = (
        "import sys; from splitlab.teaching import LESSONS\n"
        "for lesson in LESSONS: lesson.run(**lesson.settings({}))\n"
        "sys.exit('numba' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0

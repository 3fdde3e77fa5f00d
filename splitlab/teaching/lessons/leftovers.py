"""Why the left-over rows misjudge a model."""

import numpy as np
import plotly.graph_objects as go

from splitlab.distances import Study
from splitlab.plots import theme
from splitlab.plots.lessons import holdout_figure, prediction_figure
from splitlab.splitting import partition
from splitlab.teaching.lesson import TRAINING_SHARE, Control, Lesson, Outcome
from splitlab.teaching.material import points_of, predict, rmse, survey
from splitlab.teaching.words import number, verdict

_SAME_R2 = 0.01


def _judged(
    study: Study, train: np.ndarray, points: np.ndarray, truth: np.ndarray, name: str, colour: str
) -> tuple[go.Figure, float, float]:
    """The model's predictions for these samples, their RMSE and their R²."""
    error = rmse(study, train, points, truth)
    explained = 1 - error**2 / truth.var()
    title = f"{name}: RMSE {number(error)}, R² {explained:.2f}"
    return prediction_figure(truth, predict(study, train, points), study.y, title, colour), error, explained


def run(train: int, noise: float) -> Outcome:
    study, fresh = survey(noise)
    split, points = partition(study, "ks", train_size=train / 100), points_of(study)
    left = study.y[split.test]
    left_figure, left_error, left_r2 = _judged(study, split.train, points[split.test], left, "Left over", theme.TEST)
    fresh_figure, error, r2 = _judged(study, split.train, points_of(fresh), fresh.y, "Fresh", theme.CANDIDATE)
    by_error = verdict(left_error, error, lower="flatters the model", alike="is about right", higher="is too harsh")
    by_r2 = "is about right" if abs(left_r2 - r2) < _SAME_R2 else "is too harsh" if left_r2 < r2 else "flatters it"
    conclusion = (
        f"**On the left-over samples, RMSE {by_error} and R² {by_r2}.** They lie inside the training set, so they "
        f"never test the edges. And R² compares the error with the spread of y, which is {number(left.std())} among "
        f"them and {number(fresh.y.std())} among {len(fresh):,} fresh samples. "
        "For a fair test, hold out at random first."
    )
    figures = [holdout_figure(points, split.train, split.test, "Kennard–Stone"), left_figure, fresh_figure]
    return Outcome(figures, conclusion, {"left_rmse": left_error, "rmse": error, "left_r2": left_r2, "r2": r2})


LESSON = Lesson(
    "leftovers",
    "Left-over rows misjudge a model",
    "Can the samples that Kennard–Stone leaves over tell you how good a model is?",
    (
        TRAINING_SHARE,
        Control("noise", "Noise in y", "The standard deviation of its measurement error.", (0, 0.25, 0.5, 1, 2), 0.5),
    ),
    ("ks", "random"),
    run,
)

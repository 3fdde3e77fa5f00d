"""Outliers are picked first."""

from functools import cache

import numpy as np

from splitlab.distances import Study
from splitlab.plots.lessons import bars_figure, ringed, selection_figure
from splitlab.splitting import partition
from splitlab.teaching.lesson import Control, Lesson, Outcome, picks_control
from splitlab.teaching.material import points_of, teaching_set

_FAULTY = 6


@cache
def _with_faults(distance: int) -> tuple[Study, np.ndarray]:
    """The teaching set with its far points moved to about this distance from the centre, and their rows."""
    points = points_of(teaching_set("outliers")).copy()
    lengths = np.linalg.norm(points, axis=1)
    faulty = np.argsort(lengths)[-_FAULTY:]
    points[faulty] *= distance / lengths[faulty].mean()
    return Study(points), faulty


def run(distance: int, picks: int) -> Outcome:
    study, faulty = _with_faults(distance)
    split, points = partition(study, "ks", train_size=picks), points_of(study)
    is_faulty = np.isin(split.train, faulty)
    caught, expected = int(is_faulty.sum()), picks * _FAULTY / len(study)
    figures = [
        selection_figure(points, split.train, "Kennard–Stone", [ringed(points[faulty], "Faulty")]),
        bars_figure(
            range(1, picks + 1),
            split.pick_distances,
            is_faulty,
            "How far out each pick was",
            ("Pick", "Distance when picked"),
            "Faulty",
        ),
    ]
    count = f"{caught} of the first {picks} picks {'is' if caught == 1 else 'are'} faulty"
    odds = f"The {_FAULTY} faults are {_FAULTY / len(study):.0%} of the data, so random would average {expected:.1f}."
    if caught >= max(2, 2 * expected):
        conclusion = (
            f"**{count}.** {odds} Maximin cannot tell a rare sample from a wrong one: look at the first picks before "
            "you calibrate on them."
        )
    else:
        conclusion = f"**The effect has all but gone: {count}.** {odds} Maximin finds only the faults that lie far out."
    return Outcome(figures, conclusion, {"caught": caught, "expected": expected})


LESSON = Lesson(
    "outliers",
    "Outliers are picked first",
    "Six of 200 measurements went wrong. Do they end up in the calibration set?",
    (
        Control("distance", "How far off", "From the centre, in standard deviations.", tuple(range(1, 9)), 6),
        picks_control(10),
    ),
    ("ks",),
    run,
)

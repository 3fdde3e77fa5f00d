"""Correlated features, and where Mahalanobis helps or breaks down."""

from functools import cache

import numpy as np

from splitlab.distances import Mahalanobis, Study
from splitlab.plots import theme
from splitlab.plots.lessons import AXES, dots, ellipse, plane, slide
from splitlab.teaching.lesson import Control, Lesson, Outcome
from splitlab.teaching.material import kennard_stone, points_of, random_radii, teaching_set
from splitlab.teaching.pictures import cover
from splitlab.teaching.words import number, verdict

_PICKS = 40
_NOISE = 0.02
_CAUSES = ("Strong cause", "Weak cause")


@cache
def _measured(correlation: float, copies: int) -> Study:
    """Two columns that mix two hidden causes, then copies of each in turn that add nothing but a little noise."""
    strong, weak = points_of(teaching_set("uniform")).T
    second = correlation * strong + np.sqrt(1 - correlation**2) * weak
    noise = np.random.default_rng(0).normal(0, _NOISE, (copies, len(strong)))
    return Study(np.column_stack([strong, second, *(np.resize([strong, second], noise.shape) + noise)]))


def run(correlation: float, copies: int) -> Outcome:
    study, hidden = _measured(correlation, copies), teaching_set("uniform").space()
    usual, whitened = kennard_stone(study, _PICKS), kennard_stone(study, _PICKS, Mahalanobis("all"))
    euclidean, mahalanobis = cover(hidden, usual, "Euclidean", _CAUSES), cover(hidden, whitened, "Mahalanobis", _CAUSES)
    columns = points_of(study)[:, :2]
    measured = slide(
        [dots(columns, None, theme.CANDIDATE, 8), ellipse(columns)], "What is measured", AXES, **plane(columns)
    )
    headline = verdict(
        mahalanobis.radius,
        euclidean.radius,
        lower="Mahalanobis covers the two hidden causes better",
        alike="Mahalanobis covers the two hidden causes no better",
        higher="Mahalanobis covers the two hidden causes worse",
    )
    if copies:
        reason = (
            f"It weighs all {copies + 2} directions alike, and only two hold signal: the rest are the copies' noise. "
            "On spectra, whiten only the leading components."
        )
    elif correlation:
        reason = (
            "Correlation squeezes the weak cause into the width of the cloud, and Mahalanobis stretches it back. "
            "Now add noisy copies of the columns, like the neighbouring wavelengths of a spectrum."
        )
    else:
        reason = "Without correlation there is next to nothing to correct, so any difference is chance."
    random = float(np.median(random_radii("uniform", _PICKS)))
    conclusion = (
        f"**{headline}:** radius {number(mahalanobis.radius)} against Euclidean's {number(euclidean.radius)} (random "
        f"picks: about {number(random)}). {reason}"
    )
    numbers = {"euclidean": euclidean.radius, "mahalanobis": mahalanobis.radius, "random": random}
    return Outcome([measured, euclidean.figure, mahalanobis.figure], conclusion, numbers)


LESSON = Lesson(
    "correlation",
    "Correlated features",
    "Two columns say nearly the same thing. Does Mahalanobis choose better?",
    (
        Control("correlation", "Correlation", "Between x1 and x2.", (0, 0.5, 0.8, 0.9, 0.95, 0.99), 0.9),
        Control("copies", "Noisy copies", "Copies of x1 and x2 with a little noise.", (0, 2, 10, 50, 150), 0),
    ),
    ("ks", "mdks"),
    run,
)

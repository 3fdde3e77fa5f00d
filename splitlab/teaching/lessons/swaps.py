"""What swap_frac buys and costs, over many seeds."""

from functools import cache

import numpy as np

from splitlab.diagnostics.trace import widest_hole
from splitlab.plots.lessons import spread_figure
from splitlab.splitting import Strategy, partition
from splitlab.splitting.strategies import MoraisLimaMartin, Random
from splitlab.teaching.lesson import TRAINING_SHARE, Control, Lesson, Outcome
from splitlab.teaching.material import points_of, rmse, survey
from splitlab.teaching.words import ALIKE, number, verdict

_FRACTIONS = (0, 0.1, 0.2, 0.3, 0.5, 0.75, 1)
_SEEDS = 30
_NOISE = 0.25


@cache
def _over_seeds(strategy: Strategy, train: int) -> np.ndarray:
    """Two rows: each seed's covering radius, and its test RMSE as a percentage of the RMSE on fresh samples."""
    study, fresh = survey(_NOISE)
    found = []
    for seed in range(_SEEDS):
        split = partition(study, strategy, train_size=train / 100, random_state=seed)
        reported = rmse(study, split.train, points_of(study)[split.test], study.y[split.test])
        real = rmse(study, split.train, points_of(fresh), fresh.y)
        found.append((widest_hole(study.space(), split.train).radius, 100 * reported / real))
    return np.array(found).T


def run(swap_frac: float, train: int) -> Outcome:
    radii, reports = np.stack([_over_seeds(MoraisLimaMartin(each), train) for each in _FRACTIONS], axis=1)
    place = _FRACTIONS.index(swap_frac)
    random = ("Random split", float(_over_seeds(Random(), train)[0].mean()))
    figures = [
        spread_figure(
            _FRACTIONS, reports, place, ("Honest", 100), "What it buys", ("swap_frac", "Test RMSE, % of the real one")
        ),
        spread_figure(_FRACTIONS, radii, place, random, "What it costs", ("swap_frac", "Covering radius")),
    ]
    (radius_before, radius), (report_before, report) = (each[[0, place]].mean(axis=1) for each in (radii, reports))
    if swap_frac:
        gain = verdict(
            abs(report - 100),
            abs(report_before - 100),
            lower="a more honest test",
            alike="no more honest a test",
            higher="a less honest test",
        )
        cost = verdict(radius, radius_before, lower="better", alike="about the same", higher="worse")
        conclusion = (
            f"**On average, swapping gives {gain} and {cost} coverage.** Over {_SEEDS} seeds the test set reports "
            f"{report:.0f}% of the error on fresh samples, against {report_before:.0f}% without swaps; one seed gives "
            f"anything from {reports[place].min():.0f}% to {reports[place].max():.0f}%. The covering radius goes from "
            f"{number(radius_before)} to {number(radius)}, and a random split has {number(random[1])}."
        )
        if report > 100 * (1 + ALIKE):
            conclusion += " This overshoots: so many edge samples are now in the test set that it is too harsh."
    else:
        conclusion = (
            f"**Without swaps this is Kennard–Stone, and every seed agrees.** The covering radius is {number(radius)}, "
            f"and the test set reports {report:.0f}% of the error on fresh samples. Now raise swap_frac."
        )
    numbers = {"radius_before": radius_before, "radius": radius, "report_before": report_before, "report": report}
    return Outcome(figures, conclusion, numbers)


LESSON = Lesson(
    "swaps",
    "What swapping buys and costs",
    "Morais–Lima–Martin swaps samples between train and test. Is that worth it?",
    (
        Control("swap_frac", "swap_frac", "The share of the smaller set that changes sides.", _FRACTIONS, 0.1),
        TRAINING_SHARE,
    ),
    ("mlm",),
    run,
)

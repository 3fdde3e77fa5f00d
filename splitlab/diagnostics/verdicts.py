"""Sentences that say what was measured, and how surely. None is chosen by which strategy it is about."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from splitlab.diagnostics.statistics import NAMES, Range

SLIGHT = 0.05
"""A difference of less than this share is called slight, however sure it is."""

JUDGED = ("rmse", "r2", "rpd", "error_rate", "accuracy", "balanced_accuracy")
"""The statistics that have a better and a worse direction."""
_ERRORS = ("rmse", "error_rate")

Effect = Literal["flatters", "understates", "slight", "chance", "undefined"]
EFFECTS: dict[Effect, str] = {
    "flatters": "looks better than on random splits",
    "understates": "looks worse than on random splits",
    "slight": "differs only slightly from random splits",
    "chance": "is within the range of random splits",
    "undefined": "is undefined for this test set",
}


def number(value: float) -> str:
    """Three significant digits, without an exponent for everyday sizes."""
    if not np.isfinite(value):
        return "–"
    if not value:
        return "0"
    return f"{value:,.0f}" if 99.95 <= abs(value) < 1e7 else f"{value:#.3g}"


def span(low: float, high: float) -> str:
    """Two ends of a range, or one number if they read the same."""
    return " to ".join(dict.fromkeys([number(low), number(high)]))


@dataclass(frozen=True, eq=False)
class Verdict:
    """One statistic of one split, against random splits. `str()` gives the sentence.

    Attributes:
        interval: from resampling the split's own test rows.
        random_values: the same statistic on each random split.
    """

    statistic: str
    value: float
    interval: Range
    random_values: np.ndarray

    @property
    def random(self) -> Range:
        """The middle 90% and the median of the random splits."""
        return Range.of(self.random_values)

    @property
    def effect(self) -> Effect:
        """Whether the split makes the model look better or worse than 95% of the random splits do."""
        low, median, high = self.random
        if not np.isfinite([self.value, median]).all():
            return "undefined"
        if low <= self.value <= high:
            return "chance"
        if abs(self.value - median) < SLIGHT * abs(median):
            return "slight"
        return "flatters" if (self.value < median) == (self.statistic in _ERRORS) else "understates"

    @property
    def evidence(self) -> str:
        """The numbers behind the effect."""
        own = f" (90% interval {span(self.interval.low, self.interval.high)})" * bool(np.isfinite(self.interval.low))
        low, median, high = self.random
        return (
            f"{number(self.value)}{own} against a median of {number(median)} "
            f"over {len(self.random_values):,} random splits (5–95%: {span(low, high)})"
        )

    def __str__(self) -> str:
        claim = f"{NAMES[self.statistic]} {EFFECTS[self.effect]}"
        return f"{claim}." if self.effect == "undefined" else f"{claim}: {self.evidence}."

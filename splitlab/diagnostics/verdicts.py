"""Sentences that say what was measured, and how surely. None is chosen by which strategy it is about."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from splitlab.diagnostics.statistics import NAMES, Range, mean_interval

SLIGHT = 0.05
"""A difference of less than this share is called slight, however sure it is."""

JUDGED = ("rmse", "r2", "rpd", "error_rate", "accuracy", "balanced_accuracy")
"""The statistics that have a better and a worse direction."""
_ERRORS = ("rmse", "error_rate")
_UP_TO_ONE = ("r2", "accuracy", "balanced_accuracy")

Effect = Literal["flatters", "understates", "slight", "chance", "undefined"]
EFFECTS: dict[Effect, str] = {
    "flatters": "looks better than on random splits",
    "understates": "looks worse than on random splits",
    "slight": "differs only slightly from random splits",
    "chance": "is within the range of random splits",
    "undefined": "is undefined for this test set",
}
CLAIMS = {
    "better": "is lower than with random picks",
    "slightly better": "is slightly lower than with random picks",
    "worse": "is higher than with random picks",
    "slightly worse": "is slightly higher than with random picks",
    "unclear": "does not clearly differ from that with random picks",
    "unknown": "could not be compared with that of random picks",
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
        # An accuracy of 0.99 against 0.95 is a fifth of the errors, so such scores are measured from 1.
        if abs(self.value - median) < SLIGHT * (1 - median if self.statistic in _UP_TO_ONE else median):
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


@dataclass(frozen=True)
class Advantage:
    """How a strategy's error differs from that of random picks on the same test rows. `str()` gives the sentence.

    Attributes:
        change: the mean difference, as a share of the random picks' error. Below 0 is better.
        low, high: its 95% interval over the rounds, which speaks of these samples and no others.
    """

    statistic: str
    low: float
    change: float
    high: float

    @classmethod
    def between(cls, statistic: str, own: np.ndarray, random: np.ndarray) -> "Advantage":
        """From errors with a row for each round and a column for each size. Only complete columns are used."""
        both = np.isfinite(own + random).all(axis=0)
        if not both.any():
            return cls(statistic, np.nan, np.nan, np.nan)
        own, random = own[:, both], random[:, both]
        scale = random.mean() or own.mean() or 1.0
        return cls(statistic, *mean_interval((own - random).mean(axis=1) / scale))

    @property
    def outcome(self) -> str:
        """Whether the strategy trains a better model: a key of `CLAIMS`."""
        if np.isnan(self.change):
            return "unknown"
        if self.low <= 0 <= self.high:
            return "unclear"
        return "slightly " * (abs(self.change) < SLIGHT) + ("better" if self.change < 0 else "worse")

    @property
    def evidence(self) -> str:
        """The numbers behind the claim."""
        return (
            f"{self.change:+.1%} (95% interval {self.low:+.1%} to {self.high:+.1%})" if self.low <= self.high else "–"
        )

    def __str__(self) -> str:
        return f"{NAMES[self.statistic]} {CLAIMS[self.outcome]}: {self.evidence}."

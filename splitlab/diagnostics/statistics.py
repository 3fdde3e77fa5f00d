"""The statistics by which predictions are judged. One that is undefined for a test set is NaN."""

from typing import NamedTuple

import numpy as np

from splitlab.engine import Groups

NAMES = {
    "rmse": "RMSE",
    "r2": "R²",
    "rpd": "RPD",
    "bias": "Bias",
    "spread": "SD of test targets",
    "error_rate": "Error rate",
    "accuracy": "Accuracy",
    "balanced_accuracy": "Balanced accuracy",
}
_RESAMPLES = 400
_NORMAL_95 = 1.6448536269514722


class Range(NamedTuple):
    """The 5th, 50th and 95th percentiles of some values."""

    low: float
    median: float
    high: float

    @classmethod
    def of(cls, values: np.ndarray) -> "Range":
        """The percentiles of the values that are defined."""
        defined = values[np.isfinite(values)]
        return cls(*np.quantile(defined, [0.05, 0.5, 0.95]).tolist()) if len(defined) else cls(*[np.nan] * 3)


def error_name(classes: bool) -> str:
    """The statistic that is meant by "error"."""
    return "error_rate" if classes else "rmse"


def statistics(measured: np.ndarray, predicted: np.ndarray, classes: bool) -> dict[str, float]:
    """Every statistic for one target."""
    if classes:
        right, codes = measured == predicted, measured.astype(int)
        sizes = np.bincount(codes)
        recalls = np.bincount(codes, right)[sizes > 0] / sizes[sizes > 0]
        values = {"error_rate": np.mean(~right), "accuracy": right.mean(), "balanced_accuracy": recalls.mean()}
    else:
        rmse, varies = np.sqrt(np.mean(np.square(predicted - measured))), np.ptp(measured) > 0
        spread = measured.std(ddof=1) if varies else 0.0 if len(measured) > 1 else np.nan
        values = {
            "rmse": rmse,
            "r2": 1 - rmse**2 / measured.var() if varies else np.nan,
            "rpd": spread / rmse if varies and rmse else np.nan,
            "bias": np.mean(predicted - measured),
            "spread": spread,
        }
    return {name: float(value) for name, value in values.items()}


def intervals(
    measured: np.ndarray, predicted: np.ndarray, classes: bool, groups: np.ndarray, seed: int
) -> dict[str, Range]:
    """A 90% bootstrap interval for each statistic. Whole groups are redrawn, since replicates share their errors."""
    units = Groups.from_codes(np.unique(groups, return_inverse=True)[1])
    count, generator = len(units.sizes), np.random.default_rng(seed)
    draws = (units.rows_of(generator.integers(count, size=count)) for _ in range(_RESAMPLES))
    drawn = [statistics(measured[rows], predicted[rows], classes) for rows in draws]
    found = {name: Range.of(np.array([each[name] if count > 1 else np.nan for each in drawn])) for name in drawn[0]}
    return {name: _widened(each, count) for name, each in found.items()} if classes else found


def _widened(share: Range, count: int) -> Range:
    """Redrawing a faultless test set finds no fault, so a share's interval also covers Wilson's."""
    weight = _NORMAL_95**2 / count
    centre = (share.median + weight / 2) / (1 + weight)
    margin = np.sqrt(weight * share.median * (1 - share.median) + weight**2 / 4) / (1 + weight)
    low, high = np.clip([centre - margin, centre + margin], 0, 1).round(12).tolist()
    return Range(min(share.low, low), share.median, max(share.high, high))


def mean_interval(values: np.ndarray) -> tuple[float, float, float]:
    """The lower end of a 95% t interval for the mean of the defined values, the mean, and the upper end."""
    from scipy.special import stdtrit

    defined = values[np.isfinite(values)]
    if len(defined) < 2:
        return np.nan, np.nan, np.nan
    mean, margin = defined.mean(), stdtrit(len(defined) - 1, 0.975) * defined.std(ddof=1) / np.sqrt(len(defined))
    return float(mean - margin), float(mean), float(mean + margin)

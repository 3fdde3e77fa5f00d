"""Numbers in sentences."""

import numpy as np

ALIKE = 0.05
"""Two figures within this share of the larger count as about the same."""


def number(value: float) -> str:
    """Three significant digits, with an exponent only for the very large and the very small."""
    if not value or 100 <= abs(value) < 1e7:
        return f"{value:,.0f}"
    return f"{value:#.3g}".rstrip(".").replace("-", "−")


def verdict(value: float, other: float, *, lower: str, alike: str, higher: str) -> str:
    """The words that are true of `value` beside `other`."""
    if abs(value - other) <= ALIKE * max(abs(value), abs(other)):
        return alike
    return lower if value < other else higher


def in_common(first: np.ndarray, second: np.ndarray) -> int:
    """How many rows two selections share."""
    return len(np.intersect1d(first, second))

"""The tie rule: two distances are equal when they round to the same 36 bits."""

from typing import TypeVar

import numpy as np

Distance = TypeVar("Distance", float, np.ndarray)

_SPLITTER = 2.0 ** (53 - 36) + 1


def rounded(distance: Distance) -> Distance:
    """Round to 36 significant bits, by Veltkamp's splitting."""
    widened = distance * _SPLITTER
    return widened - (widened - distance)

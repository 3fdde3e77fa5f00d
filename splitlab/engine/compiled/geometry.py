"""A sum of terms in the one form that every kernel takes, so that each is compiled only once."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from splitlab.engine.compiled.lanes import ROUGH_POWER_ERROR
from splitlab.engine.compiled.sketch import read_only, sketch_of
from splitlab.engine.terms import Kind, Term

_TERM_FIELDS = np.dtype(
    [
        *[(name, np.int64) for name in ("kind", "first", "last")],
        *[(name, np.float64) for name in ("power", "unit", "scale")],
        *[(name, np.float32) for name in ("low", "high", "floor")],
    ],
    align=True,
)


class Geometry(NamedTuple):
    """Everything needed to bound or compute the distance between two rows.

    Attributes:
        values: the prepared rows of the first and the last term; packed bits are viewed as floats.
        terms: a record for each term. Its coordinates are the sketch's columns from `first` up to `last`,
            followed by the residual and the norm. `low` and `high` turn its bounds into bound units with
            a margin for float32 sums, and `floor` covers underflow.
        sketch: the terms' sketches side by side.
        gain: a distance times this is in bound units, which keep within float32's range.
    """

    values: tuple[np.ndarray, np.ndarray]
    terms: np.ndarray
    sketch: np.ndarray
    gain: float


def geometry_of(terms: Sequence[Term]) -> Geometry:
    """Lay out one or two terms for the kernels."""
    sketches = [sketch_of(term) for term in terms]
    weights = [
        sketch.step ** (2 if term.kind == Kind.SQUARED else 1) / term.unit / term.scale
        for term, sketch in zip(terms, sketches, strict=True)
    ]
    gain = 1 / max(weights)
    records, first = [], 0
    for term, sketch, weight in zip(terms, sketches, weights, strict=True):
        width = sketch.values.shape[1] - 2
        # Each float32 operation is off by at most 2^-24: one for each column of a sum of positive numbers, which a
        # square root halves, and fewer than 16 before and after.
        roundings = (width / 2 if term.kind == Kind.EUCLIDEAN else width) + 16
        margin, floor = (1 - 2.0**-24) ** -roundings, 2.0**-52
        if term.kind == Kind.MINKOWSKI:
            margin *= 2 ** (ROUGH_POWER_ERROR * (1 + 1 / term.power))
            floor += 2 * (width * 2.0**-125) ** (1 / term.power)
        low, high = weight * gain / margin, weight * gain * margin
        records.append((term.kind, first, first + width, term.power, term.unit, term.scale, low, high, floor))
        first += width + 2
    values = [read_only(term.rows.view(np.float64)) for term in terms]
    joined = sketches[0].values if len(terms) == 1 else np.hstack([sketch.values for sketch in sketches])
    return Geometry((values[0], values[-1]), np.array(records, _TERM_FIELDS), joined, gain)

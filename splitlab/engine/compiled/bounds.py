"""Lower and upper bounds on distances, 64 pairs at a time, in the geometry's bound units.

Why they hold. Projecting on orthonormal directions never lengthens a difference, and what the projection
leaves out is at most the two residuals. Storing a coordinate in float32 moves it by 2^-24 of itself, so a
distance moves by at most that share of the two rows' norms: SLACK is four times as much. The rounding of
the float32 sums is relative, and covered by each term's `low` and `high`. Both margins are far wider than
the tie rule, so no bound separates two tied distances.
"""

from typing import Any, NamedTuple

import numpy as np

from splitlab.engine.compiled.geometry import Geometry
from splitlab.engine.compiled.jit import inlined, step
from splitlab.engine.compiled.lanes import (
    LANES,
    Lanes,
    add_unequal_bits,
    lanes,
    larger,
    magnitude,
    number_as_pattern,
    pattern_as_number,
    pop_lane,
    smaller,
    square_root,
    store,
)
from splitlab.engine.compiled.tiles import BOX_COLUMNS, aligned
from splitlab.engine.terms import Kind

SLACK = 2.0**-22
_PATTERN_OF_ONE = 127 << 23
_SMALLEST_PATTERN = 1 << 23


class Batch(NamedTuple):
    """Working space for up to four sources against one tile; one for each thread.

    Attributes:
        lanes, rows: where each source stands in its own tile, and its row number.
        totals: (term, source, lane) sums over the coordinates.
        lower, upper: (source, lane) bounds.
        gaps: from each of 64 sources to the tile's box.
    """

    lanes: np.ndarray
    rows: np.ndarray
    totals: np.ndarray
    lower: np.ndarray
    upper: np.ndarray
    gaps: np.ndarray


def new_batch() -> Batch:
    """Fresh working space."""
    floats = aligned(5, 4, LANES)
    return Batch(np.zeros(4, np.int64), np.zeros(4, np.int64), floats[:2], floats[2], floats[3], floats[4, 0])


@inlined
def just_above(geometry: Geometry, distance: float) -> float:
    """A distance in bound units, rounded up. Zero stays zero."""
    return distance * geometry.gain * (1 + SLACK) + (2.0**-120 if distance else 0.0)


@inlined
def just_below(geometry: Geometry, distance: float) -> float:
    """A distance in bound units, rounded down."""
    return max(distance * geometry.gain * (1 - SLACK) - 2.0**-120, 0.0)


@inlined
def _rough_power(values: Lanes, power: float) -> Lanes:
    scaled = (pattern_as_number(values) - _PATTERN_OF_ONE) * power + _PATTERN_OF_ONE
    return number_as_pattern(larger(scaled, _SMALLEST_PATTERN))


@inlined
def _add_column(kind: int, power: float, total: Lanes, column: Lanes, value: float) -> Lanes:
    if kind <= Kind.SQUARED:
        return total + (column - value) * (column - value)
    if kind >= Kind.UNEQUAL_BITS:
        return add_unequal_bits(total, column, value)
    gap = magnitude(column - value)
    if kind == Kind.CITYBLOCK:
        return total + gap
    if kind == Kind.CHEBYSHEV:
        return larger(total, gap)
    return total + (_rough_power(gap, power) if kind == Kind.MINKOWSKI else smaller(gap, 1))


@inlined
def _length(term: Any, total: Lanes, residuals: Lanes, with_residuals: bool) -> Lanes:
    if term.kind <= Kind.SQUARED:
        return square_root(total + residuals * residuals if with_residuals else total)
    if term.kind == Kind.MINKOWSKI:
        return _rough_power(total, 1 / term.power)
    if term.kind < Kind.UNEQUAL_BITS:
        return total + residuals if with_residuals else total
    unequal = pattern_as_number(total)
    return unequal * 2 / larger(residuals + unequal, 1) if term.kind == Kind.JACCARD else unequal


@inlined
def _lower(term: Any, total: Lanes, residuals: Lanes, norms: Lanes) -> Lanes:
    length = larger(_length(term, total, residuals, False) - (norms * SLACK + term.floor), 0)
    return (length * length if term.kind == Kind.SQUARED else length) * term.low


@inlined
def _upper(term: Any, total: Lanes, residuals: Lanes, norms: Lanes) -> Lanes:
    length = _length(term, total, residuals, True)
    if term.kind <= Kind.MINKOWSKI:
        length = smaller(length, norms)  # The way through the centre.
    length = length + (norms * SLACK + term.floor)
    return (length * length if term.kind == Kind.SQUARED else length) * term.high


@inlined
def _sum_four(kind: int, term: Any, tile: np.ndarray, sketch: np.ndarray, rows: np.ndarray, out: np.ndarray) -> None:
    a, b, c, d = sketch[rows[0]], sketch[rows[1]], sketch[rows[2]], sketch[rows[3]]
    first = second = third = fourth = lanes(0)
    for index in range(np.uint64(term.first), np.uint64(term.last)):
        column = lanes(tile[index])
        first = _add_column(kind, term.power, first, column, a[index])
        second = _add_column(kind, term.power, second, column, b[index])
        third = _add_column(kind, term.power, third, column, c[index])
        fourth = _add_column(kind, term.power, fourth, column, d[index])
    store(out[0], first)
    store(out[1], second)
    store(out[2], third)
    store(out[3], fourth)


@step
def bound_next(geometry: Geometry, tile: np.ndarray, sources: np.ndarray, mask: int, batch: Batch) -> tuple[int, int]:
    """Fill the batch's lower bounds for the next four sources in `mask`. Returns how many, and the mask left."""
    count = lane = 0
    for k in range(4):
        if mask:
            lane, mask = pop_lane(mask)
            count += 1
        batch.lanes[k], batch.rows[k] = lane, sources[lane]
    for index in range(len(geometry.terms)):
        term, totals = geometry.terms[index], batch.totals[index]
        # A constant kind gives the two commonest formulas a loop of their own, with no branch in it.
        if term.kind <= Kind.SQUARED:
            _sum_four(Kind.EUCLIDEAN.value, term, tile, geometry.sketch, batch.rows, totals)
        elif term.kind >= Kind.UNEQUAL_BITS:
            _sum_four(Kind.UNEQUAL_BITS.value, term, tile, geometry.sketch, batch.rows, totals)
        else:
            _sum_four(term.kind, term, tile, geometry.sketch, batch.rows, totals)
        for k in range(count):
            source = geometry.sketch[batch.rows[k]]
            residuals = lanes(tile[term.last]) + source[term.last]
            lower = _lower(term, lanes(totals[k]), residuals, lanes(tile[term.last + 1]) + source[term.last + 1])
            store(batch.lower[k], lower + batch.lower[k] if index else lower)
    return count, mask


@step
def bound_above(geometry: Geometry, tile: np.ndarray, batch: Batch, k: int) -> None:
    """Fill in the upper bounds for source `k` of the batch."""
    source, upper = geometry.sketch[batch.rows[k]], lanes(0)
    for index in range(len(geometry.terms)):
        term = geometry.terms[index]
        residuals = lanes(tile[term.last]) + source[term.last]
        norms = lanes(tile[term.last + 1]) + source[term.last + 1]
        upper = upper + _upper(term, lanes(batch.totals[index, k]), residuals, norms)
    store(batch.upper[k], upper)


@inlined
def to_nearest_side(geometry: Geometry, box: np.ndarray, tile: np.ndarray) -> Lanes:
    """For each row of a tile, a lower bound on its distance to every row in a box."""
    lower = lanes(0)
    for index in range(len(geometry.terms)):
        term, total = geometry.terms[index], lanes(0)
        if term.kind < Kind.UNEQUAL_BITS:
            for column in range(np.uint64(term.first), np.uint64(min(term.last, term.first + BOX_COLUMNS))):
                inside = smaller(larger(tile[column], box[0, column]), box[1, column])
                total = _add_column(term.kind, term.power, total, inside - tile[column], np.float32(0))
            lower = lower + _lower(term, total, lanes(0), lanes(tile[term.last + 1]) + box[1, term.last + 1])
    return lower


@inlined
def to_farthest_corner(geometry: Geometry, box: np.ndarray, least: np.ndarray, greatest: np.ndarray) -> Lanes:
    """An upper bound on the distances between a box and each of 64 others. A tile is the box of each of its rows."""
    upper = lanes(0)
    for index in range(len(geometry.terms)):
        term, total = geometry.terms[index], lanes(0)
        if term.kind >= Kind.UNEQUAL_BITS:
            return lanes(np.inf)
        for column in range(np.uint64(term.first), np.uint64(term.last)):
            gap = larger(lanes(greatest[column]) - box[0, column], lanes(box[1, column]) - least[column])
            total = _add_column(term.kind, term.power, total, gap, np.float32(0))
        residuals = lanes(greatest[term.last]) + box[1, term.last]
        upper = upper + _upper(term, total, residuals, lanes(greatest[term.last + 1]) + box[1, term.last + 1])
    return upper

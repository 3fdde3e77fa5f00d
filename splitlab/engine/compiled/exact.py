"""The float64 distance that makes every decision. After rounding it equals SciPy's, bit for bit."""

import numpy as np

from splitlab.engine import ties
from splitlab.engine.compiled.geometry import Geometry
from splitlab.engine.compiled.jit import any_order, step
from splitlab.engine.compiled.lanes import count_bits
from splitlab.engine.terms import Kind

_rounded = step(ties.rounded)


def _formula(kind: int, power: float, a: np.ndarray, b: np.ndarray, as_scipy: bool) -> float:
    total = 0.0
    if kind <= Kind.SQUARED:
        for column in range(len(a)):
            total += (a[column] - b[column]) * (a[column] - b[column])
        return np.sqrt(total) if kind == Kind.EUCLIDEAN else total
    if kind == Kind.CITYBLOCK:
        for column in range(len(a)):
            total += abs(a[column] - b[column])
        return total
    if kind == Kind.CHEBYSHEV:
        for column in range(len(a)):
            total = max(total, abs(a[column] - b[column]))
        return total
    if kind == Kind.MINKOWSKI and not as_scipy and (power == 3 or power == 4):
        for column in range(len(a)):
            gap = abs(a[column] - b[column])
            total += gap * gap * gap * (gap if power == 4 else 1.0)
        return total ** (1 / power)
    if kind == Kind.MINKOWSKI:
        for column in range(len(a)):
            total += abs(a[column] - b[column]) ** power
        return total ** (1 / power)
    unequal = either = 0
    if kind == Kind.UNEQUAL_VALUES:
        for column in range(len(a)):
            unequal += a[column] != b[column]
        return unequal / len(a)
    for column in range(len(a)):
        left, right = np.float64(a[column]).view(np.uint64), np.float64(b[column]).view(np.uint64)
        unequal += count_bits(left ^ right)
        either += count_bits(left | right)
    return unequal / max(either, 1) if kind == Kind.JACCARD else float(unequal)


_quickly, _in_order = any_order(_formula), step(_formula)


@step
def distance(geometry: Geometry, first: int, second: int) -> float:
    """The distance between two rows, rounded by the tie rule."""
    # Adding in another order moves a sum by less than `doubt`. Only when that could change the rounding
    # is the sum made again, column by column as SciPy makes it.
    doubt = (geometry.values[0].shape[1] + geometry.values[1].shape[1] + 16) * 2.0**-52
    for in_order in (False, True):
        total = 0.0
        for index in range(len(geometry.terms)):
            term, values = geometry.terms[index], geometry.values[index]
            if in_order:
                part = _in_order(term.kind, term.power, values[first], values[second], True)
            else:
                part = _quickly(term.kind, term.power, values[first], values[second], False)
            total += part / term.unit / term.scale
        if _rounded(total * (1 - doubt)) == _rounded(total * (1 + doubt)):
            break
    return _rounded(total)

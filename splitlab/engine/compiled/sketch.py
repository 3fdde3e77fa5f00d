"""A term's rows in float32, with as few columns as still tell near rows from far ones."""

from typing import NamedTuple

import numpy as np

from splitlab.engine.blas import one_blas_thread
from splitlab.engine.compiled.basis import choose_basis
from splitlab.engine.compiled.jit import any_order, in_threads, kernel, shares, threads_for
from splitlab.engine.terms import Kind, Term


class Sketch(NamedTuple):
    """For each row: coordinates, then the size of what they leave out, then the row's distance from a centre.

    One unit of a coordinate is `step` in the data, which keeps every difference below 1. For packed bits
    the coordinates are 32-bit words and the residual is the number of set bits.
    """

    values: np.ndarray
    step: float


def read_only(array: np.ndarray) -> np.ndarray:
    """A view that kernels cannot write to. Numba would compile again for each kind of array."""
    view = array.view()
    view.flags.writeable = False
    return view


def sketch_of(term: Term) -> Sketch:
    """The term's sketch, made on first use."""
    if "sketch" not in term.derived:
        term.derived["sketch"] = _measured(term) if term.kind <= Kind.MINKOWSKI else _counted(term)
    return term.derived["sketch"]


def _counted(term: Term) -> Sketch:
    rows = term.rows.view(np.float32) if term.packed else term.rows
    values = np.zeros((len(rows), rows.shape[1] + 2), np.float32)
    if term.packed:
        values[:, :-2] = rows
        values[:, -2] = np.bitwise_count(term.rows).sum(axis=1)
        return Sketch(values, 1.0)
    for column in range(rows.shape[1]):
        values[:, column] = np.unique(rows[:, column], return_inverse=True)[1]
    return Sketch(values, 1 / rows.shape[1])


def _measured(term: Term) -> Sketch:
    count, width = term.rows.shape
    step = 4 * max(term.peak, 1e-150)
    with one_blas_thread():
        centre, basis, stretch = choose_basis(term, step)
    values = np.empty((count, (len(basis) or width) + 2), np.float32)
    rows = read_only(term.rows)

    def project(part: slice) -> None:
        work = np.zeros((2, width))
        _project(int(term.kind), term.power, rows[part], centre, 1 / step, basis, stretch, work, values[part])

    in_threads(project, shares(count, threads_for(term.rows.size * 40)))
    return Sketch(values, step)


@any_order
def _squared_length(row: np.ndarray) -> float:
    total = 0.0
    for column in range(len(row)):
        total += row[column] * row[column]
    return total


@any_order
def _norm(kind: int, power: float, row: np.ndarray, length: float) -> float:
    """At least the row's norm in the term's metric, given its Euclidean `length`."""
    total = 0.0
    if kind == Kind.CITYBLOCK:
        for column in range(len(row)):
            total += abs(row[column])
        return total
    if kind == Kind.CHEBYSHEV:
        for column in range(len(row)):
            total = max(total, abs(row[column]))
        return total
    return length * len(row) ** (1 / power - 0.5) if power < 2 else length


@any_order
def _eight_products(pair: np.ndarray, basis: np.ndarray) -> tuple[tuple[float, ...], tuple[float, ...]]:
    """Two rows times four directions, which uses each number that is loaded several times."""
    a0 = a1 = a2 = a3 = b0 = b1 = b2 = b3 = 0.0
    for column in range(pair.shape[1]):
        a, b = pair[0, column], pair[1, column]
        u0, u1, u2, u3 = basis[0, column], basis[1, column], basis[2, column], basis[3, column]
        a0, a1, a2, a3 = a0 + a * u0, a1 + a * u1, a2 + a * u2, a3 + a * u3
        b0, b1, b2, b3 = b0 + b * u0, b1 + b * u1, b2 + b * u2, b3 + b * u3
    return (a0, a1, a2, a3), (b0, b1, b2, b3)


@kernel
def _project(
    kind: int,
    power: float,
    rows: np.ndarray,
    centre: np.ndarray,
    shrink: float,
    basis: np.ndarray,
    stretch: np.ndarray,
    pair: np.ndarray,
    sketch: np.ndarray,
) -> None:
    """Fill in the sketch. `basis` has a multiple of four orthonormal rows, or none to keep every column."""
    width = rows.shape[1]
    # The residual is a difference of squares, so it gets a share of the whole to cover cancellation.
    guard = (width + 16) * len(basis) * 2.0**-50
    for start in range(0, len(rows), 2):
        both = (start, min(start + 1, len(rows) - 1))
        for side in range(2):
            source, target = rows[both[side]], pair[side]
            for column in range(width):
                target[column] = (source[column] - centre[column]) * shrink
        first_kept = second_kept = 0.0
        for direction in range(0, len(basis), 4):
            first, second = _eight_products(pair, basis[direction:])
            for k in range(4):
                sketch[both[0], direction + k] = first[k] * stretch[direction + k]
                sketch[both[1], direction + k] = second[k] * stretch[direction + k]
                first_kept += first[k] * first[k]
                second_kept += second[k] * second[k]
        for side in range(2):
            centred, target = pair[side], sketch[both[side]]
            whole = _squared_length(centred)
            if len(basis):
                left_out = max(whole - (first_kept, second_kept)[side], 0.0) + guard * whole
                target[-2] = np.sqrt(left_out) * stretch[-1]
            else:
                for column in range(width):
                    target[column] = centred[column]
                target[-2] = 0.0
            target[-1] = _norm(kind, power, centred, np.sqrt(whole))

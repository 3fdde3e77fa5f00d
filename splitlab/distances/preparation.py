"""A metric and checked rows become a `Term` that the engine can measure."""

from collections.abc import Callable
from typing import Any

import numpy as np

from splitlab.distances.mahalanobis import Mahalanobis
from splitlab.distances.matrix import Matrix, as_matrix
from splitlab.distances.metrics import FOR_BITS, Metric, Minkowski, metric_name
from splitlab.distances.target import Target
from splitlab.engine import Kind, Term, largest_magnitude, row_blocks
from splitlab.errors import SplitlabError

_AS_GIVEN = {
    "euclidean": Kind.EUCLIDEAN,
    "sqeuclidean": Kind.SQUARED,
    "cityblock": Kind.CITYBLOCK,
    "chebyshev": Kind.CHEBYSHEV,
}


def prepare_term(matrix: Matrix, metric: Metric) -> tuple[Term, list[str]]:
    """The term for a resolved metric, with any parameters fitted on all rows, and notes on that fit."""
    if isinstance(metric, Mahalanobis):
        whitened, notes = metric.whiten(matrix)
        return Term(Kind.EUCLIDEAN, whitened, largest_magnitude(whitened)), notes
    return _term(matrix, metric), []


def prepare_target_term(target: Target, metric: Metric) -> tuple[Term, list[str]]:
    """The term for y: 0 or 1 between class labels; several columns are standardised, so units don't decide."""
    matrix = target.matrix
    if target.classes is not None:
        return Term(Kind.UNEQUAL_VALUES, matrix.floats), []
    if matrix.values.shape[1] > 1 and metric not in (*FOR_BITS, "hamming", "precomputed"):
        centred = matrix.floats - matrix.floats.mean(axis=0)
        matrix = as_matrix(_unit_spread(centred), matrix.name, matrix.ids)
    return prepare_term(matrix, metric)


def _term(matrix: Matrix, metric: str | Minkowski | Callable[..., float]) -> Term:
    if isinstance(metric, Minkowski):
        return _minkowski(matrix, metric.p)
    if callable(metric):
        return _through_scipy(matrix, matrix.floats, metric)
    if metric in _AS_GIVEN:
        return Term(_AS_GIVEN[metric], matrix.floats, matrix.peak)
    if metric in ("cosine", "correlation"):
        # Half the squared difference of unit rows is SciPy's value, and exactly 0 for identical rows.
        return Term(Kind.SQUARED, _unit_rows(matrix, metric), unit=2.0)
    if metric == "seuclidean":
        scaled = _unit_spread(matrix.floats, ddof=1)
        return Term(Kind.EUCLIDEAN, scaled, largest_magnitude(scaled))
    if metric == "precomputed":
        return _precomputed(matrix)
    if metric == "hamming":
        if _first_non_bit(matrix):
            return Term(Kind.UNEQUAL_VALUES, matrix.floats)
        return Term(Kind.UNEQUAL_BITS, _packed(matrix), unit=float(matrix.values.shape[1]))
    if metric in FOR_BITS and (cell := _first_non_bit(matrix)):
        raise SplitlabError(
            f"The {metric} metric takes only 0 and 1, but {matrix.name} has {matrix.values[cell]:g} at "
            f"{matrix.cell(*cell)}. Use it on unscaled fingerprints, or choose another metric."
        )
    if metric == "jaccard":
        return Term(Kind.JACCARD, _packed(matrix))
    return _through_scipy(matrix, matrix.floats, metric)


def _unit_spread(values: np.ndarray, ddof: int = 0) -> np.ndarray:
    varies = values.max(axis=0, initial=-np.inf) > values.min(axis=0, initial=np.inf)
    return values / np.where(varies, values.std(axis=0, ddof=ddof), np.inf) if varies.any() else values * 0


def _minkowski(matrix: Matrix, power: float) -> Term:
    if power * np.log10(max(2 * matrix.peak, 1)) > 290:
        raise SplitlabError(
            f"Minkowski's p={power:g} overflows on values as large as {matrix.peak:g}. "
            "Use a smaller p, or the chebyshev metric, which is its limit."
        )
    if power < 1:
        return _through_scipy(matrix, matrix.floats, "minkowski", p=power)
    return Term(Kind.MINKOWSKI, matrix.floats, matrix.peak, power=float(power))


def _unit_rows(matrix: Matrix, metric: str) -> np.ndarray:
    units = np.empty(matrix.values.shape)
    differ = False
    for block in row_blocks(*matrix.values.shape):
        rows = units[block]
        rows[:] = matrix.values[block]
        if metric == "correlation":
            constant = (rows == rows[:, :1]).all(axis=1)
            rows -= rows.mean(axis=1, keepdims=True)
            rows[constant] = 0  # Its mean is rounded, and may leave something behind.
        lengths = np.sqrt(np.square(rows).sum(axis=1, keepdims=True))
        if not lengths.all():
            raise SplitlabError(
                f"The {metric} distance is undefined for {matrix.row(block.start + int(lengths.argmin()))} of "
                f"{matrix.name}, whose values are all {'zero' if metric == 'cosine' else 'the same'}. "
                "Remove that row or choose another metric."
            )
        rows /= lengths
        differ = differ or np.abs(rows - units[0]).max() > 1e-13
    if not differ:
        units[:] = units[:1]  # Rows that all point one way differ only by rounding, and are at distance 0.
    return units


def _first_non_bit(matrix: Matrix) -> tuple[int, int] | None:
    if matrix.values.dtype.kind in "bu" and matrix.peak <= 1:
        return None
    return matrix.first_where(lambda block: (block != 0) & (block != 1))


def _packed(matrix: Matrix) -> np.ndarray:
    count, width = matrix.values.shape
    packed = np.zeros((count, -(-width // 64) * 8), np.uint8)
    for block in row_blocks(count, width, 1 << 18):
        packed[block, : -(-width // 8)] = np.packbits(matrix.values[block] != 0, axis=1)
    return packed.view(np.uint64)


def _precomputed(matrix: Matrix) -> Term:
    values = matrix.floats
    if values.shape[0] != values.shape[1]:
        raise SplitlabError(
            f"metric='precomputed' needs a square matrix of distances, but {matrix.name} is "
            f"{values.shape[0]:,} × {values.shape[1]:,}. Pass the distances between all rows, or name a metric."
        )
    tolerance = 1e-6 * matrix.peak  # Matrices made through dot products are only this tidy.
    for block in row_blocks(*values.shape):
        part = values[block]
        diagonal = np.arange(block.start, block.stop)[:, None] == np.arange(len(values))
        faults = {
            "is negative": part < -tolerance,
            "is not 0 on the diagonal": diagonal & (part > tolerance),
            "is not symmetric": np.abs(part - values[:, block].T) > tolerance,
        }
        for fault, marked in faults.items():
            if marked.any():
                row, column = np.argwhere(marked)[0]
                raise SplitlabError(
                    f"The precomputed matrix {fault}: it has {part[row, column]:g} at "
                    f"{matrix.cell(block.start + row, column)}. Pass distances, not similarities."
                )

    def measure(firsts: np.ndarray, seconds: np.ndarray) -> np.ndarray:
        down = firsts[:, None]
        upper = values[np.minimum(down, seconds), np.maximum(down, seconds)]
        return np.where(down == seconds, 0, np.maximum(upper, 0))

    return Term(Kind.OTHER, np.empty((len(values), 1)), measure=measure)


def _through_scipy(matrix: Matrix, rows: np.ndarray, metric: str | Callable[..., float], **options: Any) -> Term:
    from scipy.spatial.distance import cdist

    twins = matrix.twins

    def measure(firsts: np.ndarray, seconds: np.ndarray) -> np.ndarray:
        left, right = rows[firsts], rows[seconds]
        left.flags.writeable = right.flags.writeable = False
        try:
            distances = cdist(left, right, metric, **options)
        except (TypeError, ValueError) as error:
            raise SplitlabError(
                f"The {metric_name(metric)} metric failed on {matrix.name} ({error}). "
                "A metric must take two rows and return one number."
            ) from error
        distances[twins[firsts, None] == twins[seconds]] = 0
        if (faulty := ~np.isfinite(distances) | (distances < -1e-12)).any():
            down, across = np.argwhere(faulty)[0]
            raise SplitlabError(
                f"The {metric_name(metric)} metric gives {distances[down, across]:g} between "
                f"{matrix.row(firsts[down])} and {matrix.row(seconds[across])} of {matrix.name}, which is no "
                "distance. Remove the row that it is undefined for, or choose another metric."
            )
        return np.maximum(distances, 0)

    return Term(Kind.OTHER, rows, measure=measure)

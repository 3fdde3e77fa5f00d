"""The Mahalanobis distance: Euclidean on whitened principal components."""

from contextlib import nullcontext
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from splitlab.distances.matrix import Matrix, whole_number
from splitlab.engine import one_blas_thread, row_blocks
from splitlab.errors import SplitlabError

Components = int | Literal["auto", "all"]

_NULL = 1e-14  # Of the first variance: a singular value below 1e-7 of the first.
_WORST_CONDITION = 1e6
_VARIANCE_KEPT = 0.999


@dataclass(frozen=True)
class Mahalanobis:
    """The Mahalanobis distance, as a value for `metric=`.

    Args:
        components: "auto" gives the textbook distance when the rows can support it, and otherwise whitens
            the leading components that hold 99.9% of the variance. A number whitens that many; "all" insists
            on the textbook distance. With as many columns as rows that makes every distance the same.
        standardize: find the components on standardised columns; otherwise only centre them.
    """

    components: Components = "auto"
    standardize: bool = True

    def __post_init__(self) -> None:
        if self.components not in ("auto", "all"):
            whole_number(self.components, "components (unless 'auto' or 'all')", 1)

    def whiten(self, matrix: Matrix) -> tuple[np.ndarray, list[str]]:
        """The rows in whitened components, and notes on what was left out."""
        values, twins = matrix.values, matrix.twins
        distinct = int((twins == np.arange(len(twins))).sum())
        if distinct < 2:
            return np.zeros((len(values), 1)), []
        columns = _Columns(values, self.standardize)
        with one_blas_thread() if len(columns.blocks) == 1 else nullcontext():
            variances, directions = _components(columns, quick=self.components == "auto")
        kept, notes = self._how_many(variances, distinct, len(columns.kept))
        transform = directions[:kept].T / np.sqrt(variances[:kept])
        whitened = np.empty((len(values), kept))
        for block in columns.blocks:
            whitened[block] = columns.prepared(block) @ transform
        # A matrix product may round identical rows differently, and they must be at exactly 0.
        repeats = np.flatnonzero(twins != np.arange(len(twins)))
        whitened[repeats] = whitened[twins[repeats]]
        return whitened, notes

    def _how_many(self, variances: np.ndarray, distinct: int, width: int) -> tuple[int, list[str]]:
        rank = int((variances >= _NULL * variances[0]).sum())
        if self.components == "all":
            if rank >= distinct - 1:
                raise SplitlabError(
                    f"components='all' would put every pair of rows at the same Mahalanobis distance: "
                    f"{distinct:,} distinct rows span {rank:,} directions. Use components='auto' or a smaller number."
                )
            return rank, []
        if self.components != "auto":
            most = min(rank, max(distinct - 2, 1))
            if self.components > most:
                raise SplitlabError(
                    f"components={self.components} is more than these data support: {distinct:,} distinct rows "
                    f"span {rank:,} directions. Use at most {most:,}, or 'auto'."
                )
            return self.components, []
        well_conditioned = variances[0] <= _WORST_CONDITION * variances[rank - 1]
        if (distinct > 2 * rank and well_conditioned) or rank == 1:
            return rank, []
        shares = np.cumsum(variances) / variances.sum()
        kept = max(1, min(int(np.searchsorted(shares, _VARIANCE_KEPT)) + 1, distinct // 4, rank))
        reason = f"{distinct:,} distinct rows are too few" if well_conditioned else "the columns are too collinear"
        return kept, [
            f"The Mahalanobis distance uses the first {kept} principal component{'s' * (kept > 1)} "
            f"({shares[kept - 1]:.2%} of the variance), because {reason} for all {width:,} columns to be whitened."
        ]


class _Columns:
    """The columns that vary, centred and perhaps standardised, a block of rows at a time."""

    def __init__(self, values: np.ndarray, standardize: bool) -> None:
        self._values = values
        self.count = len(values)
        self.kept = np.flatnonzero(values.max(axis=0) != values.min(axis=0))
        self.blocks = list(row_blocks(len(values), values.shape[1], max(1 << 20, 4 * len(self.kept) ** 2)))
        self._select = slice(None) if len(self.kept) == values.shape[1] else self.kept
        self._mean, self._spread = values.mean(axis=0, dtype=float)[self._select], np.ones(len(self.kept))
        # A second pass removes what a large offset left of the mean, which would pass for one more direction.
        self._rest = np.zeros(len(self.kept))
        sums = [(part.sum(axis=0), np.einsum("ij,ij->j", part, part)) for part in map(self.prepared, self.blocks)]
        self._rest, squares = np.sum(sums, axis=0) / self.count
        if standardize:
            self._spread = np.sqrt(np.maximum(squares - self._rest**2, 1e-300))

    def prepared(self, block: slice) -> np.ndarray:
        part = self._values[block, self._select] - self._mean
        part -= self._rest
        part /= self._spread
        return part


def _components(columns: _Columns, *, quick: bool) -> tuple[np.ndarray, np.ndarray]:
    """Falling variances, and their directions as rows."""
    if len(columns.blocks) > 1:
        # The covariance matrix is much quicker than QR, but blurs variances below about 1e-12 of the first.
        scatter = sum(part.T @ part for part in map(columns.prepared, columns.blocks))
        variances, directions = np.linalg.eigh(np.asarray(scatter) / (columns.count - 1))
        shares = variances / variances[-1]
        plainly_collinear = ((shares > 1e-12) & (shares < 1 / _WORST_CONDITION)).any()
        if shares[0] > 1e-9 or (quick and plainly_collinear):
            return np.maximum(variances[::-1], 0), directions.T[::-1]
    reduced: Any = columns.prepared(columns.blocks[0])
    for block in columns.blocks[1:]:
        reduced = np.linalg.qr(np.vstack([reduced, columns.prepared(block)]), mode="r")
    _, singular, directions = np.linalg.svd(reduced, full_matrices=False)
    return singular**2 / (columns.count - 1), directions

"""What a distance is: a sum of terms, each a formula over prepared rows."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum
from typing import Any

import numpy as np

from splitlab.engine.rows import row_blocks


class Kind(IntEnum):
    """The formulas. Those up to MINKOWSKI grow with a norm of the difference; those after it count."""

    EUCLIDEAN = 0
    SQUARED = 1
    CITYBLOCK = 2
    CHEBYSHEV = 3
    MINKOWSKI = 4
    UNEQUAL_VALUES = 5
    UNEQUAL_BITS = 6
    JACCARD = 7
    OTHER = 8


_SCIPY_NAMES = ("euclidean", "sqeuclidean", "cityblock", "chebyshev", "minkowski", "hamming")


@dataclass(frozen=True, eq=False)
class Term:
    """One formula over one matrix, divided by `unit` and then by `scale`.

    Attributes:
        rows: C-ordered float64, or uint64 words of packed bits for UNEQUAL_BITS and JACCARD.
        peak: no value in `rows` is larger than this in magnitude.
        power: Minkowski's p.
        unit: the metric's own divisor, such as Hamming's number of columns.
        scale: the term's divisor within a sum.
        measure: for Kind.OTHER, the distances between two lists of row numbers.
        derived: what the engine has worked out from `rows`; copies at another scale share it.
    """

    kind: Kind
    rows: np.ndarray
    peak: float = 1.0
    power: float = 2.0
    unit: float = 1.0
    scale: float = 1.0
    measure: Callable[[np.ndarray, np.ndarray], np.ndarray] | None = None
    derived: dict[str, Any] = field(default_factory=dict, repr=False)

    @property
    def packed(self) -> bool:
        """Whether the rows are packed bits."""
        return self.kind in (Kind.UNEQUAL_BITS, Kind.JACCARD)

    def reordered(self, order: np.ndarray) -> "Term":
        """The same term for the rows in another order."""
        measure = self.measure
        moved = measure and (lambda firsts, seconds: measure(order[firsts], order[seconds]))
        return replace(self, rows=self.rows[order], measure=moved, derived={})


def between(terms: Sequence[Term], firsts: np.ndarray, seconds: np.ndarray) -> np.ndarray:
    """The distances, not yet rounded, from each row in `firsts` to each row in `seconds`."""
    total = np.zeros((len(firsts), len(seconds)))
    for term in terms:
        width = term.rows.shape[1]
        for down in row_blocks(len(firsts), width, 1 << 20):
            for across in row_blocks(len(seconds), width):
                total[down, across] += _formula(term, firsts[down], seconds[across]) / term.unit / term.scale
    return total


def _formula(term: Term, firsts: np.ndarray, seconds: np.ndarray) -> np.ndarray:
    if term.measure is not None:
        return term.measure(firsts, seconds)
    left, right = term.rows[firsts], term.rows[seconds]
    if term.packed:
        return _bit_formula(term.kind, left, right)

    from scipy.spatial.distance import cdist

    options = {"p": term.power} if term.kind == Kind.MINKOWSKI else {}
    return cdist(left, right, _SCIPY_NAMES[term.kind], **options)


def _bit_formula(kind: Kind, left: np.ndarray, right: np.ndarray) -> np.ndarray:
    unequal = np.array([np.bitwise_count(right ^ row).sum(axis=1) for row in left], dtype=float)
    if kind == Kind.UNEQUAL_BITS:
        return unequal
    set_bits = np.add.outer(np.bitwise_count(left).sum(axis=1), np.bitwise_count(right).sum(axis=1))
    return unequal / np.maximum((set_bits + unequal) / 2, 1)

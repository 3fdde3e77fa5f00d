"""The directions that a sketch keeps, chosen on a sample of rows. A poor choice only costs time."""

import numpy as np

from splitlab.engine.terms import Kind, Term

_SAMPLE = 96
_WIDTHS = (4, 8, 12, 16, 24, 32, 48, 64)
_FEWEST_ROWS = 1_000  # Below this, choosing and projecting take longer than they save.
_EXACT_COST = 16  # A column of an exact distance costs about this many columns of a bound.


def choose_basis(term: Term, step: float) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """A centre, orthonormal directions, and a factor for each coordinate and last for the residual.

    With no directions, the sketch keeps every column.
    """
    count, width = term.rows.shape
    chosen = np.random.default_rng(0).choice(count, min(count, 2 * _SAMPLE), replace=False)
    # A median ignores far outliers, which would leave the other rows' differences in float32's last bits.
    few = term.rows[chosen[: 31 if width < 2000 else 5]]
    centre = np.sort(few, axis=0)[len(few) // 2].copy()
    best = np.empty((0, width)), np.ones(1)
    if count < _FEWEST_ROWS or width <= 8 or term.kind > Kind.CITYBLOCK:
        return centre, *best

    from scipy.spatial.distance import pdist, squareform

    sample = (term.rows[chosen] - centre) / step
    learn, trial = sample[:_SAMPLE], sample[_SAMPLE:]
    metric = "cityblock" if term.kind == Kind.CITYBLOCK else "euclidean"
    directions = None if term.kind == Kind.CITYBLOCK else _leading_directions(learn)
    nearest = (squareform(pdist(trial, metric)) + np.diag(np.full(_SAMPLE, np.inf))).min(axis=1)
    lowest_cost = float(width)
    for kept in _WIDTHS:
        if kept >= lowest_cost:
            break
        basis, stretch = _column_runs(width, kept) if directions is None else (directions[:kept], np.ones(kept + 1))
        bounds = squareform(pdist(trial @ basis.T * stretch[:-1], metric))
        # Besides itself and its nearest row, each row that the bound lets through is a wasted exact distance.
        wasted = np.maximum((bounds < nearest[:, None]).sum(axis=1) - 2, 0).mean() / _SAMPLE
        cost = kept + wasted * width * _EXACT_COST
        if cost < lowest_cost:
            lowest_cost, best = cost, (np.ascontiguousarray(basis), stretch)
    return centre, *best


def _leading_directions(sample: np.ndarray) -> np.ndarray:
    lengths = np.linalg.norm(sample, axis=1, keepdims=True)
    sample = sample / np.maximum(lengths, max(np.median(lengths), 1e-150))
    mixtures = np.linalg.eigh(sample @ sample.T)[1][:, ::-1][:, : _WIDTHS[-1]]
    return np.linalg.qr(sample.T @ mixtures)[0].T


def _column_runs(width: int, count: int) -> tuple[np.ndarray, np.ndarray]:
    """Sums over runs of neighbouring columns: their cityblock distance is at most that of the rows."""
    inside = np.arange(width) * count // width == np.arange(count)[:, None]
    roots = np.sqrt(inside.sum(axis=1))
    return inside / roots[:, None], np.append(roots, np.sqrt(width))

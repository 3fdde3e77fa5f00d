"""Two dimensions of the data, and the rows worth drawing in them."""

from dataclasses import dataclass

import numpy as np

from splitlab.engine import one_blas_thread, row_blocks

MOST_DRAWN = 20_000
_FIT_CELLS = 3_000_000


@dataclass(frozen=True, eq=False)
class Projection:
    """Scores on the first two principal components, and each one's share of the variance."""

    points: np.ndarray
    shares: tuple[float, float]

    @property
    def titles(self) -> tuple[str, str]:
        """The axis titles."""
        return f"PC1 ({self.shares[0]:.1%})", f"PC2 ({self.shares[1]:.1%})"


def principal_view(values: np.ndarray) -> Projection:
    """Project rows on two principal components. On large data, a sample of rows decides the directions."""
    from sklearn.decomposition import PCA

    count, width = values.shape
    fitted = max(_FIT_CELLS // width, 500)
    sample = values if count <= fitted else values[np.random.default_rng(0).choice(count, fitted, replace=False)]
    points, mean = np.zeros((count, 2)), values.mean(axis=0)
    if (sample == sample[0]).all():
        return Projection(points, (0.0, 0.0))
    solver = "full" if min(sample.shape) <= 100 else "randomized"
    with one_blas_thread():
        directions = PCA(min(2, width), svd_solver=solver, random_state=0).fit(sample).components_
    total = 0.0
    for block in row_blocks(count, width):
        centred = values[block] - mean
        points[block, : len(directions)] = centred @ directions.T
        total += np.einsum("ij,ij->", centred, centred)
    first, second = np.square(points).sum(axis=0) / total
    return Projection(points, (float(first), float(second)))


def thinned(points: np.ndarray, most: int = MOST_DRAWN) -> np.ndarray:
    """The rising rows to draw: all, or `most` that keep the extremes and every lonely point's neighbourhood."""
    if len(points) <= most:
        return np.arange(len(points))
    known = np.where(np.isnan(points), np.nanmedian(points, axis=0), points)
    unit = (known - known.min(axis=0)) / np.maximum(np.ptp(known, axis=0), 1e-300)
    angles = np.linspace(0, 2 * np.pi, 32, endpoint=False)
    outermost = [(unit @ [np.cos(angle), np.sin(angle)]).argmax() for angle in angles]
    shuffled = np.random.default_rng(0).permutation(len(points))
    side = int(np.sqrt(most / 4))
    cells = np.minimum(unit[shuffled] * side, side - 1).astype(int) @ [side, 1]
    wanted = np.concatenate([outermost, shuffled[np.unique(cells, return_index=True)[1]], shuffled[:most]])
    return np.sort(wanted[np.sort(np.unique(wanted, return_index=True)[1])][:most])


def inside(points: np.ndarray, outline: np.ndarray) -> np.ndarray:
    """Which points lie within a closed outline: those from which a ray crosses it an odd number of times."""
    x, y = points.T
    within = np.zeros(len(points), bool)
    for (x0, y0), (x1, y1) in zip(outline, np.roll(outline, 1, axis=0), strict=True):
        if y0 != y1:
            within ^= ((y0 > y) != (y1 > y)) & (x < x0 + (y - y0) * (x1 - x0) / (y1 - y0))
    return within

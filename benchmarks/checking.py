"""Checks a large result against its definition, with plain matrix products and a tolerance for their rounding."""

from collections.abc import Callable

import numpy as np
from scipy.spatial.distance import cdist

from benchmarks.contestants import Job
from benchmarks.datasets import target

_MOST_PAIRS = 1e9
Distances = Callable[[np.ndarray, np.ndarray | slice], np.ndarray]


def check(X: np.ndarray, job: Job, result: np.ndarray) -> str:
    """Raise if the result is wrong; otherwise say how much of it was checked."""
    between, rows = _distances(X, job.metric), np.arange(len(X))
    if job.method == "spxy":
        on_X, y = between, target(X)
        span = _largest(on_X, rows)
        between = lambda a, b: on_X(a, b) / span + np.abs(y[a, None] - y[b]) / np.ptp(y)  # noqa: E731
    if job.method == "spheres":
        cutoff, labels = job.amount * _largest(between, rows), np.full(len(X), -1)
        for block in np.array_split(np.unique(result, return_index=True)[1], len(X) // 500 + 1):
            for centre, distances in zip(block, between(block, slice(None)), strict=True):
                assert centre == labels.argmin()
                labels[(labels < 0) & (distances <= cutoff * (1 + 1e-9))] = result[centre]
        assert np.array_equal(labels, result)
        return "all"
    first = between(result[:1], result[1:2])[0, 0]
    if job.method == "ks" and job.metric == "euclidean":
        reach = np.linalg.norm(X - X[result[:2]].mean(axis=0), axis=1)
        rows = rows[reach >= first - reach.max() - 1e-9 * first]  # No other row can be in a longer pair.
    assert _largest(between, rows) <= first * (1 + 1e-9)
    checked = min(len(result), int(_MOST_PAIRS / len(X)))
    nearest, picks = between(result[:2], slice(None)).min(axis=0), result[2:checked]
    for block in np.array_split(picks, len(picks) * len(X) // 5_000_000 + 1):
        for pick, distances in zip(block, between(block, slice(None)), strict=True):
            assert nearest[pick] >= nearest.max() - 1e-7 * first
            np.minimum(nearest, distances, out=nearest)
    assert len(set(result.tolist())) == len(result)
    return "all" if checked == len(result) else f"first {checked:,}"


def _distances(X: np.ndarray, metric: str) -> Distances:
    if metric == "cityblock":
        return lambda a, b: cdist(X[a], X[b], metric)
    X = X.astype(np.float32) if metric == "jaccard" else X - np.median(X, axis=0)
    squares = np.einsum("ij,ij->i", X, X).astype(float)

    def between(a: np.ndarray, b: np.ndarray | slice) -> np.ndarray:
        products, sums = X[a] @ X[b].T, squares[a, None] + squares[b]
        return 1 - products / (sums - products) if metric == "jaccard" else np.sqrt(np.maximum(sums - 2 * products, 0))

    return between


def _largest(between: Distances, rows: np.ndarray) -> float:
    step = max(5_000_000 // len(rows), 1)
    return max(between(rows[start : start + step], rows[start:]).max() for start in range(0, len(rows), step))

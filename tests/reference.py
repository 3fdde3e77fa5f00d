"""The methods as their definitions read, on a whole distance matrix. Nothing here uses splitlab."""

import numpy as np
from scipy.sparse.csgraph import connected_components
from scipy.spatial.distance import pdist, squareform


def to_36_bits(distances):
    fraction, exponent = np.frexp(distances)
    return np.ldexp(np.round(fraction * 2.0**36), exponent - 36)


def distances(X, metric="euclidean", **options):
    X = np.asarray(X, dtype=float).reshape(len(X), -1)
    if metric in ("cosine", "correlation"):
        rows = X - X.mean(axis=1, keepdims=True) if metric == "correlation" else X
        return squareform(pdist(rows / np.linalg.norm(rows, axis=1, keepdims=True), "sqeuclidean")) / 2
    return squareform(pdist(X, metric, **options))


def joint(*matrices):
    return sum(matrix / matrix.max() for matrix in matrices if matrix.max())


def farthest_pair(D, rows):
    rows = sorted(rows)
    return max(((i, j) for i in rows for j in rows if i < j), key=lambda pair: D[pair])


def farthest_from(D, picked, rest):
    rest = sorted(rest)
    return rest[D[np.ix_(rest, picked)].min(axis=1).argmax()]


def kennard_stone(D, size=None, start=None, groups=None):
    D, rows = to_36_bits(D), range(len(D))
    groups = np.arange(len(D)) if groups is None else np.asarray(groups)
    picked = []

    def pick(row):
        picked.extend(
            each for each in dict.fromkeys([row, *np.flatnonzero(groups == groups[row])]) if each not in picked
        )

    for row in farthest_pair(D, rows) if start is None else start:
        pick(row)
    while len(picked) < (size or len(D)):
        pick(farthest_from(D, picked, set(rows) - set(picked)))
    return picked[:size]


def duplex(D, size):
    D, rest = to_36_bits(D), set(range(len(D)))
    cohorts, sizes = ([], []), (size, len(D) - size)
    for cohort, most in zip(cohorts, sizes, strict=True):
        cohort += (farthest_pair(D, rest) if len(rest) > 1 else tuple(rest))[:most]
        rest -= set(cohort)
    while rest:
        for cohort, most in zip(cohorts, sizes, strict=True):
            if len(cohort) < most:
                cohort.append(farthest_from(D, cohort, rest))
                rest.remove(cohort[-1])
    return cohorts[0]


def within(D, radius):
    return to_36_bits(D / (D.max() or 1)) <= to_36_bits(radius)


def sphere_exclusion(D, radius, order="rows"):
    near, labels, centres = within(D, radius), np.full(len(D), -1), []
    if order == "density":
        visits = np.argsort(-near.sum(axis=1), kind="stable")
    else:
        visits = kennard_stone(D) if order == "maximin" else range(len(D))
    for row in visits:
        if labels[row] < 0:
            labels[near[row] & (labels < 0)] = len(centres)
            centres.append(row)
    return labels.tolist(), centres


def connected(D, radius):
    return connected_components(within(D, radius))[1].tolist()

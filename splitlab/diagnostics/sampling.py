"""Seeded samples of rows, and the seeds and sizes of repeated runs."""

import numpy as np


def at_most(rows: np.ndarray, limit: int | None, seed: int) -> np.ndarray:
    """The rows, or a random `limit` of them in the same order."""
    if limit is None or len(rows) <= limit:
        return rows
    return rows[np.sort(np.random.default_rng(seed).choice(len(rows), limit, replace=False))]


def seeds_from(seed: int, count: int) -> list[int]:
    """Seeds for `count` repeats. Asking for more keeps the first ones."""
    return np.random.SeedSequence(seed).generate_state(count).tolist()


def log_sizes(least: int, most: int, count: int) -> list[int]:
    """Up to `count` different sizes from `least` to `most`, evenly spaced on a log scale."""
    return np.unique(np.geomspace(least, most, count).round()).astype(int).tolist()

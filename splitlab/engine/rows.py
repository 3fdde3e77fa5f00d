"""Passes over a whole matrix that never copy more than a block of it."""

from collections.abc import Iterator

import numpy as np


def row_blocks(count: int, width: int, cells: int = 1 << 16) -> Iterator[slice]:
    """Slices of `count` rows holding about `cells` cells each; the default stays in the processor's cache."""
    step = max(1, cells // max(width, 1))
    return (slice(start, min(start + step, count)) for start in range(0, count, step))


def largest_magnitude(values: np.ndarray) -> float:
    """The largest absolute value, or NaN if there is one."""
    if not values.size:
        return 0.0
    if values.flags.f_contiguous:
        values = values.T
    ends = [(values[block].max(), values[block].min()) for block in row_blocks(*values.shape)]
    return float(np.abs(np.array(ends, dtype=float)).max())


def first_twins(values: np.ndarray) -> np.ndarray:
    """For each row, the lowest row with the same values: itself, unless it repeats an earlier one."""
    count, width = values.shape
    twins = np.arange(count)
    unsettled = twins.copy()
    generator = np.random.default_rng(0)
    while len(unsettled):
        multipliers = generator.integers(0, 2**64, width, dtype=np.uint64) | np.uint64(1)
        hashes = np.empty(len(unsettled), np.uint64)
        for block in row_blocks(len(unsettled), width):
            bits = _bit_patterns(values[unsettled[block]])
            hashes[block] = (bits ^ (bits >> np.uint64(32))) @ multipliers
        _, first, inverse = np.unique(hashes, return_index=True, return_inverse=True)
        twins[unsettled] = unsettled[first[inverse]]
        # Rows that only share a hash go round again with other multipliers.
        repeats = unsettled[twins[unsettled] != unsettled]
        differs = np.zeros(len(repeats), bool)
        for block in row_blocks(len(repeats), width):
            rows = repeats[block]
            differs[block] = (_bit_patterns(values[rows]) != _bit_patterns(values[twins[rows]])).any(axis=1)
        unsettled = repeats[differs]
    return twins


def _bit_patterns(values: np.ndarray) -> np.ndarray:
    if values.dtype.kind != "f":
        return values.astype(np.uint64)
    return np.add(values, 0.0, dtype=np.float64, order="C").view(np.uint64)  # Adding 0 turns -0.0 into 0.0.

"""Pairs within a cutoff, counted or linked but never stored."""

import numpy as np

from splitlab.engine.compiled.bounds import (
    Batch,
    bound_above,
    bound_next,
    just_above,
    just_below,
    new_batch,
    to_nearest_side,
)
from splitlab.engine.compiled.exact import distance
from splitlab.engine.compiled.geometry import Geometry
from splitlab.engine.compiled.jit import in_threads, inlined, kernel, threads_for
from splitlab.engine.compiled.lanes import LANES, at_most, count_bits, differs, pop_lane
from splitlab.engine.compiled.tiles import Tiles, aligned, lanes_in, row_in_lane
from splitlab.engine.progress import advance
from splitlab.engine.rows import row_blocks


def neighbour_counts(geometry: Geometry, tiles: Tiles, cutoffs: np.ndarray) -> np.ndarray:
    """How many rows lie within each cutoff of each row."""
    cutoffs = np.array(cutoffs, dtype=float)
    counts = np.zeros((tiles.size, len(cutoffs)), np.int32)
    threads = threads_for(tiles.size**2 * 4)
    for part in row_blocks(len(tiles.rows), 1, 128):
        shares = [np.arange(part.start + thread, part.stop, threads) for thread in range(threads)]
        in_threads(lambda blocks: _count(geometry, tiles, blocks, cutoffs, new_batch(), counts), shares)
        advance()
    return counts.T


def components(geometry: Geometry, tiles: Tiles, cutoff: float) -> np.ndarray:
    """For each row, the lowest row that steps of at most `cutoff` lead to."""
    parents = np.arange(tiles.size)
    for part in row_blocks(len(tiles.rows), 1, 128):
        _link(geometry, tiles, part.start, part.stop, float(cutoff), new_batch(), aligned(LANES), parents)
        advance()
    while ((grandparents := parents[parents]) != parents).any():
        parents = grandparents
    return parents


@inlined
def _within(geometry: Geometry, rows: np.ndarray, batch: Batch, k: int, mask: int, cutoff: float) -> int:
    """Those lanes in `mask` that lie within the cutoff of source `k`."""
    mask &= at_most(batch.lower[k], just_above(geometry, cutoff))
    doubtful = mask & ~at_most(batch.upper[k], just_below(geometry, cutoff))
    while doubtful:
        lane, doubtful = pop_lane(doubtful)
        if distance(geometry, rows[lane], batch.rows[k]) > cutoff:
            mask ^= 1 << lane
    return mask


@kernel
def _count(
    geometry: Geometry,
    tiles: Tiles,
    blocks: np.ndarray,
    cutoffs: np.ndarray,
    batch: Batch,
    counts: np.ndarray,
) -> None:
    reach = just_above(geometry, cutoffs[-1])
    for block in blocks:
        for tile in range(len(tiles.rows)):
            gaps = to_nearest_side(geometry, tiles.boxes[tile], tiles.values[block])
            mask = lanes_in(0, tiles.size, block) & at_most(gaps, reach)
            while mask:
                count, mask = bound_next(geometry, tiles.values[tile], tiles.rows[block], mask, batch)
                for k in range(count):
                    bound_above(geometry, tiles.values[tile], batch, k)
                    near, level = lanes_in(0, tiles.size, tile), len(cutoffs) - 1
                    while near and level >= 0:
                        near = _within(geometry, tiles.rows[tile], batch, k, near, cutoffs[level])
                        counts[batch.rows[k], level] += count_bits(near)
                        level -= 1


@inlined
def _root(parents: np.ndarray, row: int) -> int:
    while parents[row] != row:
        parents[row] = parents[parents[row]]
        row = parents[row]
    return row


@kernel
def _link(
    geometry: Geometry,
    tiles: Tiles,
    start: int,
    stop: int,
    cutoff: float,
    batch: Batch,
    roots: np.ndarray,
    parents: np.ndarray,
) -> None:
    """Union–find. `roots` holds a root that each lane once had, so pairs known to be linked are skipped."""
    for tile in range(start, stop):
        rows = tiles.rows[tile]
        for lane in range(LANES):
            roots[lane] = row_in_lane(_root(parents, rows[lane]))
        for block in range(tile, -1, -1):
            gaps = to_nearest_side(geometry, tiles.boxes[tile], tiles.values[block])
            mask = at_most(gaps, just_above(geometry, cutoff))
            unchecked = mask
            while unchecked:
                lane, unchecked = pop_lane(unchecked)
                if not differs(roots, row_in_lane(_root(parents, tiles.rows[block, lane]))):
                    mask ^= 1 << lane
            while mask:
                count, mask = bound_next(geometry, tiles.values[tile], tiles.rows[block], mask, batch)
                for k in range(count):
                    bound_above(geometry, tiles.values[tile], batch, k)
                    apart = differs(roots, row_in_lane(_root(parents, batch.rows[k])))
                    near = _within(geometry, rows, batch, k, apart, cutoff)
                    while near:
                        lane, near = pop_lane(near)
                        own, other = _root(parents, rows[lane]), _root(parents, batch.rows[k])
                        parents[max(own, other)] = min(own, other)
                        roots[lane] = row_in_lane(min(own, other))

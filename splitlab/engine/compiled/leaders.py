"""Sphere exclusion at many cutoffs in one pass.

Each row keeps one bit for every cutoff at which no centre has taken it yet. When its turn comes it
becomes a centre at the cutoffs still open. So each pair is looked at once, however many cutoffs there are.
"""

from typing import NamedTuple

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
from splitlab.engine.compiled.jit import inlined, kernel
from splitlab.engine.compiled.lanes import LANES, at_most, highest, pop_lane, smaller, top_bit
from splitlab.engine.compiled.tiles import Sources, Tiles, aligned, append, lanes_in, no_sources, places_in
from splitlab.engine.progress import advance
from splitlab.engine.rows import row_blocks


class Claims(NamedTuple):
    """A set of cutoffs for each (tile, lane), as bits, and the largest of them in bound units (-1 if none)."""

    bits: np.ndarray
    reach: np.ndarray


class Pass(NamedTuple):
    """The state of a leader pass.

    Attributes:
        waiting: the cutoffs at which each row is unassigned, given the first `seen[tile]` centres.
        centres, leading: the rows that are a centre at some cutoff, and at which.
        assigned: (row, cutoff) the centre that took the row.
    """

    cutoffs: np.ndarray
    waiting: Claims
    seen: np.ndarray
    centres: Sources
    leading: Claims
    assigned: np.ndarray


def leaders(geometry: Geometry, tiles: Tiles, order: np.ndarray, cutoffs: np.ndarray) -> np.ndarray:
    """The centre of each row at each cutoff."""
    shape = tiles.rows.shape
    waiting = Claims(np.full(shape, (1 << len(cutoffs)) - 1), aligned(*shape))
    waiting.reach[:] = just_above.py_func(geometry, min(cutoffs[-1], 1e30 / geometry.gain))
    waiting.reach.ravel()[tiles.size :] = -1
    state = Pass(
        np.array(cutoffs, dtype=float),
        waiting,
        np.zeros(shape[0], np.int64),
        no_sources(geometry, tiles.size),
        Claims(np.zeros(shape, np.int64), aligned(*shape)),
        np.empty((tiles.size, len(cutoffs)), np.int32),
    )
    place = places_in(tiles, tiles.size)
    for block in row_blocks(len(order), 1, 8192):
        _visit(geometry, tiles, state, place[order[block]], new_batch())
        advance()
    return state.assigned.T


@inlined
def _set(geometry: Geometry, cutoffs: np.ndarray, claims: Claims, tile: int, lane: int, bits: int) -> None:
    claims.bits[tile, lane] = bits
    claims.reach[tile, lane] = just_above(geometry, cutoffs[top_bit(bits)]) if bits else -1


@inlined
def _offer(geometry: Geometry, state: Pass, row: int, centre: int, bits: int, lower: float, upper: float) -> int:
    """Give the row to the centre at those cutoffs in `bits` that reach it, and return them."""
    taken, exact = 0, -1.0
    while bits:
        level = top_bit(bits)
        cutoff = state.cutoffs[level]
        if upper > just_below(geometry, cutoff):
            if lower > just_above(geometry, cutoff):
                break
            if exact < 0:
                exact = distance(geometry, row, centre)
            if exact > cutoff:
                break
        state.assigned[row, level] = centre
        taken |= 1 << level
        bits ^= 1 << level
    return taken


@inlined
def _catch_up(geometry: Geometry, tiles: Tiles, state: Pass, tile: int, batch: Batch) -> None:
    first, last = state.seen[tile], state.centres.size[0]
    values, waiting, leading = tiles.values[tile], state.waiting, state.leading
    for block in range(first // LANES, (last + LANES - 1) // LANES):
        gaps = to_nearest_side(geometry, tiles.boxes[tile], state.centres.values[block])
        mask = lanes_in(first, last, block) & at_most(gaps, smaller(leading.reach[block], highest(waiting.reach[tile])))
        while mask:
            count, mask = bound_next(geometry, values, state.centres.rows[block], mask, batch)
            for k in range(count):
                near = at_most(batch.lower[k], smaller(waiting.reach[tile], leading.reach[block, batch.lanes[k]]))
                if near:
                    bound_above(geometry, values, batch, k)
                while near:
                    lane, near = pop_lane(near)
                    row, bits = tiles.rows[tile, lane], waiting.bits[tile, lane]
                    shared = bits & leading.bits[block, batch.lanes[k]]
                    taken = _offer(
                        geometry,
                        state,
                        row,
                        batch.rows[k],
                        shared,
                        batch.lower[k, lane],
                        batch.upper[k, lane],
                    )
                    _set(geometry, state.cutoffs, waiting, tile, lane, bits ^ taken)
    state.seen[tile] = last


@kernel
def _visit(geometry: Geometry, tiles: Tiles, state: Pass, places: np.ndarray, batch: Batch) -> None:
    for place in places:
        tile, lane = divmod(place, LANES)
        if state.waiting.bits[tile, lane]:
            _catch_up(geometry, tiles, state, tile, batch)
        row, bits = tiles.rows[tile, lane], state.waiting.bits[tile, lane]
        if bits:
            block, slot = divmod(state.centres.size[0], LANES)
            _set(geometry, state.cutoffs, state.leading, block, slot, bits)
            append(geometry.sketch, state.centres, row)
            state.waiting.bits[tile, lane], state.waiting.reach[tile, lane] = 0, -1
            while bits:
                level, bits = pop_lane(bits)
                state.assigned[row, level] = row

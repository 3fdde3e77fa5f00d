"""Each row's distance to its nearest source, known only as well as it has to be."""

from typing import NamedTuple

import numpy as np

from splitlab.engine.compiled.bounds import (
    Batch,
    bound_above,
    bound_next,
    just_above,
    just_below,
    to_nearest_side,
)
from splitlab.engine.compiled.exact import distance
from splitlab.engine.compiled.geometry import Geometry
from splitlab.engine.compiled.jit import inlined, kernel, step
from splitlab.engine.compiled.lanes import LANES, below, highest, pop_lane
from splitlab.engine.compiled.tiles import Sources, Tiles, aligned, lanes_in

UNKNOWN = -1.0


class Nearest(NamedTuple):
    """What is known for each (tile, lane), given the first `seen[tile]` sources.

    Attributes:
        source: the nearest source.
        floor, ceiling: bounds on the distance to it; negative for a lane that is out of play.
        exact: the distance itself, or UNKNOWN until something has depended on it.
    """

    source: np.ndarray
    floor: np.ndarray
    ceiling: np.ndarray
    exact: np.ndarray
    seen: np.ndarray


def no_source_yet(tiles: Tiles) -> Nearest:
    """The state in which every row is infinitely far."""
    shape = tiles.rows.shape
    bounds = aligned(2, tiles.rows.size)
    bounds[:, : tiles.size], bounds[:, tiles.size :] = np.inf, -1
    floor, ceiling = bounds.reshape(2, *shape)
    return Nearest(np.zeros(shape, np.int32), floor, ceiling, np.full(shape, np.inf), np.zeros(shape[0], np.int64))


@inlined
def _record(geometry: Geometry, nearest: Nearest, tile: int, lane: int, exact: float) -> None:
    nearest.exact[tile, lane] = exact
    nearest.floor[tile, lane] = just_below(geometry, exact)
    nearest.ceiling[tile, lane] = just_above(geometry, exact)


@inlined
def resolve(geometry: Geometry, tiles: Tiles, nearest: Nearest, tile: int, lane: int) -> float:
    """The exact distance of one lane, computed now if it never was."""
    if nearest.exact[tile, lane] == UNKNOWN:
        exact = distance(geometry, tiles.rows[tile, lane], np.int64(nearest.source[tile, lane]))
        _record(geometry, nearest, tile, lane, exact)
    return nearest.exact[tile, lane]


@step
def catch_up(geometry: Geometry, tiles: Tiles, sources: Sources, nearest: Nearest, tile: int, batch: Batch) -> None:
    """Bring one tile up to date with the sources that it has not seen."""
    first, last = nearest.seen[tile], sources.size[0]
    values, floor, ceiling = tiles.values[tile], nearest.floor[tile], nearest.ceiling[tile]
    for block in range(first // LANES, (last + LANES - 1) // LANES):
        gaps = to_nearest_side(geometry, tiles.boxes[tile], sources.values[block])
        mask = lanes_in(first, last, block) & below(gaps, highest(ceiling))
        while mask:
            count, mask = bound_next(geometry, values, sources.rows[block], mask, batch)
            for k in range(count):
                maybe_nearer = below(batch.lower[k], ceiling)
                if maybe_nearer:
                    bound_above(geometry, values, batch, k)
                source = batch.rows[k]
                while maybe_nearer:
                    lane, maybe_nearer = pop_lane(maybe_nearer)
                    row = tiles.rows[tile, lane]
                    if row == source:
                        continue
                    if batch.upper[k, lane] < floor[lane]:
                        floor[lane], ceiling[lane] = batch.lower[k, lane], batch.upper[k, lane]
                        nearest.source[tile, lane], nearest.exact[tile, lane] = source, UNKNOWN
                    else:
                        old = resolve(geometry, tiles, nearest, tile, lane)
                        _record(geometry, nearest, tile, lane, min(old, distance(geometry, row, source)))
    nearest.seen[tile] = last


@kernel
def look_up(
    geometry: Geometry,
    tiles: Tiles,
    sources: Sources,
    nearest: Nearest,
    batch: Batch,
    places: np.ndarray,
    distances: np.ndarray,
) -> None:
    """Write the exact distance for each place (tile × 64 + lane) into `distances`."""
    for index in range(len(places)):
        tile, lane = divmod(places[index], LANES)
        if nearest.seen[tile] < sources.size[0]:
            catch_up(geometry, tiles, sources, nearest, tile, batch)
        distances[index] = resolve(geometry, tiles, nearest, tile, lane)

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
from splitlab.engine.compiled.lanes import LANES, below, highest, pop_lane, store, store_where
from splitlab.engine.compiled.tiles import Sources, Tiles, aligned, lanes_in, row_from_lane, row_in_lane


class Nearest(NamedTuple):
    """What is known for each (tile, lane), given the first `seen[tile]` sources.

    Attributes:
        source: the nearest source, as `row_in_lane` writes it.
        floor, ceiling: bounds on the distance to it; negative for a lane that is out of play.
        exact: the distance itself, except in the lanes of `unknown[tile]`, on which nothing has depended yet.
    """

    source: np.ndarray
    floor: np.ndarray
    ceiling: np.ndarray
    exact: np.ndarray
    unknown: np.ndarray
    seen: np.ndarray


def no_source_yet(tiles: Tiles) -> Nearest:
    """The state in which every row is infinitely far."""
    shape = tiles.rows.shape
    floats = aligned(3, tiles.rows.size)
    floats[1:, : tiles.size], floats[1:, tiles.size :] = np.inf, -1
    source, floor, ceiling = floats.reshape(3, *shape)
    unknown, seen = np.zeros((2, shape[0]), np.int64)
    return Nearest(source, floor, ceiling, np.full(shape, np.inf), unknown, seen)


def repacked(nearest: Nearest, places: np.ndarray, tiles: Tiles) -> Nearest:
    """The state of new tiles whose rows stood at `places` in old ones, all of which had seen the same sources."""
    packed = no_source_yet(tiles)
    for old, new in zip(nearest[:4], packed[:4], strict=True):
        new.ravel()[: tiles.size] = old.ravel()[places]
    unknown = np.zeros(tiles.rows.size, np.uint8)
    unknown[: tiles.size] = np.unpackbits(nearest.unknown.view(np.uint8), bitorder="little")[places]
    packed.unknown[:], packed.seen[:] = np.packbits(unknown, bitorder="little").view(np.int64), nearest.seen[0]
    return packed


@inlined
def _record(geometry: Geometry, nearest: Nearest, tile: int, lane: int, exact: float) -> None:
    nearest.exact[tile, lane] = exact
    nearest.floor[tile, lane] = just_below(geometry, exact)
    nearest.ceiling[tile, lane] = just_above(geometry, exact)
    nearest.unknown[tile] &= ~(1 << lane)


@inlined
def resolve(geometry: Geometry, tiles: Tiles, nearest: Nearest, tile: int, lane: int) -> float:
    """The exact distance of one lane, computed now if it never was."""
    if nearest.unknown[tile] & (1 << lane):
        exact = distance(geometry, tiles.rows[tile, lane], row_from_lane(nearest.source[tile, lane]))
        _record(geometry, nearest, tile, lane, exact)
    return nearest.exact[tile, lane]


@inlined
def _offer(geometry: Geometry, tiles: Tiles, nearest: Nearest, tile: int, batch: Batch, k: int) -> None:
    """Let source `k` of the batch replace the nearest one wherever it is nearer."""
    floor, ceiling, source = nearest.floor[tile], nearest.ceiling[tile], batch.rows[k]
    doubtful = below(batch.lower[k], ceiling)
    bound_above(geometry, tiles.values[tile], batch, k)
    # A lower bound above 0 also shows that the row is not the source itself.
    surely = below(batch.upper[k], floor) & below(0, batch.lower[k])
    store_where(floor, surely, batch.lower[k])
    store_where(ceiling, surely, batch.upper[k])
    store_where(nearest.source[tile], surely, row_in_lane(source))
    nearest.unknown[tile] |= surely
    doubtful &= ~surely
    while doubtful:
        lane, doubtful = pop_lane(doubtful)
        if tiles.rows[tile, lane] != source:
            exact = distance(geometry, tiles.rows[tile, lane], source)
            unclear = just_below(geometry, exact) < ceiling[lane]
            if just_above(geometry, exact) < floor[lane] or (
                unclear and exact < resolve(geometry, tiles, nearest, tile, lane)
            ):
                _record(geometry, nearest, tile, lane, exact)
                nearest.source[tile, lane] = row_in_lane(source)


@step
def catch_up(geometry: Geometry, tiles: Tiles, sources: Sources, nearest: Nearest, tile: int, batch: Batch) -> None:
    """Bring one tile up to date with the sources that it has not seen."""
    first, last = nearest.seen[tile], sources.size[0]
    ceiling = nearest.ceiling[tile]
    reach = highest(ceiling)
    for block in range(first // LANES, (last + LANES - 1) // LANES):
        gaps = to_nearest_side(geometry, tiles.boxes[tile], sources.values[block])
        mask = lanes_in(first, last, block) & below(gaps, reach)
        if mask:
            store(batch.gaps, gaps)
        while mask:
            count, mask = bound_next(geometry, tiles.values[tile], sources.rows[block], mask, batch)
            for k in range(count):
                if below(batch.lower[k], ceiling):
                    _offer(geometry, tiles, nearest, tile, batch, k)
                    reach = highest(ceiling)
                    mask &= below(batch.gaps, reach)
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
    """Bring the tile of each place (tile × 64 + lane) up to date, and fill `distances` unless it is empty."""
    for index in range(len(places)):
        tile, lane = divmod(places[index], LANES)
        if nearest.seen[tile] < sources.size[0]:
            catch_up(geometry, tiles, sources, nearest, tile, batch)
        if len(distances):
            distances[index] = resolve(geometry, tiles, nearest, tile, lane)

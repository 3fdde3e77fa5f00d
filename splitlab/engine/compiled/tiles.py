"""Sketches stored 64 rows to a tile, column by column, with nearby rows in the same tile."""

from typing import Any, NamedTuple

import numpy as np

from splitlab.engine.compiled.geometry import Geometry
from splitlab.engine.compiled.jit import in_threads, inlined, kernel, shares, step, threads_for
from splitlab.engine.compiled.lanes import LANES, below, highest, lanes, magnitude
from splitlab.engine.terms import Kind

_FIRST_ORDINARY = 1 << 23  # The bit pattern of the smallest float32 that is not subnormal.

BOX_COLUMNS = 16
"""How many leading coordinates of a term take part in ordering rows and in ruling out whole tiles."""


class Tiles(NamedTuple):
    """Rows in tiles. A last tile that is not full repeats its first row.

    Attributes:
        rows: (tile, lane) row numbers.
        values: (tile, column, lane) sketches.
        boxes: (tile, 2, column) the least and greatest value of each column.
        size: the number of rows.
    """

    rows: np.ndarray
    values: np.ndarray
    boxes: np.ndarray
    size: int


class Sources(NamedTuple):
    """A list of rows that grows, such as the picks, stored like `Tiles`. `size[0]` is its length."""

    rows: np.ndarray
    values: np.ndarray
    size: np.ndarray


def aligned(*shape: int) -> np.ndarray:
    """Float32 zeros that start on a cache line, so that no vector load straddles two."""
    size = int(np.prod(shape))
    memory = np.zeros(size + 16, np.float32)
    start = -memory.ctypes.data % 64 // 4
    return memory[start : start + size].reshape(shape)


def tiles_of(geometry: Geometry, rows: np.ndarray) -> Tiles:
    """These rows in tiles, in the order given."""
    count, width = -(-len(rows) // LANES), geometry.sketch.shape[1]
    spare = count * LANES - len(rows)
    padded = np.concatenate([rows, np.full(spare, rows[(count - 1) * LANES])]).reshape(count, LANES)
    tiles = Tiles(padded, aligned(count, width, LANES), np.empty((count, 2, width), np.float32), len(rows))
    threads = threads_for(len(rows) * width * 20)
    in_threads(lambda part: _fill(geometry.sketch, tiles, part.start, part.stop), shares(count, threads))
    return tiles


def places_in(tiles: Tiles, count: int) -> np.ndarray:
    """For each of the data's `count` rows, tile × 64 + lane; negative if it is in no tile."""
    places = np.full(count, -1)
    places[tiles.rows.ravel()[: tiles.size]] = np.arange(tiles.size)
    return places


def rows_from_lanes(values: np.ndarray) -> np.ndarray:
    """`row_from_lane` for a whole array."""
    return values.view(np.int32).astype(np.int64) - _FIRST_ORDINARY


def no_sources(geometry: Geometry, capacity: int) -> Sources:
    """An empty list with room for this many rows."""
    count = -(-capacity // LANES)
    values = aligned(count, geometry.sketch.shape[1], LANES)
    return Sources(np.zeros((count, LANES), np.int64), values, np.zeros(1, np.int64))


def nearby_order(geometry: Geometry, rows: np.ndarray) -> np.ndarray:
    """The rows in k-d order: halved again and again along the column that varies most."""
    weights = np.zeros(geometry.sketch.shape[1])
    for term in geometry.terms[geometry.terms["kind"] < Kind.UNEQUAL_BITS]:
        weights[term["first"] : min(term["last"], term["first"] + BOX_COLUMNS)] = term["high"]
    if not weights.any():
        return rows
    keys = np.array(rows, dtype=np.int64)

    def order(part: np.ndarray, leaf: int = LANES) -> None:
        _halve(geometry.sketch, weights, part, leaf, np.empty((64, 2), np.int64))

    if threads_for(len(rows) * 1000) > 1:
        order(keys, len(keys) - 1)
        in_threads(order, np.split(keys, [_middle.py_func(len(keys))]))
    else:
        order(keys)
    return keys


@inlined
def lanes_in(first: int, last: int, tile: int) -> int:
    """The mask of a tile's lanes whose places in the whole list lie from `first` up to `last`."""
    start, stop = max(first - tile * LANES, 0), last - tile * LANES
    return (-1 << start) & (-1 if stop >= LANES else ~(-1 << stop))


@inlined
def row_in_lane(row: int) -> np.float32:
    """An ordinary float32 that stands for this row and no other."""
    return np.int32(row + _FIRST_ORDINARY).view(np.float32)


@inlined
def row_from_lane(value: np.float32) -> np.int64:
    """The row that such a float32 stands for."""
    return np.int64(np.float32(value).view(np.int32)) - _FIRST_ORDINARY


@step
def append(sketch: np.ndarray, sources: Sources, row: int) -> None:
    """Add a row to the end of the list."""
    tile, lane = divmod(sources.size[0], LANES)
    sources.rows[tile, lane] = row
    for column in range(sketch.shape[1]):
        sources.values[tile, column, lane] = sketch[row, column]
    sources.size[0] += 1


@kernel
def _fill(sketch: np.ndarray, tiles: Tiles, first: int, last: int) -> None:
    width = sketch.shape[1]
    for tile in range(first, last):
        values, box = tiles.values[tile], tiles.boxes[tile]
        for start in range(0, width, LANES):  # A square at a time, which stays in the cache.
            stop = min(start + LANES, width)
            for lane in range(LANES):
                row = sketch[np.uint64(tiles.rows[tile, lane])]
                for column in range(np.uint64(start), np.uint64(stop)):
                    values[column, lane] = row[column]
            for place in range(start, stop):
                if ~below(magnitude(values[place]), np.inf):
                    box[0, place] = box[1, place] = 0  # Packed bits can read as NaN, and their boxes are not used.
                    continue
                box[0, place], box[1, place] = -highest(lanes(0) - values[place]), highest(values[place])


@inlined
def _middle(count: int) -> int:
    return (count + LANES) // (2 * LANES) * LANES


@step
def _widest_column(sketch: np.ndarray, weights: np.ndarray, rows: np.ndarray) -> int:
    widest, best = 0, -1.0
    stride = len(rows) // 24
    for column in range(len(weights)):
        if weights[column]:
            spread = 0.0
            for place in range(24):
                other = (place + 11) % 24
                spread += abs(sketch[rows[place * stride], column] - sketch[rows[other * stride], column])
            if spread * weights[column] > best:
                widest, best = column, spread * weights[column]
    return widest


@step
def _select(keys: np.ndarray, rank: int) -> None:
    """Move the `rank` smallest of distinct keys to the front (quickselect, without unpredictable branches)."""
    start: Any = 0
    stop: Any = len(keys)
    draw = 1
    while start < rank < stop:
        draw = draw * 48271 % 2147483647
        a, b, c = keys[start + draw % (stop - start)], keys[(start + stop) // 2], keys[stop - 1]
        pivot = max(min(a, b), min(max(a, b), c))
        edge = np.uint64(start)
        for place in range(np.uint64(start), np.uint64(stop)):
            key = keys[place]
            keys[place] = keys[edge]
            keys[edge] = key
            edge += np.uint64(key < pivot)
        if rank <= np.int64(edge):
            stop = np.int64(edge)
        elif np.int64(edge) > start:
            start = np.int64(edge)
        else:
            lowest = start + keys[start:stop].argmin()
            keys[start], keys[lowest] = keys[lowest], keys[start]
            start += 1


@kernel
def _halve(sketch: np.ndarray, weights: np.ndarray, rows: np.ndarray, leaf: int, stack: np.ndarray) -> None:
    stack[0, 0], stack[0, 1], depth = 0, len(rows), 1
    while depth:
        depth -= 1
        start, stop = stack[depth, 0], stack[depth, 1]
        if stop - start <= leaf:
            continue
        part = rows[start:stop]
        column = _widest_column(sketch, weights, part)
        for place in range(len(part)):
            # The value, as an integer that sorts the same way, goes above the row number in one key.
            pattern = np.int64(np.float32(sketch[np.uint64(part[place]), column]).view(np.int32))
            part[place] |= (pattern ^ ((pattern >> 31) & 0x7FFFFFFF)) << 32
        middle = _middle(len(part))
        _select(part, middle)
        for place in range(len(part)):
            part[place] &= 0xFFFFFFFF
        stack[depth, 1], stack[depth + 1, 0], stack[depth + 1, 1] = start + middle, start + middle, stop
        depth += 2

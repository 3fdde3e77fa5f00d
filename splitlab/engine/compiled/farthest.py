"""The exact farthest pair: every pair is either computed or has an upper bound below the best so far."""

import numpy as np

from splitlab.engine.compiled.bounds import (
    Batch,
    bound_above,
    bound_next,
    just_below,
    new_batch,
    to_farthest_corner,
)
from splitlab.engine.compiled.exact import distance
from splitlab.engine.compiled.geometry import Geometry
from splitlab.engine.compiled.jit import in_threads, inlined, kernel, threads_for
from splitlab.engine.compiled.lanes import LANES, at_most, pop_lane
from splitlab.engine.compiled.tiles import Tiles, lanes_in, tiles_of
from splitlab.engine.progress import advance
from splitlab.engine.rows import first_twins
from splitlab.engine.terms import Kind
from splitlab.engine.ties import rounded

_BRANCH = 32  # Tiles that share one outer box.
_BEST = np.dtype([("distance", np.float64), ("first", np.int64), ("second", np.int64), ("computed", np.int64)])


def outermost_first(geometry: Geometry, rows: np.ndarray) -> np.ndarray:
    """The rows by falling distance from the centre, which rules out more than boxes do in many dimensions."""
    terms = geometry.terms
    reach = geometry.sketch[rows[:, None], terms["last"] + 1] @ terms["high"]
    return rows[np.argsort(-reach)] if reach.any() else rows


def farthest_pair(geometry: Geometry, tiles: Tiles) -> tuple[int, int]:
    """The lowest of the pairs farthest apart among the tiles' rows."""
    if pair := _search(geometry, tiles, patience=4 * tiles.size):
        return pair
    # So many exact distances mean ties, as between two sets of identical rows. One row of each will do.
    rows = tiles.rows.ravel()[: tiles.size]
    twins = np.column_stack([first_twins(values.view(np.uint64)) for values in geometry.values])
    rising = np.sort(rows)
    distinct = rising[np.unique(first_twins(twins[rising]))]
    kept = rows[np.isin(rows, [*rising[:2], *distinct])]
    pair = _search(geometry, tiles_of(geometry, kept), patience=2**62)
    assert pair is not None
    return pair


def _limit(geometry: Geometry) -> float:
    """What no distance between packed bits exceeds. They are in rising order, so the first pair there ends a search."""
    term = geometry.terms[0]
    if len(geometry.terms) > 1 or term["kind"] < Kind.UNEQUAL_BITS:
        return np.inf
    most = 1.0 if term["kind"] == Kind.JACCARD else 2.0 * float(geometry.sketch[:, term["last"]].max())
    return float(rounded(most / term["unit"] / term["scale"]))


def _search(geometry: Geometry, tiles: Tiles, patience: int) -> tuple[int, int] | None:
    """The pair, or None once a thread has computed more than `patience` exact distances."""
    count = len(tiles.rows)
    starts = np.arange(0, count, _BRANCH)
    least, greatest = np.minimum.reduceat(tiles.boxes[:, 0], starts), np.maximum.reduceat(tiles.boxes[:, 1], starts)
    in_lanes = tiles.boxes[np.arange(-(-count // LANES) * LANES).reshape(-1, LANES) % count].transpose(0, 2, 3, 1)
    boxes = np.stack([least, greatest], axis=1), np.ascontiguousarray(in_lanes)
    limit = _limit(geometry)
    lowest = np.partition(tiles.rows.ravel()[: tiles.size], 1)[:2]
    best = np.array([(0.0, *lowest, 0)], _BEST)
    threads = threads_for(tiles.size**2 * geometry.sketch.shape[1] / 200)
    # The first tile alone sets a good mark for all threads. Later rounds are sized to report progress.
    start, size = 0, 1
    while start < count and (best["distance"][0] < limit or tiles.rows[start, 0] <= best["first"][0]):
        stop = min(start + size, count)

        def scan(thread: int, start: int = start, stop: int = stop, mark: np.ndarray = best) -> np.ndarray:
            own = mark.copy()
            _scan(geometry, tiles, *boxes, start, stop, thread, threads, limit, patience, new_batch(), own)
            return own

        found = in_threads(scan, range(threads))
        if max(own["computed"][0] for own in found) > patience:
            return None
        best = min(found, key=lambda own: (-own["distance"][0], own["first"][0], own["second"][0]))
        start, size = stop, max(size * 4, _BRANCH - 1) if size < 256 else size
        advance()
    return int(best["first"][0]), int(best["second"][0])


@inlined
def _compare(
    geometry: Geometry,
    tiles: Tiles,
    tile: int,
    block: int,
    mask: int,
    limit: float,
    batch: Batch,
    bests: np.ndarray,
) -> None:
    best = bests[0]
    while mask:
        count, mask = bound_next(geometry, tiles.values[tile], tiles.rows[block], mask, batch)
        for k in range(count):
            bound_above(geometry, tiles.values[tile], batch, k)
            contenders = at_most(just_below(geometry, best.distance), batch.upper[k])
            while contenders:
                lane, contenders = pop_lane(contenders)
                row, source = tiles.rows[tile, lane], batch.rows[k]
                pair = min(row, source), max(row, source)
                earlier = pair < (best.first, best.second)
                beaten = batch.upper[k, lane] < just_below(geometry, best.distance)
                if row != source and not beaten and (earlier or best.distance < limit):
                    exact = distance(geometry, row, source)
                    best.computed += 1
                    if exact > best.distance or (exact == best.distance and earlier):
                        best.distance, best.first, best.second = exact, pair[0], pair[1]


@kernel
def _scan(
    geometry: Geometry,
    tiles: Tiles,
    outer_boxes: np.ndarray,
    boxes_in_lanes: np.ndarray,
    start: int,
    stop: int,
    thread: int,
    threads: int,
    limit: float,
    patience: int,
    batch: Batch,
    bests: np.ndarray,
) -> None:
    """Compare the tiles from `start` up to `stop` with this thread's share of the tiles from there on."""
    best = bests[0]
    for branch in range(start // _BRANCH, (stop + _BRANCH - 1) // _BRANCH):
        first = max(start, branch * _BRANCH)
        for group in range(len(boxes_in_lanes) - 1, first // LANES - 1, -1):
            reach = to_farthest_corner(
                geometry, outer_boxes[branch], boxes_in_lanes[group, 0], boxes_in_lanes[group, 1]
            )
            blocks = lanes_in(first, len(tiles.rows), group) & at_most(just_below(geometry, best.distance), reach)
            while blocks:
                lane, blocks = pop_lane(blocks)
                block, sources = group * LANES + lane, tiles.values[group * LANES + lane]
                for tile in range(
                    first, min(stop, (branch + 1) * _BRANCH, block + 1) if block % threads == thread else 0
                ):
                    reach = to_farthest_corner(geometry, tiles.boxes[tile], sources, sources)
                    mask = lanes_in(0, tiles.size, block) & at_most(just_below(geometry, best.distance), reach)
                    _compare(geometry, tiles, tile, block, mask, limit, batch, bests)
                if best.computed > patience:
                    return

"""Maximin selection that looks at a tile only when it might hold the next pick.

A row's distance to its nearest pick never grows, so a tile's farthest row when it was last looked at
ranks at least as high as any of its rows now. Tiles play a tournament on those old ranks. If the winner
is up to date, its row is the exact next pick; if not, it catches up on all the picks it has missed, in
one go and in the processor's cache, and plays again.
"""

from typing import NamedTuple

import numpy as np

from splitlab.engine.compiled.bounds import Batch, new_batch
from splitlab.engine.compiled.geometry import Geometry
from splitlab.engine.compiled.jit import THREADS, in_threads, inlined, kernel, shares, step
from splitlab.engine.compiled.lanes import LANES, at_most, highest, pop_lane
from splitlab.engine.compiled.nearest import Nearest, catch_up, look_up, no_source_yet, repacked, resolve
from splitlab.engine.compiled.tiles import Sources, Tiles, append, no_sources, places_in, tiles_of
from splitlab.engine.groups import Groups


class Tournament(NamedTuple):
    """A binary tree in arrays: node 1 is the root, and tile t is the leaf `len(row) // 2 + t`.

    Attributes:
        distance, row: the farthest row below each node, as last seen; a negative distance for none.
        judged: for each tile, the number of picks when its leaf was exact; negative if it is only a bound.
        place: for each row of the data, tile × 64 + lane; negative if it was never a candidate.
    """

    distance: np.ndarray
    row: np.ndarray
    judged: np.ndarray
    place: np.ndarray


class CompiledFrontier:
    """A `Frontier` over tiles."""

    def __init__(self, geometry: Geometry, tiles: Tiles) -> None:
        self._geometry = geometry
        self._picks = no_sources(geometry, len(geometry.sketch))
        self._batch = new_batch()
        self._start(tiles, no_source_yet(tiles))

    def _start(self, tiles: Tiles, nearest: Nearest) -> None:
        count = len(tiles.rows)
        place = places_in(tiles, len(self._geometry.sketch))
        row = np.concatenate([np.zeros(count, np.int64), tiles.rows[:, 0]])
        self._tiles, self._nearest, self._packed_at = tiles, nearest, self._picks.size[0]
        self._tournament = Tournament(np.full(2 * count, np.inf), row, np.full(count, -1), place)
        _play_all(self._geometry.gain, nearest, self._tournament)

    def add(self, rows: np.ndarray) -> None:
        self._remove(shuffled(rows), picked=True)

    def discard(self, rows: np.ndarray) -> None:
        self._remove(rows, picked=False)

    def _remove(self, rows: np.ndarray, *, picked: bool) -> None:
        rows = np.array(rows, dtype=np.int64)
        _remove_all(self._geometry.sketch, self._picks, self._nearest, self._tournament, rows, picked)

    def distances(self, rows: np.ndarray) -> np.ndarray:
        distances = np.empty(len(rows))
        places = self._tournament.place[rows]
        look_up(self._geometry, self._tiles, self._picks, self._nearest, self._batch, places, distances)
        return distances

    def farthest(self) -> tuple[int, float]:
        self._take(_NO_GROUPS, np.empty(0))
        return int(self._tournament.row[1]), float(self._tournament.distance[1])

    def take(self, count: int, groups: Groups) -> tuple[np.ndarray, np.ndarray]:
        start, size = self._picks.size[0], self._picks.size
        distances = np.full(min(count, len(self._geometry.sketch)), np.nan)
        while (taken := size[0] - start) < len(distances) and self._tournament.distance[1] >= 0:
            picks = len(distances)
            if self._tiles.values.nbytes > _CACHE_BYTES and len(self._tiles.rows) > LANES:
                # Tiles beyond the cache are best visited in order and on all threads, with a few picks in between.
                self._catch_up_everywhere()
                picks = min(max(size[0] // 4, 1), max(len(self._tiles.rows) // 4, 2 * LANES))
            self._take(groups, distances[taken : taken + picks])
        rows = self._picks.rows.ravel()[start : size[0]].copy()
        return rows, np.concatenate([distances, np.full(len(rows), np.nan)])[: len(rows)]

    def _catch_up_everywhere(self) -> None:
        """Bring all tiles up to date, on all threads; then close the gaps that picks have left, if they are many."""
        tiles, nearest = self._tiles, self._nearest

        def update(part: slice) -> None:
            places = np.arange(part.start, part.stop) * LANES
            look_up(self._geometry, tiles, self._picks, nearest, new_batch(), places, np.empty(0))

        in_threads(update, shares(len(tiles.rows), THREADS))
        if self._picks.size[0] - self._packed_at > max(tiles.size // 10, 1000):
            places = np.flatnonzero(nearest.ceiling.ravel() >= 0)
            if len(places):
                packed = tiles_of(self._geometry, tiles.rows.ravel()[places])
                self._start(packed, repacked(nearest, places, packed))
        _play_all(self._geometry.gain, self._nearest, self._tournament)

    def _take(self, groups: Groups, distances: np.ndarray) -> None:
        _take(self._geometry, self._tiles, self._picks, self._nearest, self._tournament, self._batch, groups, distances)


_CACHE_BYTES = 1_500_000
_NO_GROUPS = Groups.singletons(1)


def shuffled(sources: np.ndarray) -> np.ndarray:
    """Sources in a random order. In a sorted one, each would be nearer than the last and beat every bound."""
    return np.random.default_rng(0).permutation(sources) if len(sources) > LANES else sources


@inlined
def _outranks(distance: float, row: int, other_distance: float, other_row: int) -> bool:
    return (distance > other_distance) | ((distance == other_distance) & (row < other_row))


@inlined
def _play(tournament: Tournament, node: int) -> None:
    distance, row, left = tournament.distance, tournament.row, 2 * node
    winner = left + _outranks(distance[left + 1], row[left + 1], distance[left], row[left])
    distance[node], row[node] = distance[winner], row[winner]


@inlined
def _lower_leaf(gain: float, nearest: Nearest, tournament: Tournament, tile: int) -> bool:
    """Lower a tile's leaf to its highest ceiling, which is above all its distances. Says if that was lower."""
    ceiling, leaf = highest(nearest.ceiling[tile]) / gain, len(tournament.judged) + tile
    lowered = 0 < ceiling < tournament.distance[leaf]
    if lowered:
        tournament.distance[leaf], tournament.judged[tile] = ceiling, -1
    return lowered


@kernel
def _play_all(gain: float, nearest: Nearest, tournament: Tournament) -> None:
    for tile in range(len(tournament.judged)):
        _lower_leaf(gain, nearest, tournament, tile)
    for node in range(len(tournament.judged) - 1, 0, -1):
        _play(tournament, node)


@inlined
def _judge(geometry: Geometry, tiles: Tiles, nearest: Nearest, tournament: Tournament, tile: int) -> None:
    """Enter an up-to-date tile's farthest row. Only a lane that reaches the highest floor can be it."""
    best, best_row = -1.0, tiles.rows[tile, 0]
    contenders = at_most(max(highest(nearest.floor[tile]), np.float32(0)), nearest.ceiling[tile])
    while contenders:
        lane, contenders = pop_lane(contenders)
        exact = resolve(geometry, tiles, nearest, tile, lane)
        if _outranks(exact, tiles.rows[tile, lane], best, best_row):
            best, best_row = exact, tiles.rows[tile, lane]
    leaf = len(tournament.judged) + tile
    tournament.distance[leaf], tournament.row[leaf] = best, best_row
    tournament.judged[tile] = nearest.seen[tile]


@step
def _remove(
    sketch: np.ndarray, picks: Sources, nearest: Nearest, tournament: Tournament, row: int, picked: bool
) -> None:
    if tournament.place[row] >= 0:
        tile, lane = divmod(tournament.place[row], LANES)
        nearest.floor[tile, lane] = nearest.ceiling[tile, lane] = tournament.judged[tile] = -1
    if picked:
        append(sketch, picks, row)


@kernel
def _remove_all(
    sketch: np.ndarray,
    picks: Sources,
    nearest: Nearest,
    tournament: Tournament,
    rows: np.ndarray,
    picked: bool,
) -> None:
    for row in rows:
        _remove(sketch, picks, nearest, tournament, row, picked)


@kernel
def _take(
    geometry: Geometry,
    tiles: Tiles,
    picks: Sources,
    nearest: Nearest,
    tournament: Tournament,
    batch: Batch,
    groups: Groups,
    distances: np.ndarray,
) -> None:
    """Pick at least `len(distances)` rows, and leave the next pick at the root of the tournament."""
    start = picks.size[0]
    while tournament.distance[1] >= 0:
        row = tournament.row[1]
        tile, taken = tournament.place[row] // LANES, picks.size[0] - start
        if tournament.judged[tile] != picks.size[0]:
            catch_up(geometry, tiles, picks, nearest, tile, batch)
            if not _lower_leaf(geometry.gain, nearest, tournament, tile):
                _judge(geometry, tiles, nearest, tournament, tile)
            node = len(tournament.judged) + tile
            while node > 1:
                node //= 2
                _play(tournament, node)
        elif taken < len(distances):
            distances[taken] = tournament.distance[1]
            _remove(geometry.sketch, picks, nearest, tournament, row, np.bool_(True))
            code = groups.codes[row]
            for member in groups.members[groups.starts[code] : groups.starts[code + 1]]:
                if member != row:
                    _remove(geometry.sketch, picks, nearest, tournament, member, np.bool_(True))
        else:
            break

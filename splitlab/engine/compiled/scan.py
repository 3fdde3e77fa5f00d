"""The compiled searches behind the `Scan` interface."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from splitlab.engine.compiled import farthest, leaders, neighbours
from splitlab.engine.compiled.bounds import new_batch
from splitlab.engine.compiled.frontier import CompiledFrontier, shuffled
from splitlab.engine.compiled.geometry import geometry_of
from splitlab.engine.compiled.jit import in_threads, threads_for
from splitlab.engine.compiled.lanes import LANES
from splitlab.engine.compiled.nearest import look_up, no_source_yet
from splitlab.engine.compiled.tiles import Sources, Tiles, nearby_order, tiles_of
from splitlab.engine.progress import advance
from splitlab.engine.rows import row_blocks
from splitlab.engine.terms import Term, between
from splitlab.engine.ties import rounded

_FEW_COLUMNS = 14


class CompiledScan:
    """A `Scan` in memory linear in the rows."""

    def __init__(self, terms: Sequence[Term]) -> None:
        self._terms = terms
        self._geometry = geometry_of(terms)
        self._count, self._width = self._geometry.sketch.shape

    @cached_property
    def _all(self) -> Tiles:
        return tiles_of(self._geometry, nearby_order(self._geometry, np.arange(self._count)))

    def _tiles(self, rows: np.ndarray) -> Tiles:
        if len(rows) == self._count:
            return self._all
        return tiles_of(self._geometry, nearby_order(self._geometry, rows))

    def between(self, firsts: np.ndarray, seconds: np.ndarray) -> np.ndarray:
        return rounded(between(self._terms, firsts, seconds))

    def farthest_pair(self, rows: np.ndarray) -> tuple[int, int]:
        if self._width <= _FEW_COLUMNS:
            tiles = self._tiles(rows)
        else:
            tiles = tiles_of(self._geometry, farthest.outermost_first(self._geometry, rows))
        return farthest.farthest_pair(self._geometry, tiles)

    def frontier(self, rows: np.ndarray) -> CompiledFrontier:
        return CompiledFrontier(self._geometry, self._tiles(rows))

    def nearest(self, rows: np.ndarray, sources: np.ndarray) -> np.ndarray:
        if not len(rows) or not len(sources):
            return np.full(len(rows), np.inf)
        tiles, stored = self._tiles(rows), tiles_of(self._geometry, shuffled(sources))
        listed = Sources(stored.rows, stored.values, np.array([stored.size]))
        state, by_row = no_source_yet(tiles), np.empty(self._count)

        def measure(places: np.ndarray) -> None:
            distances = np.empty(len(places))
            look_up(self._geometry, tiles, listed, state, new_batch(), places, distances)
            by_row[tiles.rows.ravel()[places]] = distances

        threads = threads_for(len(rows) * len(sources) * self._width)
        for block in row_blocks(len(rows), 1, 256 * LANES):
            share = -(-(block.stop - block.start) // (threads * LANES)) * LANES
            starts = range(block.start, block.stop, share)
            in_threads(measure, [np.arange(start, min(start + share, block.stop)) for start in starts])
            advance()
        return by_row[rows]

    def leaders(self, order: np.ndarray, cutoffs: np.ndarray) -> np.ndarray:
        return leaders.leaders(self._geometry, self._all, order, cutoffs)

    def neighbour_counts(self, cutoffs: np.ndarray) -> np.ndarray:
        return neighbours.neighbour_counts(self._geometry, self._all, cutoffs)

    def components(self, cutoff: float) -> np.ndarray:
        return neighbours.components(self._geometry, self._all, cutoff)

"""The compiled searches behind the `Scan` interface."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from splitlab.engine.compiled import farthest, leaders, neighbours
from splitlab.engine.compiled.bounds import new_batch
from splitlab.engine.compiled.frontier import CompiledFrontier, shuffled
from splitlab.engine.compiled.geometry import geometry_of
from splitlab.engine.compiled.jit import in_threads, shares, threads_for
from splitlab.engine.compiled.lanes import LANES
from splitlab.engine.compiled.nearest import look_up, no_source_yet
from splitlab.engine.compiled.tiles import Sources, Tiles, nearby_order, places_in, rows_from_lanes, tiles_of
from splitlab.engine.progress import advance
from splitlab.engine.rows import row_blocks
from splitlab.engine.terms import Term, between
from splitlab.engine.ties import rounded

_FEW_COLUMNS, _FEW_ROWS = 14, 1_000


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
        # In both cases the order of the tiles that maximin will use does as well as any.
        if self._width <= _FEW_COLUMNS or len(rows) <= _FEW_ROWS:
            tiles = self._tiles(rows)
        else:
            tiles = tiles_of(self._geometry, farthest.outermost_first(self._geometry, rows))
        return farthest.farthest_pair(self._geometry, tiles)

    def frontier(self, rows: np.ndarray) -> CompiledFrontier:
        return CompiledFrontier(self._geometry, self._tiles(rows))

    def nearest(self, rows: np.ndarray, sources: np.ndarray) -> np.ndarray:
        if not len(rows) or not len(sources):
            return np.full(len(rows), np.inf)
        return self._search(rows, shuffled(sources), with_distances=True)[0]

    def closest(self, rows: np.ndarray, sources: np.ndarray) -> np.ndarray:
        return self._search(rows, sources, with_distances=False)[1]

    def _search(self, rows: np.ndarray, sources: np.ndarray, *, with_distances: bool) -> tuple[np.ndarray, np.ndarray]:
        """For each row, the distance to its nearest source, and that source."""
        tiles, stored = self._tiles(rows), tiles_of(self._geometry, sources)
        listed = Sources(stored.rows, stored.values, np.array([stored.size]))
        state, distances = no_source_yet(tiles), np.empty(tiles.size if with_distances else 0)
        places = np.arange(tiles.size)

        def measure(part: slice) -> None:
            look_up(self._geometry, tiles, listed, state, new_batch(), places[part], distances[part])

        threads = threads_for(len(rows) * len(sources) * self._width)
        for block in row_blocks(len(tiles.rows), 1, 256):
            parts = shares(block.stop - block.start, threads)
            in_threads(
                measure,
                [slice((block.start + part.start) * LANES, (block.start + part.stop) * LANES) for part in parts],
            )
            advance()
        place_of = places_in(tiles, self._count)[rows]
        return distances[place_of] if with_distances else distances, rows_from_lanes(state.source).ravel()[place_of]

    def leaders(self, order: np.ndarray, cutoffs: np.ndarray) -> np.ndarray:
        return leaders.leaders(self._geometry, self._all, order, cutoffs)

    def neighbour_counts(self, cutoffs: np.ndarray) -> np.ndarray:
        return neighbours.neighbour_counts(self._geometry, self._all, cutoffs)

    def components(self, cutoff: float) -> np.ndarray:
        return neighbours.components(self._geometry, self._all, cutoff)

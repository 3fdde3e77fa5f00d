"""The searches in NumPy, as their definitions read: for small data, and for metrics without a kernel."""

from collections.abc import Iterator, Sequence

import numpy as np

from splitlab.engine.groups import Groups, linked
from splitlab.engine.progress import advance
from splitlab.engine.rows import row_blocks
from splitlab.engine.terms import Term, between
from splitlab.engine.ties import rounded

_BLOCK_CELLS = 1 << 20


class PlainScan:
    """A `Scan` that looks at every pair; from a stored matrix if `store` is set."""

    def __init__(self, terms: Sequence[Term], *, store: bool) -> None:
        self._terms = terms
        self._all = np.arange(len(terms[0].rows))
        self._matrix = self._whole_matrix() if store else None

    def _whole_matrix(self) -> np.ndarray:
        count = len(self._all)
        matrix = np.empty((count, count))
        for block in row_blocks(count, 1, 64):
            part = rounded(between(self._terms, self._all[block], self._all[block.start :]))
            matrix[block, block.start :] = part
            matrix[block.start :, block] = part.T
            advance()
        return matrix

    def between(self, firsts: np.ndarray, seconds: np.ndarray) -> np.ndarray:
        if self._matrix is not None:
            return self._matrix[firsts].take(seconds, axis=1)
        return rounded(between(self._terms, firsts, seconds))

    def _blocks(self, rows: np.ndarray) -> Iterator[slice]:
        for block in row_blocks(len(rows), len(self._all), _BLOCK_CELLS):
            advance()
            yield block

    def farthest_pair(self, rows: np.ndarray) -> tuple[int, int]:
        best, pair = 0.0, (rows[0], rows[1])
        for block in self._blocks(rows):
            distances = np.triu(self.between(rows[block], rows[block.start :]), 1)
            down, across = np.unravel_index(distances.argmax(), distances.shape)
            if distances[down, across] > best:
                best, pair = distances[down, across], (rows[block.start + down], rows[block.start + across])
        return int(pair[0]), int(pair[1])

    def frontier(self, rows: np.ndarray) -> "PlainFrontier":
        return PlainFrontier(self, rows, len(self._all))

    def nearest(self, rows: np.ndarray, sources: np.ndarray) -> np.ndarray:
        nearest = np.empty(len(rows))
        for block in self._blocks(rows):
            others = rows[block, None] != sources
            nearest[block] = self.between(rows[block], sources).min(axis=1, where=others, initial=np.inf)
        return nearest

    def closest(self, rows: np.ndarray, sources: np.ndarray) -> np.ndarray:
        places = [self.between(rows[block], sources).argmin(axis=1) for block in self._blocks(rows)]
        return sources[np.concatenate(places)]

    def leaders(self, order: np.ndarray, cutoffs: np.ndarray) -> np.ndarray:
        centres = np.full((len(cutoffs), len(order)), -1)
        waiting = np.full(len(order), len(cutoffs))
        for row in order:
            if not waiting[row]:
                continue
            leads = np.flatnonzero(centres[:, row] < 0)
            others = np.flatnonzero(waiting)
            distances = np.where(others == row, 0, self.between(np.array([row]), others)[0])
            near = distances <= cutoffs[leads[-1]]
            others, cells = others[near], np.ix_(leads, others[near])
            taken = (centres[cells] < 0) & (distances[near] <= cutoffs[leads, None])
            centres[cells] = np.where(taken, row, centres[cells])
            waiting[others] -= taken.sum(axis=0)
            advance()
        return centres

    def neighbour_counts(self, cutoffs: np.ndarray) -> np.ndarray:
        counts = np.empty((len(cutoffs), len(self._all)), int)
        for block in self._blocks(self._all):
            distances = self.between(self._all[block], self._all)
            counts[:, block] = [(distances <= cutoff).sum(axis=1) for cutoff in cutoffs]
        return counts

    def components(self, cutoff: float) -> np.ndarray:
        lowest = self._all
        for block in self._blocks(self._all):
            down, across = np.nonzero(self.between(self._all[block], self._all) <= cutoff)
            lowest = linked(len(lowest), lowest[block][down], lowest[across])[lowest]
        return lowest


class PlainFrontier:
    """A `Frontier` that updates every candidate at every pick."""

    def __init__(self, scan: PlainScan, rows: np.ndarray, count: int) -> None:
        self._scan = scan
        self._nearest = np.full(count, -1.0)  # Negative for a row that is no candidate.
        self._nearest[rows] = np.inf

    def add(self, rows: np.ndarray) -> None:
        self.discard(rows)
        open_rows = np.flatnonzero(self._nearest > 0)
        for block in row_blocks(len(rows), len(self._nearest), _BLOCK_CELLS):
            new = self._scan.between(rows[block], open_rows).min(axis=0)
            self._nearest[open_rows] = np.minimum(self._nearest[open_rows], new)

    def discard(self, rows: np.ndarray) -> None:
        self._nearest[rows] = -1

    def distances(self, rows: np.ndarray) -> np.ndarray:
        return self._nearest[rows]

    def farthest(self) -> tuple[int, float]:
        row = int(self._nearest.argmax())
        return row, float(self._nearest[row])

    def take(self, count: int, groups: Groups) -> tuple[np.ndarray, np.ndarray]:
        rows: list[int] = []
        distances: list[float] = []
        while len(rows) < count:
            row, distance = self.farthest()
            if distance < 0:
                break
            group = groups.led_by(row)
            self.add(group)
            rows.extend(group)
            distances.extend([distance] + [np.nan] * (len(group) - 1))
        return np.array(rows, dtype=np.int64), np.array(distances)

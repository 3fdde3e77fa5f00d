"""The Kennard–Stone order, worked out only as far as it has been asked for."""

import threading

import numpy as np

from splitlab.engine import Frontier, Groups, Scan, advance

_PICKS_PER_REPORT = 1024


class MaximinOrder:
    """Rows in maximin order after `start`. The order is nested, so asking for fewer rows is a slice."""

    def __init__(
        self, scan: Scan, rows: np.ndarray, groups: Groups, start: np.ndarray, start_distances: np.ndarray
    ) -> None:
        self._scan, self._pool, self._groups = scan, rows, groups
        self._rows, self._distances = start, start_distances
        self._frontier: Frontier | None = None
        self._lock = threading.Lock()

    def first(self, count: int) -> tuple[np.ndarray, np.ndarray]:
        """At least the first `count` rows, ending with a whole group, and the distance of each when picked."""
        with self._lock:
            count = min(count, len(self._pool))
            advance(min(count, len(self._rows)))
            while len(self._rows) < count:
                if self._frontier is None:
                    self._frontier = self._scan.frontier(self._pool)
                    self._frontier.add(self._rows)
                wanted = min(count - len(self._rows), max(_PICKS_PER_REPORT, len(self._rows) // 16))
                rows, distances = self._frontier.take(wanted, self._groups)
                self._rows = np.concatenate([self._rows, rows])
                self._distances = np.concatenate([self._distances, distances])
                advance(len(rows))
            return self._rows, self._distances

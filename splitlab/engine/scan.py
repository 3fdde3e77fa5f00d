"""The questions that the engine answers. Every distance that comes back is rounded by the tie rule.

Lists of rows are int64 arrays. Cutoffs are rounded too, rising, and at most CUTOFFS_PER_PASS.
"""

from typing import Protocol

import numpy as np

from splitlab.engine.groups import Groups

CUTOFFS_PER_PASS = 62  # One bit each of a signed 64-bit word.


class Frontier(Protocol):
    """Candidate rows, each with its distance to the nearest pick so far."""

    def add(self, rows: np.ndarray) -> None:
        """Count these rows as picked."""

    def discard(self, rows: np.ndarray) -> None:
        """Stop treating these rows as candidates, without picking them."""

    def distances(self, rows: np.ndarray) -> np.ndarray:
        """The distance from each of these candidates to its nearest pick."""

    def farthest(self) -> tuple[int, float]:
        """The lowest of the candidates farthest from every pick, and its distance. One must be left."""

    def take(self, count: int, groups: Groups) -> tuple[np.ndarray, np.ndarray]:
        """Pick the farthest candidate, with its group, until `count` more rows are in or none is left.

        Returns the rows in order and the distance of each when picked; NaN for one that came with its group.
        """


class Scan(Protocol):
    """Searches over all pairs of rows."""

    def between(self, firsts: np.ndarray, seconds: np.ndarray) -> np.ndarray:
        """The matrix of distances between two lists of rows."""

    def farthest_pair(self, rows: np.ndarray) -> tuple[int, int]:
        """The lowest of the pairs farthest apart, among two or more rising rows."""

    def frontier(self, rows: np.ndarray) -> Frontier:
        """These rising rows as candidates, with nothing picked yet."""

    def nearest(self, rows: np.ndarray, sources: np.ndarray) -> np.ndarray:
        """The distance from each of the distinct `rows` to the nearest source other than itself."""

    def closest(self, rows: np.ndarray, sources: np.ndarray) -> np.ndarray:
        """Which of the sources is nearest to each of these other rows; of several, the first listed."""

    def leaders(self, order: np.ndarray, cutoffs: np.ndarray) -> np.ndarray:
        """Sphere exclusion in this order of rows: the centre of each row, one line for each cutoff."""

    def neighbour_counts(self, cutoffs: np.ndarray) -> np.ndarray:
        """How many rows lie within each cutoff of each row, itself included; one line for each cutoff."""

    def components(self, cutoff: float) -> np.ndarray:
        """For each row, the lowest row that steps of at most `cutoff` lead to."""

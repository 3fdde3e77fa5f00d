"""Rows that move together."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np


class Groups(NamedTuple):
    """The group of each row, and the rows of each group: `members[starts[g]:starts[g + 1]]`, rising."""

    codes: np.ndarray
    starts: np.ndarray
    members: np.ndarray

    @classmethod
    def from_codes(cls, codes: np.ndarray) -> Groups:
        """Groups from whole numbers that count from 0."""
        codes = np.array(codes, dtype=np.int64)
        starts = np.concatenate([[0], np.cumsum(np.bincount(codes))])
        return cls(codes, starts, np.argsort(codes, kind="stable"))

    @classmethod
    def singletons(cls, count: int) -> Groups:
        """Every row on its own."""
        numbers = np.arange(count + 1)
        return cls(numbers[:-1], numbers, numbers[:-1])

    @property
    def sizes(self) -> np.ndarray:
        """The number of rows in each group."""
        return np.diff(self.starts)

    @property
    def trivial(self) -> bool:
        """Whether every row is on its own."""
        return len(self.starts) > len(self.codes)

    def led_by(self, row: int) -> np.ndarray:
        """A row, then the rest of its group."""
        code = self.codes[row]
        members = self.members[self.starts[code] : self.starts[code + 1]]
        return members if members[0] == row else np.concatenate([[row], members[members != row]])

    def rows_of(self, codes: np.ndarray) -> np.ndarray:
        """The rows of these groups, one group after another."""
        sizes = self.starts[codes + 1] - self.starts[codes]
        shifts = np.repeat(self.starts[codes] - (np.cumsum(sizes) - sizes), sizes)
        return self.members[np.arange(len(shifts)) + shifts]

    def among(self, rows: np.ndarray) -> np.ndarray:
        """The groups that these rows belong to, in order of first appearance."""
        codes = self.codes[rows]
        return codes if self.trivial else codes[np.sort(np.unique(codes, return_index=True)[1])]

    def joined(self, codes: np.ndarray) -> Groups:
        """The smallest groups that keep together both these groups and rows with equal `codes`."""
        if self.trivial:
            return Groups.from_codes(np.unique(codes, return_inverse=True)[1])
        own = len(self.starts) - 1
        labels = linked(own + int(codes.max()) + 1, self.codes, own + codes)
        return Groups.from_codes(np.unique(labels[self.codes], return_inverse=True)[1])


def linked(count: int, firsts: np.ndarray, seconds: np.ndarray) -> np.ndarray:
    """For each of `count` nodes, the lowest node that a chain of links `firsts[k]`–`seconds[k]` reaches."""
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    links = coo_array((np.ones(len(firsts), bool), (firsts, seconds)), shape=(count, count))
    labels = connected_components(links, directed=False)[1]
    return np.unique(labels, return_index=True)[1][labels]

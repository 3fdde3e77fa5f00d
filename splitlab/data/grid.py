"""A rectangle of cells, before anything is known about headers or types."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Protocol

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from splitlab.data import limits

_PADDING = " \t\r\n\0\u00a0\u2007\u2009\u202f\u3000\u200b\ufeff"
LARGEST_EXACT_INTEGER = 2**53


class Words(Protocol):
    """An Arrow array of text, or something that makes its entries on request."""

    def take(self, positions: np.ndarray, /) -> pa.Array: ...


@dataclass(frozen=True, eq=False)
class Grid:
    """Cells as positions in one flat array of text, so that wide and tall tables cost the same.

    The first entry of `words` is empty, and stands for every absent cell. Formats that store real
    numbers keep them in `stored` (NaN elsewhere), so that no decimal mark is ever guessed for them.
    """

    words: Words
    positions: np.ndarray
    stored: np.ndarray | None = None

    @classmethod
    def from_ragged(cls, words: pa.LargeStringArray, widths: np.ndarray, width: int = 0) -> "Grid":
        """Lay out `words`, after its empty first entry, in rows of the given widths, padded to `width` at least."""
        width = int(widths.max(initial=width))
        limits.check_extent(len(widths), width)
        starts = (np.cumsum(widths) - widths + 1).astype(np.int32)
        positions = starts[:, None] + np.arange(width, dtype=np.int32)
        short = np.flatnonzero(widths < width)
        positions[short] *= np.arange(width) < widths[short, None]
        return cls(words, positions)

    @classmethod
    def from_rows(cls, rows: Sequence[Sequence[str]]) -> "Grid":
        words = pa.array(["", *(cell for row in rows for cell in row)], pa.large_string())
        return cls.from_ragged(words, np.array([len(row) for row in rows], dtype=np.int64))

    @classmethod
    def from_numbers(cls, numbers: np.ndarray) -> "Grid":
        return cls(pa.array([""], pa.large_string()), np.zeros(numbers.shape, np.int32), numbers)

    @property
    def shape(self) -> tuple[int, int]:
        return self.positions.shape

    def __len__(self) -> int:
        return len(self.positions)

    def __getitem__(self, key: Any) -> "Grid":
        return Grid(self.words, self.positions[key], None if self.stored is None else self.stored[key])

    def transposed(self) -> "Grid":
        return Grid(self.words, self.positions.T, None if self.stored is None else self.stored.T)

    def beside(self, other: "Grid") -> "Grid":
        """This grid with the columns of another to its right."""
        stored = [np.full(grid.shape, np.nan) if grid.stored is None else grid.stored for grid in (self, other)]
        (words, positions), (more_words, more_positions) = self._in_one_array(), other._in_one_array()
        return Grid(
            pa.concat_arrays([words, more_words]),
            np.hstack([positions, more_positions + len(words)]),
            None if self.stored is None and other.stored is None else np.hstack(stored),
        )

    def _in_one_array(self) -> tuple[pa.Array, np.ndarray]:
        if isinstance(self.words, pa.Array):
            return self.words, self.positions
        words = self.words.take(np.r_[0, self.positions.ravel()])
        return words, np.arange(1, len(words), dtype=np.int32).reshape(self.shape)

    def rows_or_blank(self, rows: np.ndarray) -> "Grid":
        """The given rows, with an empty one for each -1."""
        taken, found = self[rows], rows[:, None] >= 0
        stored = None if taken.stored is None else np.where(found, taken.stored, np.nan)
        return replace(taken, positions=taken.positions * found, stored=stored)

    def typed(self) -> pa.Array:
        """The text cells, row after row, without padding. Stored numbers are empty here."""
        return pc.utf8_trim(self.words.take(self.positions.ravel()), _PADDING)

    def text(self) -> pa.Array:
        """Every cell as text, row after row."""
        cells = self.typed()
        if not pc.all(pc.string_is_ascii(cells)).as_py():
            cells = pc.utf8_normalize(cells, "NFC")
        if self.stored is None:
            return cells
        return pc.coalesce(_spelled(self.stored.ravel()), cells)

    def strings(self) -> list[str]:
        return self.text().to_pylist()

    def blank(self) -> np.ndarray:
        # A file that passed through a spreadsheet with another separator has cells of bare separators.
        rest = pc.utf8_ltrim(self.words.take(self.positions.ravel()), f"{_PADDING},;")
        empty = (pc.binary_length(rest).to_numpy() == 0).reshape(self.shape)
        return empty if self.stored is None else empty & np.isnan(self.stored)

    def filled_rows(self) -> np.ndarray:
        """For each row, whether it holds anything. One filled cell settles it, so few need a look."""
        height, width = self.shape
        empty, start = np.arange(height), 0
        while len(empty) and start < width:
            stop = 4 * start + 1
            empty = empty[self[empty, start:stop].blank().all(axis=1)]
            start = stop
        filled = np.ones(height, bool)
        filled[empty] = False
        return filled


def matches(cells: pa.Array, pattern: str) -> np.ndarray:
    return pc.match_substring_regex(cells, pattern).to_numpy(zero_copy_only=False)


def has_comma(cells: pa.Array) -> bool:
    return bool((np.frombuffer(cells.buffers()[2] or b"", np.uint8) == ord(",")).any())


def among(cells: pa.Array, words: Sequence[str]) -> np.ndarray:
    return pc.is_in(cells, pa.array(words, cells.type)).to_numpy(zero_copy_only=False)


def spread(count: int, most: int) -> np.ndarray:
    """At most `most` positions, evenly spread over `count`."""
    return np.linspace(0, count - 1, min(count, most)).round().astype(np.intp)


def column_counts(marked: np.ndarray) -> np.ndarray:
    """How many cells of each column are marked. NumPy sums narrow rows slowly, so they are laid end to end."""
    height, width = marked.shape
    fold = max(4096 // max(width, 1), 1)
    folded = height - height % fold
    sums = marked[:folded].reshape(folded // fold, fold * width).sum(axis=0, dtype=np.int32)
    return sums.reshape(fold, width).sum(axis=0) + marked[folded:].sum(axis=0)


def whole(numbers: np.ndarray) -> np.ndarray:
    """Which numbers are integers that a float holds exactly."""
    return (numbers == np.round(numbers)) & (np.abs(numbers) <= LARGEST_EXACT_INTEGER)


def _spelled(numbers: np.ndarray) -> pa.Array:
    integral = whole(numbers)
    integers = pa.array(np.where(integral, numbers, 0).astype(np.int64), mask=~integral)
    others = pa.array(numbers, mask=integral | np.isnan(numbers))
    return pc.coalesce(integers.cast(pa.large_string()), others.cast(pa.large_string()))

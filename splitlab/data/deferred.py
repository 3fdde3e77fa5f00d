"""A fast way through large delimited text: plain numbers are read at once, and their text only on request.

Nothing here decides what a line or a column means. The grid has the same cells as one that was split in
full, and any stretch of lines that Arrow's typed reader objects to is left to the general reader.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
import pyarrow as pa
import pyarrow.csv

from splitlab.data import limits
from splitlab.data.bulk import LINE_FEED, has_regular_quotes, in_threads, line_blocks, split_in_bulk
from splitlab.data.grid import Grid, among, has_comma, matches
from splitlab.data.numerals import MISSING_LABELS, Cell, plain_pattern, read_numbers

_SMALLEST_TEXT = 2**23
# Arrow has a cost for each column of each block, which long blocks spread over enough lines.
_MOST_COLUMNS = 4000
_BLOCK_BYTES = 2**20
_BLOCK_BYTES_A_COLUMN = 2**12
_PROBE_BYTES = 2**16


@dataclass(frozen=True, eq=False)
class _Plan:
    """What some lines from the middle of the text suggest for all."""

    separator: str
    decimal: str
    #: For each column, whether it holds plain numbers. The first never counts, since its text is always needed.
    typed: np.ndarray

    @cached_property
    def kept(self) -> list[int]:
        """The columns whose text is kept."""
        return np.flatnonzero(~self.typed).tolist()

    @cached_property
    def options(self) -> tuple[pa.csv.ReadOptions, pa.csv.ParseOptions, pa.csv.ConvertOptions]:
        types = {str(column): pa.float64() if typed else pa.large_string() for column, typed in enumerate(self.typed)}
        return (
            pa.csv.ReadOptions(column_names=list(types), use_threads=False, block_size=limits.MAX_BYTES),
            pa.csv.ParseOptions(delimiter=self.separator),
            pa.csv.ConvertOptions(
                column_types=types, null_values=MISSING_LABELS, decimal_point=self.decimal, check_utf8=False
            ),
        )


@dataclass(frozen=True, eq=False)
class DeferredWords:
    """The words of a grid in which the cell of a line and column has position 1 + line * width + column."""

    text: bytes
    plan: _Plan
    #: Where each line starts, and where the last one ends.
    bounds: np.ndarray
    #: An empty word, then the kept columns one after another.
    kept: pa.Array
    #: Filled in for the typed columns of the typed lines.
    numbers: np.ndarray
    typed_lines: np.ndarray

    def take(self, positions: np.ndarray) -> pa.Array:
        height, width = self.numbers.shape
        present = positions > 0
        cells = np.maximum(positions - 1, 0)
        lines = cells // width
        columns = cells - lines * width
        if not columns.any():  # the first column, which most questions are about
            return self.kept.take(lines + present)
        if not self.plan.typed[columns].any():
            slots = np.cumsum(~self.plan.typed) - 1
            return self.kept.take((1 + slots[columns] * height + lines) * present)
        if "_whole" not in vars(self) and len(positions) < self.numbers.size / 4:
            wanted, places = np.unique(lines, return_inverse=True)
            if len(wanted) < height / 4:
                spans = zip(self.bounds[wanted].tolist(), self.bounds[wanted + 1].tolist(), strict=True)
                some = self._split(b"".join(self.text[start:stop] for start, stop in spans))
                return some.words.take(some.positions[places, columns] * present)
        return self._whole.words.take(self._whole.positions[lines, columns] * present)

    def has_comma(self) -> bool:
        """Whether any cell holds a comma."""
        if self.plan.separator != ",":
            return b"," in self.text
        width = len(self.plan.typed)
        untyped = 1 + np.flatnonzero(~self.typed_lines)[:, None] * width + np.arange(width)
        return has_comma(self.kept) or has_comma(self.take(untyped.ravel()))

    @cached_property
    def _whole(self) -> Grid:
        return self._split(self.text)

    def _split(self, text: bytes) -> Grid:
        split = split_in_bulk(text, self.plan.separator)
        assert split is not None  # every line was found regular on the first reading
        return Grid.from_ragged(*split, width=len(self.plan.typed))


def read_deferred(text: bytes, separator: str, decimal: str | None) -> tuple[Grid, np.ndarray] | None:
    """The grid and each line's width; None unless the text is large, regular and mostly plain numbers."""
    plan = _plan(text, separator, decimal) if len(text) >= _SMALLEST_TEXT else None
    if plan is None:
        return None
    width, data = len(plan.typed), np.frombuffer(text, np.uint8)
    blocks = line_blocks(text, max(_BLOCK_BYTES, width * _BLOCK_BYTES_A_COLUMN))
    ends = in_threads(lambda block: np.flatnonzero(data[block] == LINE_FEED) + block.start + 1, blocks)
    firsts = np.cumsum([0, *map(len, ends)]).tolist()
    height = firsts[-1]
    limits.check_extent(height, width)
    numbers, positions = np.empty((height, width)), np.empty((height, width), np.int32)
    widths, typed_lines = np.full(height, width), np.zeros(height, bool)

    def read(job: tuple[slice, tuple[int, int]]) -> list[pa.Array] | None:
        block, (first, last) = job
        positions[first:last] = np.arange(1 + first * width, 1 + last * width, dtype=np.int32).reshape(-1, width)
        if text.find(b'"', block.start, block.stop) >= 0 and not has_regular_quotes(data[block], ord(separator)):
            return None
        if (columns := _read_typed(data[block], plan, numbers[first:last])) is not None:
            typed_lines[first:last] = True
            return columns
        split = split_in_bulk(text[block], separator)
        if split is None or split[1].max() > width:
            return None
        widths[first:last] = split[1]
        grid = Grid.from_ragged(*split, width=width)
        return [grid.words.take(grid.positions[:, column]) for column in plan.kept]

    results = in_threads(read, zip(blocks, pairwise(firsts), strict=True))
    parts = [columns for columns in results if columns is not None]
    if len(parts) < len(results):
        return None
    by_column = (part for column in zip(*parts, strict=True) for part in column)
    kept = pa.concat_arrays([pa.array([""], pa.large_string()), *by_column])
    return Grid(DeferredWords(text, plan, np.concatenate([[0], *ends]), kept, numbers, typed_lines), positions), widths


def _plan(text: bytes, separator: str, decimal: str | None) -> _Plan | None:
    start = text.find(b"\n", len(text) // 2) + 1
    split = split_in_bulk(text[start : text.find(b"\n", start + _PROBE_BYTES) + 1 or len(text)], separator)
    if split is None or not 2 <= split[1].max(initial=0) <= _MOST_COLUMNS:
        return None
    probe = Grid.from_ragged(*split)
    cells = probe.typed()
    plain = {mark: matches(cells, plain_pattern(mark)).reshape(probe.shape) for mark in decimal or ".,"}
    mark = max(plain, key=lambda mark: plain[mark].sum())
    typed = plain[mark].any(axis=0) & (plain[mark] | among(cells, MISSING_LABELS).reshape(probe.shape)).all(axis=0)
    typed[0] = False
    return _Plan(separator, mark, typed) if typed.mean() >= 0.5 else None


def _read_typed(block: np.ndarray, plan: _Plan, numbers: np.ndarray) -> list[pa.Array] | None:
    """Fill in `numbers` and give the kept columns, unless Arrow objects to a line or a cell."""
    try:
        table = pa.csv.read_csv(pa.BufferReader(pa.py_buffer(block)), *plan.options)
    except pa.ArrowInvalid:
        return None
    if len(table) != len(numbers):  # an empty line, or a line break between quotation marks
        return None
    (batch,) = table.combine_chunks().to_batches()
    kept = [batch.column(column) for column in plan.kept]
    # Any numeric column can hold the place of a kept one, which is read later.
    stand_in = int(np.argmax(plan.typed))
    batch = batch.select(np.where(plan.typed, np.arange(len(plan.typed)), stand_in).tolist())
    numbers[:] = np.asarray(batch.to_tensor(null_to_nan=True))
    return kept


def read_all_numbers(
    grid: Grid, decimal: str, missing: Sequence[str], skip: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """As `read_numbers`, but it takes over the numbers that are already read."""
    words = grid.words
    if not isinstance(words, DeferredWords) or words.plan.decimal != decimal:
        return read_numbers(grid, decimal, missing, skip)
    width = len(words.plan.typed)
    lines, columns = (grid.positions[:, 0] - 1) // width, (grid.positions[0] - 1) % width
    if grid.positions[-1, 0] - grid.positions[0, 0] != (lines[-1] - lines[0]) * width or (np.diff(columns) < 1).any():
        return read_numbers(grid, decimal, missing, skip)  # the grid was transposed
    values = words.numbers[lines[0] : lines[-1] + 1]
    if values.shape != grid.shape:
        values = words.numbers[np.ix_(lines, columns)]
    if missing:
        values[np.isin(values, read_numbers(Grid.from_rows([missing]), decimal)[0])] = np.nan
    kinds = np.isnan(values).view(np.uint8)  # as Cell.NUMBER and Cell.MISSING
    values[:, skip], kinds[:, skip] = np.nan, Cell.WORD
    if len(others := np.flatnonzero(~words.plan.typed[columns] & ~skip)):
        values[:, others], kinds[:, others] = read_numbers(grid[:, others], decimal, missing)
    if len(rows := np.flatnonzero(~words.typed_lines[lines])):
        values[rows], kinds[rows] = read_numbers(grid[rows], decimal, missing, skip)
    return values, kinds
